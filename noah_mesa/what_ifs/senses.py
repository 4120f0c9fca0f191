"""What if eyes were imperfect? After Tyrrell's simulated environment.

An animal in another cell, free or led, may go unseen or be taken for another species.
Each person errs alone, and afresh in each turn.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from agents.geometry import Cell
from agents.observation import Sighting
from agents.person import Person
from noah_mesa.dice import SENSES

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class Senses:
    def __init__(self, model: NoahModel) -> None:
        self._rules, self._species = model.rules, len(model.populations)
        self._rng = model.dice.python_stream(SENSES)

    def blur(self, person: Person) -> None:
        view, here = person.view, person.pos
        person.view = view._replace(
            animals=self._perceived(view.animals, here),
            people=tuple(
                other._replace(flock=self._perceived(other.flock, here)) if other.flock else other
                for other in view.people
            ),
        )

    def _perceived(self, animals: tuple[Sighting, ...], here: Cell) -> tuple[Sighting, ...]:
        seen = []
        for animal in animals:
            if animal.cell == here:
                seen.append(animal)
            elif self._rng.random() >= self._rules.miss_probability:
                seen.append(self._perhaps_mistaken(animal))
        return tuple(sorted(seen))  # or its place in the list would give a mistake away

    def _perhaps_mistaken(self, animal: Sighting) -> Sighting:
        if self._species == 1 or self._rng.random() >= self._rules.mistake_probability:
            return animal
        other = (animal.species + self._rng.randrange(1, self._species)) % self._species
        return animal._replace(species=other)
