"""A landscape as a picture, what is drawn over it on a map, and the levels of abstract maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.patches import Rectangle
from noah_mesa.analysis import style
from scipy import ndimage

Array = np.ndarray[Any, Any]

THOUGHT = "#8a2be2"
_FOG = "#55595f"
#: The name and colour of water that has risen. drawing/browser/water.js shades it as `flood` does.
RISEN = "risen water", "#3f8fd0"
_SHALLOW, _DEEP, _DEPTHS = (0x5C, 0xB0, 0xE6), (0x1F, 0x66, 0xB0), 12


def picture(kinds: Array, looks: Sequence[tuple[str, str]], is_raised: bool) -> Array:
    """Red, green and blue by y and x. The last look is that of the blocked cells.

    Those are shaded by how far they lie from open ground: as hills if they are raised, or else as
    deep water.
    """
    kinds = kinds.T
    blocked, width = kinds == len(looks) - 1, max(1, len(kinds) // 50)
    depth = blocked.astype(np.float32)
    for _ in range(2):
        depth = ndimage.uniform_filter(depth, width)
    if is_raised:
        slope = width * np.gradient(depth, axis=1)  # lit from the west
        light = np.where(blocked, 0.72 + 0.5 * depth**2 + 0.25 * slope, 1 - 0.2 * depth)
    else:
        light = np.where(blocked, 1.4 - 0.5 * depth, 1 - 0.1 * depth)
    shades = np.linspace(0, 2, 65)[:, None, None]  # few, so that a PNG of it stays small
    table = np.clip(shades * [to_rgb(colour) for _, colour in looks] * 255, 0, 255).astype(np.uint8)
    pixels: Array = table[np.clip(light * 32 + 0.5, 0, 64).astype(np.uint8), kinds]
    return pixels


def with_levels(pixels: Array, water: Array | None) -> Array:
    """A picture that carries the water's levels to a browser, as what its alpha lacks of 255."""
    if water is None:
        return pixels
    return np.dstack([pixels, np.where(water == 255, water, 255 - water).T])


def looks_in(
    kinds: Array, looks: Sequence[tuple[str, str]], water: Array | None = None
) -> list[tuple[str, str]]:
    """For a legend: the name and the colour of each kind that the map has."""
    found = [looks[kind] for kind in np.flatnonzero(np.bincount(kinds.ravel())).tolist()]
    return found if water is None else [*found, RISEN]


def flood(water: Array, level: int) -> Array:
    """Red, green, blue and alpha by y and x: darker where it is deeper, and clear where dry."""
    depths = level - np.arange(256)
    share = np.clip(depths / _DEPTHS, 0, 1)[:, None]
    table = np.column_stack([(1 - share) * _SHALLOW + share * _DEEP, 255 * (depths >= 0)])
    pixels: Array = table.astype(np.uint8)[water.T]
    return pixels


def draw_land(ax: Axes, kinds: Array, looks: Sequence[tuple[str, str]], is_raised: bool) -> None:
    """Under all else, with an entry in the legend for each kind that the map has."""
    _show(ax, picture(kinds, looks, is_raised), zorder=0)
    for name, colour in looks_in(kinds, looks):
        _in_legend(ax, name, colour)


def draw_water(ax: Axes, water: Array, level: int) -> None:
    """Over the safe range, which it would only clutter."""
    _show(ax, flood(water, level), zorder=0.7)
    _in_legend(ax, *RISEN)


def draw_safe_range(ax: Axes, km_home: Array, km: float) -> None:
    """Shades the ground from which the walk home is longer than so many km."""
    is_beyond = (km_home > km) & (km_home < np.inf)
    if is_beyond.any():
        along = np.arange(len(km_home)) * 240 // len(km_home)
        _veil(ax, is_beyond, style.BLUE, 0.1)
        _veil(ax, is_beyond & (np.add.outer(along, along) % 5 == 0), style.BLUE, 0.4)
        middles, walks = np.arange(len(km_home)) + 0.5, np.ma.masked_invalid(km_home.T)
        ax.contour(middles, middles, walks, [km], colors=style.BLUE, linewidths=1.5, zorder=0.6)
        _in_legend(
            ax, "beyond the safe range", to_rgba(style.BLUE, 0.1), ec=style.BLUE, hatch=r"\\\\"
        )


def draw_unexplored(ax: Axes, explored: Array, who: str) -> None:
    _veil(ax, ~explored, _FOG, 0.45, zorder=0.8)
    _in_legend(ax, f"not seen by {who}", to_rgba(_FOG, 0.45))


def draw_paths(ax: Axes, paths: Sequence[Sequence[tuple[float, float]]]) -> None:
    if paths:
        ax.add_collection(LineCollection(paths, colors=THOUGHT, lw=1.5, label="planned path"))
        x, y = np.transpose([path[-1] for path in paths])
        ax.scatter(x, y, 30, THOUGHT, marker="x", zorder=3)


def draw_level(ax: Axes, holders: Array, cells: Array, edges: Array, title: str) -> None:
    """One abstract map: each node's area in a tint of its own, and the graph over that.

    `holders` has each cell's node, or -1. `cells` has a row for each node, and `edges` two nodes.
    """
    tints = np.random.default_rng(0).uniform(0.72, 1, (len(cells), 3))
    _show(ax, np.vstack([tints, to_rgb(_FOG)])[holders.T], zorder=0)
    if 0 < len(cells) <= 5000:  # more would hide the map
        points, size = cells + 0.5, min(1, 15 / len(cells) ** 0.5)
        ax.add_collection(LineCollection(list(points[edges]), colors="k", lw=0.8 * size, alpha=0.6))
        ax.scatter(points[:, 0], points[:, 1], 18 * size**2, "k", lw=0)
    ax.set(
        title=title, xlim=(0, holders.shape[0]), ylim=(0, holders.shape[1]), xticks=[], yticks=[]
    )


def _veil(ax: Axes, where: Array, colour: str, alpha: float, zorder: float = 0.5) -> None:
    tints = (np.array([to_rgba(colour, 0), to_rgba(colour, alpha)]) * 255).astype(np.uint8)
    _show(ax, tints[where.T.astype(np.uint8)], zorder)


def _show(ax: Axes, pixels: Array, zorder: float) -> None:
    ax.imshow(pixels, origin="lower", extent=(0, pixels.shape[1], 0, len(pixels)), zorder=zorder)


def _in_legend(ax: Axes, label: str, colour: Any, **look: Any) -> None:
    ax.add_artist(Rectangle((0, 0), 0, 0, fc=colour, label=label, **look))
