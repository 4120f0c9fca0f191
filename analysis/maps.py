"""Figures of the map: where the helpers went, and how things stand."""

import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LogNorm
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullLocator

from analysis import style

SIZE = (7.0, 6.8)

# How an obtained animal's story ended, and how that is drawn.
_FATES = {
    "boarded": ("find that boarded", "o", style.BLUE),
    "duplicate": ("duplicate", "x", style.VERMILION),
    "released": ("released", "v", style.PURPLE),
    "obtained": ("still carried", "s", style.GREEN),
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
        ax.add_collection(LineCollection(lines, colors=style.GREY, lw=0.6, label="track"))

    fate = events.groupby("animal")["event"].last()
    finds = events[events["event"] == "obtained"].drop_duplicates("animal")
    for event, (label, marker, colour) in _FATES.items():
        these = finds[finds["animal"].map(fate) == event]
        if len(these):
            x, y = these["x"] + 0.5, these["y"] + 0.5
            layer = 4 if event == "boarded" else 3
            ax.scatter(x, y, s=22, marker=marker, color=colour, zorder=layer, label=label)
    return _as_map(ax, "Tracks and finds", ark, map_size)


def plot_map(
    animals: pd.DataFrame,
    species: pd.DataFrame,
    helpers: pd.DataFrame,
    *,
    ark: tuple[int, int],
    map_size: int = 1000,
    title: str = "The map",
    ax: Axes | None = None,
) -> Axes:
    """Free animals and helpers. A few species are told apart by name, many by rarity."""
    ax = style.axes(ax, SIZE)
    free = animals[animals["state"] == "free"].merge(species, on="species")
    free = free.assign(x=free["x"] + 0.5, y=free["y"] + 0.5).sort_values("population")[::-1]
    free["size"] = 4 + 40 / free["population"] ** 0.5  # the rare are larger, and on top

    if len(species) <= len(style.CATEGORIES):
        looks = zip(
            species["species"], species["name"], style.CATEGORIES, style.MARKERS, strict=False
        )
        for number, name, colour, marker in looks:
            these = free[free["species"] == number]
            # The leading space keeps a name such as _lion in the legend.
            label = " " + textwrap.wrap(str(name), 24, max_lines=1, placeholder="…")[0]
            size = these["size"] if len(these) else 20
            ax.scatter(these["x"], these["y"], size, colour, marker=marker, lw=0, label=label)
    else:
        _by_rarity(ax, free, species["population"].min(), species["population"].max())

    x, y = helpers["x"], helpers["y"]
    ax.scatter(x, y, 50, style.BLACK, marker="^", edgecolors="white", zorder=4, label="helper")
    return _as_map(ax, title, ark, map_size)


def _by_rarity(ax: Axes, free: pd.DataFrame, rarest: int, commonest: int) -> None:
    x, y, size = free["x"], free["y"], free["size"]
    if rarest == commonest:
        ax.scatter(x, y, size, style.BLUE, lw=0, label="free animal")
        return
    scale = LogNorm(rarest, commonest)
    dots = ax.scatter(x, y, size, free["population"], cmap="cividis", norm=scale, lw=0)
    bar = ax.figure.colorbar(dots, ax=ax, shrink=0.7, label="population of its species (animals)")
    bar.ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    bar.ax.yaxis.set_major_formatter(FormatStrFormatter("%g"))
    bar.ax.yaxis.set_minor_locator(NullLocator())


def _as_map(ax: Axes, title: str, ark: tuple[int, int], map_size: int) -> Axes:
    x, y = ark[0] + 0.5, ark[1] + 0.5
    ax.scatter(x, y, 220, style.ORANGE, marker="*", ec="k", zorder=5, clip_on=False, label="Ark")
    ax.set(title=title, xlabel="x (km)", ylabel="y (km)", aspect="equal")
    ax.set(xlim=(0, map_size), ylim=(0, map_size))
    legend = ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.09), ncols=4, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # a species may be called $zebra_$
    return ax
