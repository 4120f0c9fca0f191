"""The Ark: one berth for each species and gender."""

from collections import Counter

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Kind
from noah_mesa.agents.rules import points_for


class Ark:
    def __init__(self, pos: Cell) -> None:
        self.pos = pos
        self.berths: dict[Kind, Animal] = {}
        self.boarding_turns: dict[Kind, int] = {}
        self.species_saved = 0
        self._genders: Counter[int] = Counter()
        self._aboard: frozenset[Kind] | None = None

    def board(self, animal: Animal, turn: int) -> bool:
        """Take the animal in, unless it is a duplicate. Says whether it boarded."""
        kind = animal.species, animal.gender
        if kind in self.berths:
            return False
        animal.keeper = self
        self.berths[kind] = animal
        self.boarding_turns[kind] = turn
        self._count(animal.species, +1)
        return True

    def let_go(self, animal: Animal) -> None:
        """Empty a berth. No rule does this, but a user may remove any animal."""
        kind = animal.species, animal.gender
        animal.keeper = None
        del self.berths[kind], self.boarding_turns[kind]
        self._count(animal.species, -1)

    @property
    def aboard(self) -> frozenset[Kind]:
        if self._aboard is None:
            self._aboard = frozenset(self.berths)
        return self._aboard

    @property
    def species_half_saved(self) -> int:
        return len(self.berths) - 2 * self.species_saved

    @property
    def score(self) -> int:
        return points_for(self.species_saved, self.species_half_saved)

    def _count(self, species: int, change: int) -> None:
        was_saved = self._genders[species] == 2
        self._genders[species] += change
        self.species_saved += (self._genders[species] == 2) - was_saved
        self._aboard = None
