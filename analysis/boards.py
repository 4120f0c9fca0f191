"""Draws a board of cells from plain layers, as `noah_mesa/core/scene.py` describes them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, Patch

#: The same as the page has.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#B85C94", "#B87A00", "#3D9BD1", "#33383F", "#7B4FC9")
#: Matplotlib's marker, and its width in cells.
_SHAPES = {
    "tile": ("s", 1),
    "disc": ("o", 0.8),
    "dot": ("o", 0.4),
    "ring": ("$\u25ef$", 1.2),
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
        elif hasattr(layer, "points"):
            entries.append(_plot_marks(ax, layer, cell))
        else:
            image = np.zeros((size[1], size[0], 4)) + to_rgba(layer.colour)
            image[..., 3] = np.where(layer.values, _strength(layer), 0).T
            ax.imshow(image)
            entries.append(Patch(color=layer.colour, label=layer.name))
    ax.set(xlim=(-0.5, size[0] - 0.5), ylim=(size[1] - 0.5, -0.5), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.spines[:].set_visible(True)
    return entries


def _plot_marks(ax: Axes, marks: Any, cell: float) -> Any:
    (marker, width), colour = _SHAPES[marks.shape], colour_of(marks.colour)
    if marks.points:
        strength = _strength(marks) if len(marks.values) else 1
        alpha, area = (strength, 1) if marks.shape == "tile" else (1, strength)
        xs, ys = np.transpose(marks.points)
        ax.scatter(xs, ys, area * (width * cell) ** 2, colour, marker=marker, alpha=alpha, lw=0)
    return ax.plot([], [], marker=marker, color=colour, linestyle="", label=marks.name)[0]


def _strength(layer: Any) -> Any:
    """Even the least is plain to see."""
    return 0.25 + 0.75 * np.sqrt(np.clip(np.divide(layer.values, layer.most), 0, 1))
