"""What one person knows, as plain data. It is made of a seat's briefing and views alone."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, cast

from noah_mesa.agents.geometry import cell_of
from noah_mesa.agents.observation import Briefing
from noah_mesa.core.declaration import Values
from noah_mesa.drawing.packing import packed
from noah_mesa.model.remote import Seat
from noah_mesa.model.rules import Rules

if TYPE_CHECKING:
    from noah_mesa.agents.compiler import Array
    from noah_mesa.agents.terrain.chart import Chart

#: A phone is about twice as high as wide, so it shows ground to so many times the sight.
_SCREENS, _FURTHEST = 2, 25
_OVERVIEW = 120  # cells along each edge of its small map


def world_of(briefing: Briefing, names: Sequence[str]) -> Values:
    rules = cast(Rules, briefing.rules)
    return {
        "id": briefing.id,
        "ark": briefing.ark,
        "species": names,
        "y_down": bool(briefing.chart and briefing.chart.terrain.y_down),
        "herds": rules.herding.enabled,
        **{name: getattr(rules, name) for name in ("map_size", "sight", "speed", "flock_size")},
    }


def knowledge_of(seat: Seat) -> Values:
    """What it saw as the last turn began. It also knows where it went then, and what it kept."""
    if (view := seat.view) is None:
        return {}
    person, steered = seat.person, seat.steered
    sight = {
        "turn": view.turn,
        "at": person.position,
        "seen_from": view.position,
        "animals": view.animals,
        "people": view.people,
        "heard": seat.heard,
        "flock": person.flock_as_seen(),
        "km_home": None if person.home else seat.homing.km_home(person.position),
        "turns_left": seat.turns_left,
    }
    course = steered and {
        "kind": steered.course,
        "goal": steered.goal,
        "quarry": steered.quarry,
        "byte": steered.byte,
        "takes_all": not steered.is_picky,
        "is_risking": seat.is_risking,
        "is_sent_home": seat.is_sent_home,
    }
    known: Values = {"sight": sight, "course": course, "aboard": seat.aboard}
    if chart := seat.briefing.chart:
        reach = min(_FURTHEST, ceil(_SCREENS * (seat.briefing.rules.sight + 1)))
        corner = [at - reach for at in cell_of(view.position)]
        known["blocked"] = _cells(chart.blocked_around(view.position, reach), corner, 1)
    return known


def overview_of(chart: "Chart") -> Values:
    step = ceil(chart.terrain.width / _OVERVIEW)
    return _cells(~chart.terrain.open[::step, ::step], (0, 0), step)


def _cells(are_blocked: "Array", corner: Sequence[int], km: int) -> Values:
    """A square of them, by x and y."""
    cells = packed(are_blocked, "u1")
    return {"corner": corner, "km": km, "side": len(are_blocked), "cells": cells}
