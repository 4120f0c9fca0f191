"""Matplotlib's colours and markers, as Mesa's portrayals give them, in the terms of a `Scene`."""

import os
from collections.abc import Mapping
from colorsys import hls_to_rgb
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from noah_mesa.core.scene import Ramp, Shape

_SHAPES: dict[object, Shape] = {"o": "disc", ".": "dot", "^": "triangle", "D": "diamond"}
_SHAPES |= {"*": "star", "x": "cross", "X": "cross", "circle": "disc"}
_STOPS = 33


class Look(NamedTuple):
    colour: str  # it is empty if that is a number
    number: float
    shape: Shape
    area: float  # in square points
    zorder: float
    is_square: bool
    is_picture: bool
    edge: str

    def rounded(self) -> "Look":
        coarse = "".join(2 * digit for digit in self.colour[1::2])
        return self._replace(colour=coarse and f"#{coarse}", area=round(self.area**0.5) ** 2)


def look_of(style: Any, usual_area: float) -> Look:
    """From an `AgentPortrayalStyle`, or from a dict as older pages give."""
    given: Mapping[str, Any] = style if isinstance(style, dict) else vars(style)
    colour, marker, alpha = given.get("color"), given.get("marker") or "o", given.get("alpha")
    number, picture = (
        0.0,
        _mean_colour(os.fspath(marker)) if isinstance(marker, str | os.PathLike) else None,
    )
    if isinstance(colour, Real | np.bool_) and not picture:
        colour, number = "", float(colour)
    else:
        colour = picture or ("tab:blue" if colour is None else colour)
        colour = _colour_of(colour if isinstance(colour, str) else tuple(colour), alpha)
    shape = "disc" if picture else _shape_of(marker)
    area = usual_area if given.get("size") is None else given["size"]
    edge = given.get("edgecolors")
    edge = "" if edge is None else hex_of(edge if isinstance(edge, str) else tuple(edge))
    zorder, is_square = given.get("zorder", 1) or 0, marker in ("s", "square")
    return Look(colour, number, shape, area, zorder, is_square, bool(picture), edge)


@lru_cache(4096)
def _colour_of(colour: str | tuple[float, ...], alpha: float | None) -> str:
    """Altair takes any word for a category, and gives each a colour."""
    try:
        return hex_of(colour, alpha)
    except ValueError:
        return hex_of(hls_to_rgb(crc32(str(colour).encode()) / 2**32, 0.45, 0.7), alpha)


@lru_cache(4096)
def hex_of(colour: Any, alpha: float | None = None) -> str:
    from matplotlib.colors import to_hex, to_rgba  # it is slow to import

    *channels, own = to_rgba(colour)
    text = to_hex((*channels, own * (1 if alpha is None else alpha)), keep_alpha=True)  # type: ignore[arg-type]
    return text.removesuffix("ff")


def ramp_of(colormap: Any, alpha: float, low: float | None, high: float | None) -> Ramp:
    """From the name of a colormap, a colormap, or a list of colours."""
    from matplotlib import colormaps

    if not isinstance(colormap, list | tuple):
        colormap = map(tuple, colormaps.get_cmap(colormap)(np.linspace(0, 1, _STOPS)))
    return Ramp([hex_of(colour, alpha) for colour in colormap], low, high)


@lru_cache(1024)
def _shape_of(marker: Any) -> Shape:
    if marker in _SHAPES:
        return _SHAPES[marker]
    from matplotlib.markers import MarkerStyle

    style = MarkerStyle("s" if marker == "square" else marker)
    outlines: Any = style.get_path().transformed(style.get_transform()).to_polygons()
    if len(outlines) != 1 or len(outlines[0]) < 4:  # it is made of strokes or of several parts
        return "cross"
    return tuple((x, -y) for x, y in np.round(outlines[0], 2).tolist())


@lru_cache(256)
def _mean_colour(marker: str) -> tuple[float, ...] | None:
    """Of a marker that is the file of a picture."""
    if not os.path.isfile(marker):  # noqa: PTH113 (it takes any text)
        return None
    from PIL import Image

    with Image.open(marker) as image:
        pixels = np.asarray(image.convert("RGBA"), float).reshape(-1, 4) / 255
    return tuple(np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-9).tolist())


@lru_cache(256)
def name_of(colour: str) -> str:
    """Its name in matplotlib, if it has one."""
    from matplotlib.colors import CSS4_COLORS, TABLEAU_COLORS  # it is slow to import

    names = {**CSS4_COLORS, **TABLEAU_COLORS}.items()
    own = (name for name, value in names if str(value).lower() == colour[:7])
    return next(own, colour[:7]).removeprefix("tab:")
