"""A user's own species under the three sliders. Sliding back gives the table back."""

from dataclasses import dataclass, replace
from itertools import count, islice
from math import log
from typing import Any, Self

from noah_mesa.model.scenario import MIN_POPULATION, Scenario

_HAIR = 0.01  # keeps the order of species that have all been made equal


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...] | None
    sizes: tuple[float, ...]  # not rounded, and with those that are cut off for now
    species: int

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        names = tuple(scenario.names) if scenario.names else None
        return cls(names, tuple(scenario.populations), len(scenario.populations))

    def shown(self) -> dict[str, Any]:
        sizes = self.sizes[: self.species]
        populations = tuple(max(MIN_POPULATION, round(size)) for size in sizes)
        return {"populations": populations, "names": self.names and self.names[: self.species]}

    def gives(self, scenario: Scenario) -> bool:
        return self.shown() == {"populations": scenario.populations, "names": scenario.names}

    def with_species(self, species: int) -> Self:
        """New ones are as common as the commonest."""
        more, taken = max(0, species - len(self.sizes)), set(self.names or ())
        unused = (n for i in count(len(self.sizes)) if (n := f"species {i}") not in taken)
        names = self.names and (*self.names, *islice(unused, more))
        sizes = self.sizes + (max(self.sizes),) * more
        return replace(self, names=names, sizes=sizes, species=species)

    def between(self, rarest: int, commonest: int) -> Self:
        """Each keeps its place between the two ends."""
        low, high = min(self.sizes[: self.species]), max(self.sizes[: self.species])
        if low == high:  # the order of the rows decides
            places = [min(1, row / max(1, self.species - 1)) for row in range(len(self.sizes))]
        else:
            places = [log(size / low) / log(high / low) for size in self.sizes]
        factor = max(commonest, rarest + _HAIR) / rarest
        # One that is cut off may lie far beyond the ends.
        sizes = tuple(rarest * factor ** min(max(place, -10), 10) for place in places)
        return replace(self, sizes=sizes)
