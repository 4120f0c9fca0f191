"""What if eyes were imperfect? After Tyrrell's simulated environment.

An animal in another cell, free or led, may go unseen or be taken for another species.
Each person errs alone, and afresh in each turn.
"""

from dataclasses import dataclass

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Sighting
from noah_mesa.model.what_ifs.what_if import WhatIf


class Senses(WhatIf):
    about = (
        "What if eyes were imperfect? An animal in another cell may go unseen, or be taken for "
        "another species. Each person errs alone, and afresh in each turn."
    )
    stream = 7

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        miss_probability: float = parameter(0.0, 0, 1, "chance that an animal afar goes unseen")
        mistake_probability: float = parameter(0.0, 0, 1, "chance that it seems another species")

    def after_looking(self) -> None:
        for person in self.model.scheduler.people:
            view, here = person.view, person.pos
            animals = self._perceived(view.animals, here)
            people = [
                other._replace(flock=self._perceived(other.flock, here)) if other.flock else other
                for other in view.people
            ]
            person.view = view._replace(animals=animals, people=tuple(people))

    def _perceived(self, animals: tuple[Sighting, ...], here: Cell) -> tuple[Sighting, ...]:
        seen = []
        for animal in animals:
            if animal.cell == here:
                seen.append(animal)
            elif self.random.random() >= self.model.rules.miss_probability:
                seen.append(self._perhaps_mistaken(animal))
        return tuple(sorted(seen))  # or its place in the list would give a mistake away

    def _perhaps_mistaken(self, animal: Sighting) -> Sighting:
        species = len(self.model.populations)
        if species == 1 or self.random.random() >= self.model.rules.mistake_probability:
            return animal
        other = (animal.species + self.random.randrange(1, species)) % species
        return animal._replace(species=other)
