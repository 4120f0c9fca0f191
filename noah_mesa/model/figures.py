"""The figures of `analysis`, drawn straight from a model."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
from matplotlib.axes import Axes

from noah_mesa.agents.checks import InputError, shown, whole_number
from noah_mesa.agents.geometry import centre
from noah_mesa.analysis import fonts, landscapes, maps, progress, style
from noah_mesa.core.scene import Backdrop
from noah_mesa.core.spec import NOT_LEGAL, not_standard, spelled
from noah_mesa.model.backdrops import backdrop_of, explored_by, safe_range, water_level
from noah_mesa.model.rules import changed_rules, illegal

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


def plot_tracks(
    model: "NoahModel",
    ax: Axes | None = None,
    *,
    helpers: int | Iterable[int] | None = None,
    turns: Sequence[int] | None = None,
) -> Axes:
    """Draw which way each helper went and where it found animals, and return the axes.

    Args:
        model: A game that was made with `track_every`.
        ax: The axes to draw on. By default they are new.
        helpers: Close in on one id, or on a list of them. By default all are drawn.
        turns: Close in on the turns from a first to a last, as `(500, 800)`, or on a `range`.
    """
    if model.game_collector.track_every is None:
        raise InputError("track_every", "this model keeps no tracks; make it with track_every=10")
    tracks, backdrop = model.tables["tracks"], backdrop_of(model)
    ids = None if helpers is None else _checked_helpers(helpers, model)
    span = None if turns is None else _checked_turns(turns, tracks["turn"])
    if backdrop:
        ax = _with_land(ax, model, backdrop, ids, span[1] + 1 if span else model.turn)
    ax = maps.plot_tracks(
        tracks,
        model.tables["events"],
        ark=model.ark.pos,
        map_size=model.rules.map_size,
        helpers=ids,
        turns=span,
        ax=ax,
    )
    return _finished_map(ax, model, backdrop)


def plot_map(model: "NoahModel", ax: Axes | None = None, *, helper: int | None = None) -> Axes:
    """Draw the map as it is now, with any agents of your own types, and return the axes.

    On terrain it also has the landscape, the safe range and the helpers' planned paths.

    Args:
        model: A game, finished or not.
        ax: The axes to draw on. By default they are new.
        helper: On terrain, draw only the path of this id, and dim what it has not explored.
    """
    ids = None if helper is None else _checked_helpers([helper], model)
    if backdrop := backdrop_of(model):
        ax = _with_land(ax, model, backdrop, ids, model.turn)
        if not model.flooded:
            chosen = (one for one in model.helpers if helper in (None, one.id))
            paths = [[one.position, *path] for one in chosen if (path := one.path_ahead())]
            landscapes.draw_paths(ax, paths)
    own = model.scheduler.own_agents.on_map()
    ax = maps.plot_map(
        model.tables["animals"],
        model.tables["species"],
        model.tables["helpers"],
        ark=model.ark.pos,
        map_size=model.rules.map_size,
        title=f"Free animals and helpers after {model.turn:,} turns",
        others=[(name, [centre(one.pos) for one in agents]) for name, agents in own.items()],
        ax=ax,
    )
    return _finished_map(ax, model, backdrop)


def png_bytes(model: "NoahModel") -> dict[str, bytes]:
    """Every figure as a PNG, by name. Needs no screen."""
    return {
        "saved": style.picture(partial(plot_saved, model), progress.SIZE),
        "tracks": style.picture(partial(plot_tracks, model), maps.SIZE),
        "map": style.picture(partial(plot_map, model), maps.SIZE),
    }


def _checked_helpers(given: object, model: "NoahModel") -> list[int]:
    ids = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    last = max(person.id for person in model.grid.walkers.people)
    if not (checked := {whole_number("helpers", one, 1, last) for one in ids}):
        raise InputError("helpers", "must have at least one id")
    return sorted(checked)


def _checked_turns(given: Any, tracked: pd.Series) -> tuple[int, int]:
    try:
        first, last = (given[0], given[-1]) if isinstance(given, range) else given
    except (TypeError, ValueError, IndexError):
        problem = f"must be a first and a last turn, such as (500, 800), not {shown(given)}"
        raise InputError("turns", problem) from None
    first = whole_number("turns", first, 0)
    last = whole_number("turns", last, first)
    if not tracked.between(first, last).any():
        advice = "Take more turns, or a smaller track_every"
        raise InputError("turns", f"no track has a point from turn {first:,} to {last:,}. {advice}")
    return first, last


def _with_land(
    ax: Axes | None, model: "NoahModel", backdrop: Backdrop, ids: list[int] | None, turn: int
) -> Axes:
    """After the flood, it shows the safe range of the dry weather."""
    ax, turn = style.axes(ax, maps.SIZE), min(turn, model.turn)
    landscapes.draw_land(ax, backdrop.kinds, backdrop.looks, backdrop.is_raised)
    km = safe_range(model, 0 if model.flooded else turn)
    landscapes.draw_safe_range(ax, backdrop.km_home, km)
    if level := water_level(model, turn):
        landscapes.draw_water(ax, backdrop.water, level)
    if ids and len(ids) == 1 and (explored := explored_by(model, ids[0], turn)) is not None:
        landscapes.draw_unexplored(ax, explored, f"helper {ids[0]}")
    return ax


def _finished_map(ax: Axes, model: "NoahModel", backdrop: Backdrop | None) -> Axes:
    if backdrop:
        ax.yaxis.set_inverted(backdrop.y_down)
    for circles in model.circles():
        maps.draw_circles(ax, *circles)
    return _labelled(ax, model)


def _labelled(ax: Axes, model: "NoahModel") -> Axes:
    if why := illegal(model.rules):
        ax.set_title(f"{ax.get_title()}\n({NOT_LEGAL.format(why)})")
    return fonts.legible(style.captioned(ax, not_standard(spelled(changed_rules(model.rules)))))
