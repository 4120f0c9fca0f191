"""The state of a game between two turns, copied out of the model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.observation import Signal, View
from noah_mesa.agents.person import Person
from noah_mesa.agents.terrain.chart import Chart
from noah_mesa.core.scene import Backdrop, Circles, Scene
from noah_mesa.core.things import fingerprint_of
from noah_mesa.dashboard.noah.play.thoughts import NoteLog, Thoughts
from noah_mesa.model.backdrops import backdrop_of, water_level
from noah_mesa.model.model import NoahModel
from noah_mesa.model.rules import Rules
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

    def of(self, person: int) -> View | None:
        if person >= len(self._made):  # it has come since
            return None
        return self._made[person] or self._look.view_of(self._people[person])


class Laws(NamedTuple):
    """The rules at some time, and what the page shows of their what-ifs."""

    rules: Rules
    circles: list[Circles]
    backdrop: Backdrop | None
    shares: dict[str, tuple[str, float]]  # by column: its label, and its value as these came in

    @classmethod
    def of(cls, model: NoahModel) -> "Laws":
        every = ((n, words, one) for one in model.what_ifs for n, words in one.shares.items())
        shares = {name: (words, one.share(name)) for name, words, one in every}
        return cls(model.rules, model.circles(), backdrop_of(model), shares)


@dataclass(frozen=True, eq=False)
class Moment:
    """What is about people is in order of id, Noah first."""

    turn: int  # the next to be played
    laws: Laws
    water_level: int
    animals: Array  # x and y by number; negative where it is not free
    positions: Array
    trails: Array  # earlier `positions`, oldest first
    flocks: list[tuple[Animal, ...]]  # read only what never changes: number, species and gender
    views: Views | None  # of the last turn, if there was one
    signals: dict[int, Signal]
    thoughts: Thoughts
    gone: set[int]  # the people whom a changed game has removed
    others: Scene  # its agents of other types
    km_home: dict[int, float]  # of each person whose chart will yet change
    size: int  # in bytes

    def view_of(self, person: int) -> View | None:
        return self.views.of(person) if self.views else None

    @property
    def fingerprint(self) -> object:
        flocks = [[animal.number for animal in flock] for flock in self.flocks]
        others = fingerprint_of(self.others)
        return self.animals.tobytes(), self.positions.tobytes(), flocks, self.signals, others


def moment_of(
    model: NoahModel,
    laws: Laws,
    people: list[Person],
    lookers: int,
    charts: list[Chart | None],
    trails: list[Array],
    note_log: NoteLog,
) -> Moment:
    """`lookers` are so many of the people as were there when the last turn began."""
    rows = model.grid.animal_array[: len(model.grid.animals)]
    animals = np.empty((len(rows), 2), "<i2")
    animals[:, 0], animals[:, 1] = rows["x"], rows["y"]
    views = Views(people[:lookers], look) if (look := model.scheduler.sight) else None
    stacked = np.array(trails, "<f4")
    seen = views.size if views else 0
    others = others_of(model)
    seen += sum(_SIGHTING_BYTES * len(one.ids) * (1 + len(one.facts)) for one in others.things)
    thoughts = note_log.thoughts(model.signal_meanings)
    return Moment(
        turn=model.turn,
        laws=laws,
        water_level=water_level(model, model.turn),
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
