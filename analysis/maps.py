"""Figures of the map: where the helpers went, and how things stand."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.ticker import NullLocator

from analysis import style

SIZE = (7.0, 6.8)

# Without its palest end, which is lost on white.
_RARITY = ListedColormap(colormaps["viridis"](np.linspace(0, 0.8, 128)))
_LONGEST_LABEL = 18
_OTHER_LOOKS = [(style.VERMILION, "X"), ("#F0E442", "h"), ("white", "p"), (style.GREY, "d")]

# How an obtained animal's story ended, and how that is drawn.
_FATES = {
    "boarded": ("find: boarded", "o", style.BLUE),
    "duplicate": ("find: duplicate", "x", style.VERMILION),
    "released": ("find: released", "v", style.PURPLE),
    "obtained": ("find: still carried", "s", style.GREEN),
}


def plot_tracks(
    tracks: pd.DataFrame,
    events: pd.DataFrame,
    *,
    ark: tuple[int, int],
    map_size: int = 1000,
    ax: Axes | None = None,
) -> Axes:
    """The helpers' tracks, and where they found animals, marked by what became of each."""
    ax = style.axes(ax, SIZE)
    lines = [track[["x", "y"]].to_numpy() for _, track in tracks.groupby("helper")]
    if lines:
        walked = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
        width = 0.6 * _thinning(walked / map_size, comfortable=40)
        ax.add_collection(LineCollection(lines, colors=style.GREY, lw=width, label="track"))

    events = events[events["event"].isin(_FATES)]  # a user may record others
    fate = events.groupby("animal")["event"].last()
    finds = events[events["event"] == "obtained"].drop_duplicates("animal")
    size = 22 * _thinning(len(finds), comfortable=150)
    for event, (label, marker, colour) in _FATES.items():
        these = finds[finds["animal"].map(fate) == event]
        if len(these):
            x, y = these["x"] + 0.5, these["y"] + 0.5
            layer = 4 if event == "boarded" else 3
            label = f"{label} ({len(these):,})"
            ax.scatter(x, y, size, colour, marker=marker, lw=0.9, zorder=layer, label=label)
    return _as_map(ax, "Tracks and finds", ark, map_size)


def plot_map(
    animals: pd.DataFrame,
    species: pd.DataFrame,
    helpers: pd.DataFrame,
    *,
    ark: tuple[int, int],
    map_size: int = 1000,
    title: str = "The map",
    others: Sequence[tuple[str, Sequence[tuple[float, float]]]] = (),
    ax: Axes | None = None,
) -> Axes:
    """Free animals and helpers. A few species are told apart by name, many by rarity.

    `others` are further kinds of agent, each a name with its points.
    """
    ax = style.axes(ax, SIZE)
    free = animals[animals["state"] == "free"].merge(species, on="species")
    free = free.assign(x=free["x"] + 0.5, y=free["y"] + 0.5).sort_values("population")[::-1]
    # The rare are larger, and on top.
    free["size"] = 8 * _thinning(len(free), comfortable=500) + 60 / free["population"]

    if len(species) <= len(style.CATEGORIES):
        looks = zip(
            species["species"], species["name"], style.CATEGORIES, style.MARKERS, strict=False
        )
        for number, name, colour, marker in looks:
            these = free[free["species"] == number]
            x, y, label = these["x"], these["y"], f"{_short(name)} ({len(these):,})"
            ax.scatter(x, y, these["size"], colour, marker=marker, lw=0, label=label)
    else:
        _by_rarity(ax, free, species["population"].min(), species["population"].max())

    for (name, points), (colour, marker) in zip(others, cycle(_OTHER_LOOKS)):
        x, y = np.transpose(points)
        size, label = 70 * _thinning(len(x), comfortable=50), f"{_short(name)} ({len(x):,})"
        ax.scatter(x, y, size, colour, marker=marker, ec="k", lw=0.6, zorder=3, label=label)

    x, y = helpers["x"], helpers["y"]
    # Those at home are hidden under the Ark.
    home = ((x // 1 == ark[0]) & (y // 1 == ark[1])).sum()
    label = f"helper ({home:,} of {len(helpers):,} on the Ark)"
    ax.scatter(x, y, 70, style.BLACK, marker="^", ec="white", zorder=4, clip_on=False, label=label)
    return _as_map(ax, title, ark, map_size)


def draw_circles(ax: Axes, centre: tuple[float, float], radii: Sequence[float]) -> None:
    """Circles of so many km, on a map."""
    x, y = centre
    paper = {"fc": "white", "ec": "none", "alpha": 0.8, "pad": 1}
    for km in radii:
        ax.add_artist(Circle((x, y), km, fill=False, ec=style.BLACK, ls="--", lw=0.8))
        ax.text(x, y + km, f"{km:g} km", ha="center", va="bottom", size=8, bbox=paper, clip_on=True)


def _by_rarity(ax: Axes, free: pd.DataFrame, rarest: int, commonest: int) -> None:
    x, y, size = free["x"], free["y"], free["size"]
    label = f"free animal ({len(free):,})"
    if rarest == commonest:
        ax.scatter(x, y, size, style.BLUE, lw=0, label=label)
        return
    scale = LogNorm(rarest, commonest)
    dots = ax.scatter(x, y, size, free["population"], cmap=_RARITY, norm=scale, lw=0, label=label)
    bar = ax.figure.colorbar(dots, ax=ax, shrink=0.7, label="population of its species (animals)")
    ticks = np.unique(np.geomspace(rarest, commonest, 5).round())
    bar.set_ticks(ticks.tolist(), labels=[f"{tick:,.0f}" for tick in ticks])
    bar.ax.yaxis.set_minor_locator(NullLocator())


def _as_map(ax: Axes, title: str, ark: tuple[int, int], map_size: int) -> Axes:
    x, y = ark[0] + 0.5, ark[1] + 0.5
    ax.scatter(x, y, 260, "white", marker="*", ec="k", zorder=5, clip_on=False, label="Ark")
    ax.set(title=title, xlabel="x (km)", ylabel="y (km)", aspect="equal")
    ax.set(xlim=(0, map_size), ylim=(0, map_size))
    for handle in style.legend(ax, columns=3).legend_handles:
        # However small they are on the map.
        if isinstance(handle, PathCollection):
            handle.set_sizes([max([30, *handle.get_sizes()])])
        elif isinstance(handle, Line2D):
            handle.set_linewidth(1)
    return ax


def _thinning(amount: float, comfortable: float) -> float:
    """By how much to shrink marks so that this amount of them does not fill the map."""
    return float(max(0.1, (comfortable / max(amount, comfortable)) ** 0.5))


def _short(name: object) -> str:
    text = str(name)
    text = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return " " + text if text.startswith("_") else text  # or the legend would leave it out
