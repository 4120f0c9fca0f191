"""A scene as browser/layers.js draws it."""

from typing import Any

import numpy as np

from noah_mesa.core.scene import Board, Layer, Lines, Marks, Raster, Scene
from noah_mesa.dashboard.play.packing import packed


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
    layers = [_layer(layer) for layer in board.layers]
    return {"title": board.title, "size": board.size, "darkness": board.darkness, "layers": layers}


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
