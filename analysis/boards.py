"""Draws a board of cells from plain layers, as `noah_mesa/core/scene.py` describes them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from noah_mesa.analysis.landscapes import picture

#: The same as the page has.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#B85C94", "#B87A00", "#3D9BD1", "#33383F", "#7B4FC9")
LAND = "#fbf8ee"
#: Matplotlib's marker, and its width in cells.
_SHAPES = {
    "tile": ("s", 1),
    "disc": ("o", 0.8),
    "dot": ("o", 0.4),
    "ring": ("o", 0.9),
    "triangle": ("^", 0.8),
    "diamond": ("D", 0.65),
    "cross": ("X", 0.9),
    "star": ("*", 1.5),
}


def colour_of(colour: str | int) -> str:
    return colour if isinstance(colour, str) else PALETTE[colour % len(PALETTE)]


def plot_board(ax: Axes, size: tuple[int, int], layers: Sequence[Any], inches: float) -> list[Any]:
    """Returns the entries of its legend. `inches` is the length of its longer side."""
    cell, entries = 72 * inches / max(size), []
    for layer in layers:
        if hasattr(layer, "radii"):
            for radius in layer.radii:
                ax.add_patch(Circle(layer.centre, radius, fill=False, linestyle="--"))
        elif hasattr(layer, "shape"):
            _plot_marks(ax, layer, cell)
            entries.append(key_of(layer.name, layer.colour, layer.shape))
        elif hasattr(layer, "points"):
            xs, ys = np.transpose(layer.points)
            ax.add_line(Line2D(xs, ys, color=colour_of(layer.colour), alpha=0.4, lw=0.9, zorder=1))
            entries.append(key_of(layer.name, layer.colour, "line"))
        else:
            image = np.zeros((size[1], size[0], 4)) + to_rgba(layer.colour)
            image[..., 3] = np.where(layer.values, _strength(layer), 0).T
            ax.imshow(image, interpolation="nearest")
            entries.append(key_of(layer.name, layer.colour, "tile"))
    ax.set(xlim=(-0.5, size[0] - 0.5), ylim=(size[1] - 0.5, -0.5), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.spines[:].set_visible(True)
    return entries


def key_of(name: str, colour: str | int, shape: str) -> Line2D:
    """An entry of a legend, for a shape or a "line"."""
    look: dict[str, Any] = {"marker": "_", "ms": 9}
    if shape != "line":
        look = {"marker": _SHAPES[shape][0], "ms": 7 * _SHAPES[shape][1] ** 0.7}
    fill: Any = "none" if shape == "ring" else "full"
    return Line2D([], [], color=colour_of(colour), ls="", label=name, fillstyle=fill, **look)


def land_picture(backdrop: Any) -> Any:
    """Red, green and blue, in rows from the top of the board."""
    pixels = picture(backdrop.kinds, backdrop.looks, backdrop.is_raised)
    return pixels if backdrop.y_down else pixels[::-1]


def _plot_marks(ax: Axes, marks: Any, cell: float) -> None:
    if not len(marks.points):
        return
    (marker, width), colour = _SHAPES[marks.shape], colour_of(marks.colour)
    strength, points = _strength(marks) if len(marks.values) else 1, width * marks.size * cell
    alpha, area = (strength, 1) if marks.shape == "tile" else (1, strength)
    look: dict[str, Any] = {"fc": colour, "lw": 0}
    if marks.shape == "ring":
        look = {"fc": "none", "ec": colour, "lw": min(points / 4, 2)}
    xs, ys = np.transpose(marks.points)
    ax.scatter(xs, ys, area * points**2, marker=marker, alpha=alpha, **look)


def _strength(layer: Any) -> Any:
    """Even the least is plain to see."""
    return 0.25 + 0.75 * np.sqrt(np.clip(np.divide(layer.values, layer.most), 0, 1))
