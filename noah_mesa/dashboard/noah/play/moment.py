"""The state of a game between two turns, copied out of the model."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.observation import Signal, View
from noah_mesa.agents.person import Person
from noah_mesa.agents.terrain.chart import Chart
from noah_mesa.core.scene import Scene
from noah_mesa.core.things import fingerprint_of
from noah_mesa.dashboard.noah.play.thoughts import NoteLog, Thoughts
from noah_mesa.model.model import NoahModel
from noah_mesa.model.scene import others_of
from noah_mesa.model.sight import Look

# Rough sizes, for the budget of the history.
_PERSON_BYTES, _SIGHTING_BYTES, _POINTER_BYTES = 600, 130, 8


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
    others: Scene  # its agents of other types, and helpers who came late
    km_home: dict[int, float]  # of each person whose chart will yet change
    size: int  # in bytes

    @property
    def fingerprint(self) -> object:
        flocks = [[animal.number for animal in flock] for flock in self.flocks]
        others = fingerprint_of(self.others)
        return self.animals.tobytes(), self.positions.tobytes(), flocks, self.signals, others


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
    others = others_of(model, [one for one in model.helpers if one.id >= len(people)])
    seen += sum(_SIGHTING_BYTES * len(one.ids) * (1 + len(one.facts)) for one in others.things)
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
        km_home={
            person: chart.km_home_hoped(people[person].position)
            for person, chart in enumerate(charts)
            if chart and not chart.is_complete
        },
        size=animals.nbytes + stacked.nbytes + _PERSON_BYTES * len(people) + seen + thoughts.size,
    )
