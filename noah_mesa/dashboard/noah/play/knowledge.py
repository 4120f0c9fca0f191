"""What is known of a game: all of it, or only what one person has learned."""

from collections.abc import Mapping, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

import numpy as np

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.noah import Noah
from noah_mesa.agents.observation import Kind, Sighting
from noah_mesa.agents.person import Person
from noah_mesa.dashboard.noah.play.moment import Moment
from noah_mesa.model.model import NoahModel


class Knowledge(NamedTuple):
    """As of one moment. Each turn is the one in which it became known."""

    person: int | None  # None for one who sees everything
    first_seen: Mapping[int, int]  # by species
    aboard: Mapping[Kind, int]  # in order of boarding
    flocks: Mapping[int, Sequence[Animal]]  # by helper


class Memory:
    """When the team, and each person, first saw each species and learned of each berth."""

    def __init__(self, model: NoahModel, people: list[Person]) -> None:
        self._model, self._people = model, people
        self._seen_by_any: dict[int, int] = {}
        self._seen: list[dict[int, int]] = []
        self._flocks: list[tuple[Animal, ...]] = []
        self._berths_known = np.zeros(0, int)
        self._berths: list[list[tuple[int, int]]] = []  # the turn, and how many it then found taken
        self.take_in()

    def take_in(self) -> None:
        """Those who have been added to the list of people."""
        self._places = {person: place for place, person in enumerate(self._people)}
        self._are_plain = all(type(person) in (Helper, Noah) for person in self._people)
        new = range(len(self._people) - len(self._seen))
        self._seen += [{} for _ in new]
        self._flocks += [() for _ in new]
        self._berths_known = np.append(self._berths_known, np.zeros(len(new), int))
        self._berths += [[(0, 0)] for _ in new]

    def add(self, turn: int, positions: Array) -> None:
        """Call it when this turn has been played, with where the people then stand."""
        for person, animal in (*self._sightings(), *self._newly_led()):
            if (place := self._places.get(person)) is not None:
                self._seen[place].setdefault(animal.species, turn)
                self._seen_by_any.setdefault(animal.species, turn)
        ark = self._model.ark
        for place in _learners(positions, self._berths_known, len(ark.berths), *ark.pos):
            self._berths[place].append((turn, len(ark.berths)))

    def at(self, moment: Moment, person: int | None = None) -> Knowledge:
        seen, aboard = self._seen_by_any, self._model.ark.boarding_turns
        flocks = dict(enumerate(moment.flocks))
        if person is not None and not ((view := moment.view_of(person)) and view.shared):
            seen, flocks = self._seen[person], {person: flocks[person]}
            kinds, aboard = list(aboard), {}
            for turn, taken in self._berths[person]:
                aboard |= dict.fromkeys(kinds[len(aboard) : taken], turn)
        return Knowledge(
            person,
            {species: turn for species, turn in seen.items() if turn < moment.turn},
            {kind: turn for kind, turn in aboard.items() if turn < moment.turn},
            flocks,
        )

    def _sightings(self) -> Sequence[tuple[Person, Animal | Sighting]]:
        look = self._model.scheduler.sight
        if look and self._are_plain and not self._model.what_ifs:
            return look.animals_seen()  # far quicker than making a view for each who rests
        return [(person, animal) for person in self._people for animal in person.view.animals]

    def _newly_led(self) -> list[tuple[Person, Animal]]:
        """With a short sight, a helper can step on an animal that it has not seen."""
        before, self._flocks = self._flocks, [person.flock for person in self._people]
        if before == self._flocks:
            return []
        changed = compress(self._people, map(ne, before, self._flocks))
        return [(person, animal) for person in changed for animal in person.flock]


@loop
def _learners(positions: Array, known: Array, taken: int, x: int, y: int) -> list[int]:
    """Who stands on the Ark at (x, y), and finds more berths taken than it knew of."""
    found = []
    for place in range(len(known)):
        if known[place] < taken and int(positions[place, 0]) == x and int(positions[place, 1]) == y:
            known[place] = taken
            found.append(place)
    return found
