"""The state of a game between two turns, copied out of the model."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import mesa
import numpy as np

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Signal, View
from noah_mesa.agents.person import Person
from noah_mesa.agents.terrain.chart import Chart
from noah_mesa.core.scene import Points
from noah_mesa.core.things import is_plain
from noah_mesa.dashboard.noah.play.thoughts import NoteLog, Thoughts
from noah_mesa.model.model import NoahModel
from noah_mesa.model.sight import Look

# Rough sizes, for the budget of the history.
_PERSON_BYTES, _SIGHTING_BYTES, _POINTER_BYTES = 600, 130, 8


class Other(NamedTuple):
    """An agent of a changed game's own type, or a helper who came late."""

    title: str
    at: Point
    attributes: dict[str, object]


class Views:
    """What each saw in one turn. Few are ever looked at, so a rester's is made only then."""

    def __init__(self, people: list[Person], look: Look) -> None:
        self._people, self._look = people, look
        self._made = [None if person.is_resting else person.view for person in people]
        self.size = look.animals.nbytes + look.people.nbytes
        for view in filter(None, self._made):
            self.size += _SIGHTING_BYTES * len(view.animals) + _POINTER_BYTES * len(view.people)

    def __getitem__(self, person: int) -> View:
        return cast(View, self._made[person] or self._look.view_of(self._people[person]))


@dataclass(frozen=True, eq=False)
class Moment:
    """What is about people is in order of id, Noah first."""

    turn: int  # the next to be played
    animals: Array  # x and y by number; negative where it is not free
    positions: Array
    trails: Array  # earlier `positions`, oldest first
    flocks: list[tuple[Animal, ...]]  # read only what never changes: number, species and gender
    views: Views | None  # of the last turn, if there was one
    signals: dict[int, Signal]
    thoughts: Thoughts
    gone: set[int]  # the people whom a changed game has removed
    others: list[Points]  # its agents of other types, and helpers who came late
    agents: dict[int, Other]  # those of them that can be inspected, by their unique ids
    km_home: dict[int, float]  # of each person whose chart will yet change
    size: int  # in bytes

    @property
    def fingerprint(self) -> object:
        flocks = [[animal.number for animal in flock] for flock in self.flocks]
        return self.animals.tobytes(), self.positions.tobytes(), flocks, self.signals, self.agents


def moment_of(
    model: NoahModel,
    people: list[Person],
    charts: list[Chart | None],
    trails: list[Array],
    note_log: NoteLog,
) -> Moment:
    rows = model.grid.animal_array[: len(model.grid.animals)]
    animals = np.empty((len(rows), 2), "<i2")
    animals[:, 0], animals[:, 1] = rows["x"], rows["y"]
    views = Views(people, look) if (look := model.scheduler.sight) else None
    stacked = np.array(trails, "<f4")
    seen = views.size if views else 0
    others = [layer for layer in model.layers() if isinstance(layer, Points)]
    agents = {
        one.unique_id: Other(f"{type(one).__name__} {one.unique_id}", centre(one.pos), _plain(one))
        for one in model.scheduler.own_agents.agents
        if one.pos is not None
    }
    if late := [one for one in model.helpers if one.id >= len(people)]:
        others.append(Points("later helper", [one.position for one in late]))
        for one in late:
            facts: dict[str, object] = {"Animals led": len(one.flock)}
            agents[one.unique_id] = Other(f"Helper {one.id}", one.position, facts)
    seen += _SIGHTING_BYTES * sum(2 + len(one.attributes) for one in agents.values())
    seen += _SIGHTING_BYTES * sum(len(layer.points) for layer in others)
    thoughts = note_log.thoughts(model.signal_meanings)
    return Moment(
        turn=model.turn,
        animals=animals,
        positions=trails[-1],
        trails=stacked,
        flocks=[person.flock for person in people],
        views=views,
        signals=dict(model.signals),
        thoughts=thoughts,
        gone={person.id for person in people if person.standing_on is None},
        others=others,
        agents=agents,
        km_home={
            person: chart.km_home_hoped(people[person].position)
            for person, chart in enumerate(charts)
            if chart and not chart.is_complete
        },
        size=animals.nbytes + stacked.nbytes + _PERSON_BYTES * len(people) + seen + thoughts.size,
    )


def _plain(agent: mesa.Agent) -> dict[str, object]:
    """Those of its attributes that a later turn cannot change in place."""
    public = (pair for pair in vars(agent).items() if pair[0][0] != "_" and pair[0] != "unique_id")
    return {name: value for name, value in public if is_plain(value)}
