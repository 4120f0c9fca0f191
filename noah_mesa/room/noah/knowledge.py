"""What one person knows, as plain data. It is made of a seat's briefing and views alone."""

from collections.abc import Sequence

from noah_mesa.agents.observation import Briefing
from noah_mesa.core.declaration import Values
from noah_mesa.model.remote import Seat


def world_of(briefing: Briefing, names: Sequence[str]) -> Values:
    rules = briefing.rules
    return {
        "id": briefing.id,
        "ark": briefing.ark,
        "species": names,
        "y_down": bool(briefing.chart and briefing.chart.terrain.y_down),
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
    return {"sight": sight, "course": course, "aboard": seat.aboard}
