"""Figures of the map: where the helpers went, and how things stand."""

from collections.abc import Collection, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.ticker import NullLocator
from noah_mesa.analysis import style

Array = np.ndarray[Any, Any]

SIZE = (7.0, 6.8)

# Without its palest end, which is lost on white.
_RARITY = ListedColormap(colormaps["viridis"](np.linspace(0, 0.8, 128)))
_LONGEST_LABEL = 18
_OTHER_LOOKS = [(style.VERMILION, "X"), ("#F0E442", "h"), ("white", "p"), (style.GREY, "d")]

_HELPER_COLOURS = (*style.CATEGORIES, "#332288", "#999933")  # the last two are Paul Tol's
_ARROWS = 120  # at most, on one map

# How an obtained animal's story ended, and how that is drawn. Colour is left to the helpers.
_FATES = {
    "boarded": ("find: boarded", "o", style.BLACK),
    "duplicate": ("find: duplicate", "X", "dimgrey"),
    "released": ("find: released", "D", "white"),
    "obtained": ("find: still carried", "s", style.GREY),
}


def plot_tracks(
    tracks: pd.DataFrame,
    events: pd.DataFrame,
    *,
    ark: tuple[int, int],
    map_size: int = 1000,
    helpers: Collection[int] | None = None,
    turns: tuple[int, int] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The helpers' tracks, and where they found animals, marked by what became of each.

    With `helpers`, or with the first and the last of `turns`, it closes in on only those.
    """
    ax = style.axes(ax, SIZE)
    events = events[events["event"].isin(_FATES)]  # a user may record others
    fate = events.groupby("animal")["event"].last()
    finds = _only(events[events["event"] == "obtained"], helpers, turns).drop_duplicates("animal")
    finds = finds.assign(x=finds["x"] + 0.5, y=finds["y"] + 0.5, fate=finds["animal"].map(fate))
    tracks = _only(tracks, helpers, turns)

    corner, side = np.zeros(2), float(map_size)
    if len(tracks) and not (helpers is None and turns is None):
        points = np.vstack([one[["x", "y"]].to_numpy(float) for one in (tracks, finds)])
        corner, side = _square_around(points, map_size)
    _draw_tracks(ax, tracks, ark, side)
    _draw_finds(ax, finds)
    return _as_map(ax, _tracks_title(helpers, turns), ark, side, corner)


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


def _only(
    table: pd.DataFrame, helpers: Collection[int] | None, turns: tuple[int, int] | None
) -> pd.DataFrame:
    table = table if helpers is None else table[table["helper"].isin(helpers)]
    return table if turns is None else table[table["turn"].between(*turns)]


def _square_around(points: Array, map_size: int) -> tuple[Array, float]:
    """Its lowest corner and its side, with a margin, and within the map."""
    low, high = points.min(axis=0), points.max(axis=0)
    side = min(map_size, 1.15 * max(high - low) + 4)
    return np.clip((low + high - side) / 2, 0, map_size - side), float(side)


def _tracks_title(helpers: Collection[int] | None, turns: tuple[int, int] | None) -> str:
    title = "Tracks and finds"
    if helpers is not None:
        named = f"helper{'s' * (len(helpers) > 1)} {', '.join(map(str, helpers))}"
        title += f" of {named}" if len(helpers) <= 4 else f" of {len(helpers):,} helpers"
    return title if turns is None else f"{title}, turns {turns[0]:,} to {turns[1]:,}"


def _draw_tracks(ax: Axes, tracks: pd.DataFrame, ark: tuple[int, int], side: float) -> None:
    lines: dict[Any, Array] = {
        helper: track[["x", "y"]].to_numpy(float) for helper, track in tracks.groupby("helper")
    }
    walked = sum(_km_along(line)[-1] for line in lines.values())
    thinning = _thinning(walked / side, comfortable=12)
    colours = _colours_of(list(lines))
    in_legend = len(lines) <= len(_HELPER_COLOURS)
    for place, (helper, line) in enumerate(lines.items()):
        label = (
            f"helper {helper}" if in_legend else "_" * bool(place) + "track, with its helper's id"
        )
        ax.add_collection(
            LineCollection([line], colors=colours[place], lw=1.4 * thinning, label=label)
        )
        _draw_arrows(ax, line, max(side / 6, walked / _ARROWS), colours[place])
    if len(lines) > 1:
        _draw_ids(ax, lines, colours, ark, side)


def _colours_of(helpers: list[Any]) -> list[str]:
    """Each keeps its colour from figure to figure, unless two of a few would then share one."""
    count = len(_HELPER_COLOURS)
    places = [(helper - 1) % count for helper in helpers]
    if len(set(places)) < min(len(helpers), count):
        places = [place % count for place in range(len(helpers))]
    return [_HELPER_COLOURS[place] for place in places]


def _draw_arrows(ax: Axes, line: Array, km_apart: float, colour: str) -> None:
    along = _km_along(line)
    if along[-1] == 0:
        return
    count = max(1, round(along[-1] / km_apart))
    at = (np.arange(count) + 0.5) * along[-1] / count
    x, y = (np.interp(at, along, axis) for axis in line.T)
    dx, dy = np.diff(line, axis=0)[np.searchsorted(along, at) - 1].T
    length = np.hypot(dx, dy)
    head: dict[str, Any] = {"headwidth": 4, "headlength": 6, "headaxislength": 4.5}
    head |= {"ec": "k", "lw": 0.3}  # or it would be lost among many tracks of its colour
    size: dict[str, Any] = {"units": "inches", "width": 0.02, "scale": 1 / 0.12}  # only a head
    ax.quiver(x, y, dx / length, dy / length, color=colour, pivot="mid", zorder=2.5, **head, **size)


def _draw_ids(
    ax: Axes, lines: dict[Any, Array], colours: list[str], ark: tuple[int, int], side: float
) -> None:
    """Each stands far out on its track and clear of the others. One with no room is left out."""
    taken = [np.add(ark, 0.5)]
    low, high = (f([f(line, axis=0) for line in lines.values()], axis=0) for f in (np.min, np.max))
    for (helper, line), colour in zip(lines.items(), colours, strict=True):
        points = line[:: max(1, len(line) // 200)]
        room = np.linalg.norm(points[:, None] - np.array(taken), axis=2).min(axis=1)
        from_edge = np.minimum(points - low, high - points).min(axis=1)
        best = (np.minimum(room, side / 3) + 2 * np.minimum(from_edge, side / 30)).argmax()
        if room[best] > side / 40:
            taken.append(points[best])
            ring = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": colour, "lw": 1.2}
            x, y = points[best]
            ax.text(x, y, str(helper), size=8, ha="center", va="center", bbox=ring, zorder=6)


def _draw_finds(ax: Axes, finds: pd.DataFrame) -> None:
    thinning = _thinning(len(finds), comfortable=60)
    for event, (label, marker, colour) in _FATES.items():
        these = finds[finds["fate"] == event]
        if len(these):
            layer = 4 if event == "boarded" else 3
            look: dict[str, Any] = {
                "ec": "k" if colour == "white" else "none",
                "lw": 0.6 * thinning,
            }
            x, y, label = these["x"], these["y"], f"{label} ({len(these):,})"
            ax.scatter(
                x, y, 26 * thinning, colour, marker=marker, zorder=layer, label=label, **look
            )


def _km_along(line: Array) -> Array:
    return np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())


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


def _as_map(ax: Axes, title: str, ark: tuple[int, int], side: float, corner: Any = (0, 0)) -> Axes:
    (x, y), (left, bottom) = (ark[0] + 0.5, ark[1] + 0.5), corner
    if left <= x <= left + side and bottom <= y <= bottom + side:
        ax.scatter(x, y, 260, "white", marker="*", ec="k", zorder=5, clip_on=False, label="Ark")
    ax.set(title=title, xlabel="x (km)", ylabel="y (km)", aspect="equal")
    ax.set(xlim=(left, left + side), ylim=(bottom, bottom + side))
    for handle in style.legend(ax, columns=3).legend_handles:
        # However small they are on the map.
        if isinstance(handle, PathCollection):
            handle.set_sizes([max([30, *handle.get_sizes()])])
            handle.set_linewidth(0.6)
        elif isinstance(handle, Line2D):
            handle.set_linewidth(2)
    return ax


def _thinning(amount: float, comfortable: float) -> float:
    """By how much to shrink marks so that this amount of them does not fill the map."""
    return float(max(0.1, (comfortable / max(amount, comfortable)) ** 0.5))


def _short(name: object) -> str:
    text = str(name)
    text = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return " " + text if text.startswith("_") else text  # or the legend would leave it out
