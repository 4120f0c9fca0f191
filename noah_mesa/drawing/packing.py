"""A scene as browser/layers.js draws it. As lists its arrays would take far longer to send."""

import io
from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from noah_mesa.core.scene import Board, Layer, Lines, Marks, Raster, Scene


def packed(values: ArrayLike, dtype: str) -> str:
    """`unpack` in browser/packing.js undoes it."""
    return b64encode(np.asarray(values, dtype).tobytes()).decode()


def png_address(pixels: ArrayLike) -> str:
    """Red, green, blue and any alpha by y and x, as the `src` of an image."""
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels)).save(file, "png", compress_level=3)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def scene_data(scene: Scene) -> dict[str, Any]:
    """Without its things, of which the page shows only one."""
    return {
        "boards": [_board(board) for board in scene.boards],
        "facts": list(scene.facts.items()),
        "gauges": [gauge._asdict() for gauge in scene.gauges],
        "words": scene.words,
        "paper": scene.paper,
    }


def _board(board: Board) -> dict[str, Any]:
    """Without its backdrop, which never changes."""
    plain = {name: getattr(board, name) for name in ("title", "size", "darkness", "water_level")}
    return plain | {"layers": [_layer(layer) for layer in board.layers]}


def _layer(layer: Layer) -> dict[str, Any]:
    data = layer._asdict() | {"kind": type(layer).__name__.lower()}
    if isinstance(layer, Raster):
        data["values"] = packed(np.transpose(layer.values), "<f4")  # in rows from the top
    if isinstance(layer, Marks | Lines):
        data["points"] = packed(layer.points, "<f4")
    if isinstance(layer, Marks):
        data["values"] = packed(layer.values, "<f4")
        data["ids"] = packed(layer.ids, "<i4")
    return data
