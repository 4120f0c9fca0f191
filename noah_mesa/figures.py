"""The figures of `analysis`, drawn straight from a model. Each returns its axes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from agents.checks import InputError
from agents.rules import SHARED_MIND_LABEL
from analysis import maps, progress, style
from noah_mesa.rule_names import not_standard, spelled_changes
from noah_mesa.what_ifs.rings import RINGS

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


def plot_saved(model: NoahModel, ax: Axes | None = None) -> Axes:
    """Species saved over time, with the rain marked."""
    ax = progress.plot_saved(model.tables["turns"], species=len(model.populations), ax=ax)
    return _labelled(ax, model)


def plot_tracks(model: NoahModel, ax: Axes | None = None) -> Axes:
    """Where the helpers went, and where they found animals."""
    if model.datacollector.track_every is None:
        raise InputError("track_every", "this model keeps no tracks; make it with track_every=10")
    tracks, events = model.tables["tracks"], model.tables["events"]
    ax = maps.plot_tracks(tracks, events, ark=model.ark.pos, map_size=model.rules.map_size, ax=ax)
    return _labelled(_with_rings(ax, model), model)


def plot_map(model: NoahModel, ax: Axes | None = None) -> Axes:
    """The map as it is now."""
    ax = maps.plot_map(
        model.tables["animals"],
        model.tables["species"],
        model.tables["helpers"],
        ark=model.ark.pos,
        map_size=model.rules.map_size,
        title=f"Free animals and helpers after {model.turn:,} turns",
        ax=ax,
    )
    return _labelled(_with_rings(ax, model), model)


def png_bytes(model: NoahModel) -> dict[str, bytes]:
    """Every figure as a PNG, by name. Needs no screen."""
    return {
        "saved": style.picture(partial(plot_saved, model), progress.SIZE),
        "tracks": style.picture(partial(plot_tracks, model), maps.SIZE),
        "map": style.picture(partial(plot_map, model), maps.SIZE),
    }


def _with_rings(ax: Axes, model: NoahModel) -> Axes:
    if model.rules.herding.enabled:
        maps.draw_rings(ax, model.ark.pos, RINGS)
    return ax


def _labelled(ax: Axes, model: NoahModel) -> Axes:
    if model.rules.shared_mind:
        ax.set_title(f"{ax.get_title()}\n({SHARED_MIND_LABEL})")
    return style.captioned(ax, not_standard(spelled_changes(model.rules)))
