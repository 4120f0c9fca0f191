"""What is known of a game: all of it, or only what one person has learned."""

from collections.abc import Mapping, Sequence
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

_NEVER = np.iinfo(np.int32).max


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
        self._seen = np.empty((0, len(model.populations)), np.int32)  # by person and species
        self._berths_known = np.zeros(0, int)
        self._berths: list[list[tuple[int, int]]] = []  # the turn, and how many it then found taken
        self.take_in()

    def take_in(self) -> None:
        """Those who have been added to the list of people."""
        self._places = {person: place for place, person in enumerate(self._people)}
        self._rows = np.array([person.walker_row for person in self._people], int)
        self._are_plain = all(type(person) in (Helper, Noah) for person in self._people)
        new = len(self._people) - len(self._seen)
        self._seen = np.pad(self._seen, ((0, new), (0, 0)), constant_values=_NEVER)
        self._berths_known = np.pad(self._berths_known, (0, new))
        self._berths += [[(0, 0)] for _ in range(new)]

    def add(self, turn: int, positions: Array) -> None:
        """Call it when this turn has been played, with where the people then stand."""
        model, look = self._model, self._model.scheduler.sight
        if look and self._are_plain and not model.what_ifs:  # one who rests then needs no view
            _note_seen(self._seen, self._rows, look.spans, np.array(look.species_seen(), int), turn)
        else:
            for place, person in enumerate(self._people):
                self._note(place, person.view.animals, turn)
        # With a short sight, a helper can step on an animal that it has not seen.
        for person in model.grid.walkers.stirred:
            if person.flock and person in self._places:
                self._note(self._places[person], person.flock, turn)
        ark = model.ark
        for place in _learners(positions, self._berths_known, len(ark.berths), *ark.pos):
            self._berths[place].append((turn, len(ark.berths)))

    def at(self, moment: Moment, person: int | None = None) -> Knowledge:
        seen, aboard = self._seen.min(axis=0, initial=_NEVER), self._model.ark.boarding_turns
        flocks = dict(enumerate(moment.flocks))
        if person is not None and not ((view := moment.view_of(person)) and view.shared):
            seen, flocks = self._seen[person], {person: flocks[person]}
            kinds, aboard = list(aboard), {}
            for turn, taken in self._berths[person]:
                aboard |= dict.fromkeys(kinds[len(aboard) : taken], turn)
        return Knowledge(
            person,
            {species: turn for species, turn in enumerate(seen.tolist()) if turn < moment.turn},
            {kind: turn for kind, turn in aboard.items() if turn < moment.turn},
            flocks,
        )

    def _note(self, place: int, animals: Sequence[Animal | Sighting], turn: int) -> None:
        for species in {animal.species for animal in animals}:
            if 0 <= species < self._seen.shape[1] and self._seen.item(place, species) == _NEVER:
                self._seen[place, species] = turn


@loop
def _note_seen(seen: Array, rows: Array, spans: Array, species: Array, turn: int) -> None:
    for place, row in enumerate(rows):
        for one in species[spans[row, 0] : spans[row, 1]] if row < len(spans) else species[:0]:
            if 0 <= one < seen.shape[1]:
                seen[place, one] = min(seen[place, one], turn)


@loop
def _learners(positions: Array, known: Array, taken: int, x: int, y: int) -> list[int]:
    """Who stands on the Ark at (x, y), and finds more berths taken than it knew of."""
    found = []
    for place in range(len(known)):
        if known[place] < taken and int(positions[place, 0]) == x and int(positions[place, 1]) == y:
            known[place] = taken
            found.append(place)
    return found
