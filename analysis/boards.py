"""Draws a board of cells from plain layers, as `noah_mesa/core/scene.py` describes them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.path import Path
from noah_mesa.analysis.landscapes import flood, picture, with_levels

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


def plot_board(ax: Axes, size: tuple[int, int], layers: Sequence[Any], inches: float) -> None:
    """`inches` is the length of its longer side."""
    for layer in layers:
        if hasattr(layer, "radii"):
            for radius in layer.radii:
                ax.add_patch(Circle(layer.centre, radius, fill=False, linestyle="--"))
        elif hasattr(layer, "shape"):
            _plot_marks(ax, layer, 72 * inches / max(size))
        elif hasattr(layer, "points"):
            xs, ys = np.transpose(layer.points)
            ax.add_line(Line2D(xs, ys, color=colour_of(layer.colour), alpha=0.4, lw=0.9, zorder=1))
        elif layer.ramp:
            ax.imshow(_shades(layer).swapaxes(0, 1), interpolation="nearest")
        else:
            image = np.zeros((size[1], size[0], 4)) + to_rgba(colour_of(layer.colour))
            image[..., 3] = np.where(layer.values, _strength(layer), 0).T
            ax.imshow(image, interpolation="nearest")
    ax.set(xlim=(-0.5, size[0] - 0.5), ylim=(size[1] - 0.5, -0.5), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.spines[:].set_visible(True)


def key_of(name: str, colour: str | int, shape: str) -> Line2D:
    """An entry of a legend, for a shape or a "line"."""
    look: dict[str, Any] = {"marker": "_", "ms": 9}
    if shape != "line":
        look = {"marker": _SHAPES[shape][0], "ms": 7 * _SHAPES[shape][1] ** 0.7}
    fill: Any = "none" if shape == "ring" else "full"
    return Line2D([], [], color=colour_of(colour), ls="", label=name, fillstyle=fill, **look)


def land_picture(backdrop: Any) -> Any:
    """Red, green, blue and any levels of water, in rows from the top of the board."""
    pixels = picture(backdrop.kinds, backdrop.looks, backdrop.is_raised)
    return with_levels(pixels, backdrop.water)[:: 1 if backdrop.y_down else -1]


def plot_water(ax: Axes, backdrop: Any, level: int) -> None:
    pixels = flood(backdrop.water, level)[:: 1 if backdrop.y_down else -1]
    ax.imshow(pixels, interpolation="nearest")


def _plot_marks(ax: Axes, marks: Any, cell: float) -> None:
    if not len(marks.points):
        return
    marker: Any = marks.shape
    if isinstance(marker, str):
        marker, width = _SHAPES[marker]
    else:  # Matplotlib scales an outline to its furthest corner
        marker, width = Path(np.multiply([*marker, marker[0]], (1, -1))), 2 * np.abs(marker).max()
    colour = _shades(marks) if marks.ramp else colour_of(marks.colour)
    is_graded, points = len(marks.values) and not marks.ramp, width * marks.size * cell
    look: dict[str, Any] = {"fc": colour, "lw": 0, "s": points**2}
    if marks.shape == "tile" and not is_graded:  # or a seam would show between two
        look |= {"ec": colour, "lw": 0.4, "antialiased": False}
    if marks.edge:
        look |= {"ec": marks.edge, "lw": 0.8}
    if marks.shape == "ring":
        look |= {"fc": "none", "ec": colour, "lw": min(points / 4, 2)}
    if is_graded and marks.shape == "tile":
        look["alpha"] = _strength(marks)
    elif is_graded:
        look["s"] *= _strength(marks)
    xs, ys = np.transpose(marks.points)
    ax.scatter(xs, ys, marker=marker, **look)
    for x, y, label in zip(xs + 0.6 * marks.size, ys, marks.labels, strict=False):
        ax.text(x, y, label, size=7, va="center", clip_on=True, parse_math=False)


def _shades(layer: Any) -> Any:
    """Red, green, blue and alpha for each of its values."""
    colours, low, high = layer.ramp
    stops, places = to_rgba_array(list(colours)), np.linspace(low, high, len(colours))
    return np.nan_to_num(np.stack([np.interp(layer.values, places, one) for one in stops.T], -1))


def _strength(layer: Any) -> Any:
    """Even the least is plain to see."""
    return 0.25 + 0.75 * np.sqrt(np.clip(np.divide(layer.values, layer.most), 0, 1))
