"""The figures of `analysis`, drawn straight from a model."""

from functools import partial
from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from agents.checks import InputError
from noah_mesa.core.ownership import require_ours
from noah_mesa.core.spec import NOT_LEGAL, Circles, Points, not_standard, spelled
from noah_mesa.model.rules import changed_rules, illegal

require_ours("analysis")
from analysis import fonts, maps, progress, style  # noqa: E402

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


def plot_saved(model: "NoahModel", ax: Axes | None = None) -> Axes:
    """Draw the species saved over time, with the rain marked, and return the axes.

    Args:
        model: A game, finished or not.
        ax: The axes to draw on. By default they are new.
    """
    ax = progress.plot_saved(model.tables["turns"], species=len(model.populations), ax=ax)
    return _labelled(ax, model)


def plot_tracks(model: "NoahModel", ax: Axes | None = None) -> Axes:
    """Draw where the helpers went and where they found animals, and return the axes.

    Args:
        model: A game that was made with `track_every`.
        ax: The axes to draw on. By default they are new.
    """
    if model.game_collector.track_every is None:
        raise InputError("track_every", "this model keeps no tracks; make it with track_every=10")
    tracks, events = model.tables["tracks"], model.tables["events"]
    ax = maps.plot_tracks(tracks, events, ark=model.ark.pos, map_size=model.rules.map_size, ax=ax)
    return _labelled(_with_circles(ax, model), model)


def plot_map(model: "NoahModel", ax: Axes | None = None) -> Axes:
    """Draw the map as it is now, with any agents of your own types, and return the axes.

    Args:
        model: A game, finished or not.
        ax: The axes to draw on. By default they are new.
    """
    ax = maps.plot_map(
        model.tables["animals"],
        model.tables["species"],
        model.tables["helpers"],
        ark=model.ark.pos,
        map_size=model.rules.map_size,
        title=f"Free animals and helpers after {model.turn:,} turns",
        others=[layer for layer in model.layers() if isinstance(layer, Points)],
        ax=ax,
    )
    return _labelled(_with_circles(ax, model), model)


def png_bytes(model: "NoahModel") -> dict[str, bytes]:
    """Every figure as a PNG, by name. Needs no screen."""
    return {
        "saved": style.picture(partial(plot_saved, model), progress.SIZE),
        "tracks": style.picture(partial(plot_tracks, model), maps.SIZE),
        "map": style.picture(partial(plot_map, model), maps.SIZE),
    }


def _with_circles(ax: Axes, model: "NoahModel") -> Axes:
    for layer in model.layers():
        if isinstance(layer, Circles):
            maps.draw_circles(ax, *layer)
    return ax


def _labelled(ax: Axes, model: "NoahModel") -> Axes:
    if why := illegal(model.rules):
        ax.set_title(f"{ax.get_title()}\n({NOT_LEGAL.format(why)})")
    return fonts.legible(style.captioned(ax, not_standard(spelled(changed_rules(model.rules)))))
