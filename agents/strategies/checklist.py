"""Toolkit: which animals are still needed, as far as one person knows."""

from collections.abc import Iterable, Sequence
from math import dist

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Briefing, Encounter, Gender, Kind, Sighting, View
from noah_mesa.agents.strategies.jumps import longest_chase


def nearest(position: Point, animals: Iterable[Sighting]) -> Sighting | None:
    """The animal whose cell's centre is closest, or None if there are none.

    Args:
        position: The point to measure from, such as `view.position`.
        animals: The sightings to choose among.
    """
    return min(animals, key=lambda animal: dist(position, centre(animal.cell)), default=None)


class Checklist(Briefed):
    """Call `update` at the start of each `move`, and `choose` from your own `choose`.

    From afar nobody can tell a needed animal from one that was just turned down. So after
    turning one down, the checklist overlooks its species for a while.

    Args:
        briefing: The one that the strategy was given.
        patience: For how many turns.
    """

    def __init__(self, briefing: Briefing, patience: int = 20) -> None:
        #: What was aboard when this person last stood on the Ark's cell.
        self.aboard: frozenset[Kind] = frozenset()
        self._flock: tuple[Sighting, ...] = ()
        self._held: set[tuple[int, Gender | None]] | None = None  # its kinds, once asked for
        self._missing: tuple[object, frozenset[int]] = None, frozenset()
        self._populations = briefing.populations
        self._patience = patience
        self._overlooked_until: dict[int, int] = {}
        self.rebrief(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        self._flock_size = briefing.rules.flock_size
        self._chart, self._sight = briefing.chart, longest_chase(briefing.rules)

    def update(self, view: View) -> None:
        """Take note of the flock, and of what is aboard if the view shows that."""
        self._flock, self._held = view.flock, None
        if view.aboard is not None:
            self.aboard = view.aboard

    def needs(self, animal: Sighting) -> bool:
        """Whether it is neither aboard nor in the flock. From afar: whether it might be."""
        if animal.gender is None:
            species = animal.species
            return self._lacks(species, Gender.MALE) or self._lacks(species, Gender.FEMALE)
        return self._lacks(animal.species, animal.gender)

    def wanted(self, view: View) -> list[Sighting]:
        """The free animals in sight that are worth walking to.

        On terrain it leaves out one that is a long way round, since that would pass out of sight.
        """
        wanted = [
            animal
            for animal in view.animals
            if self.needs(animal) and self._overlooked_until.get(animal.species, 0) <= view.turn
        ]
        if self._chart:  # on a long way round, it would be lost from sight
            return [a for a in wanted if self._chart.is_near(view.position, a.cell, self._sight)]
        return wanted

    def missing_species(self) -> frozenset[int]:
        """Those that are not known to be saved. No other is ever `wanted`."""
        if self._missing[0] is not self.aboard:
            males = {species for species, gender in self.aboard if gender == Gender.MALE}
            saved = {species for species in males if (species, Gender.FEMALE) in self.aboard}
            self._missing = self.aboard, frozenset(range(len(self._populations))) - saved
        return self._missing[1]

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        """Keep needed animals, no two alike. If there are too many, keep the rarest."""
        if not encounter.here and len(encounter.flock) <= self._flock_size:
            return encounter.flock
        distinct = dict.fromkeys(encounter.flock + encounter.here)
        needed = [a for a in distinct if (a.species, a.gender) not in self.aboard]
        keep = sorted(needed, key=lambda a: self._populations[a.species])[: self._flock_size]
        taken = set(keep).difference(encounter.flock)
        for animal in encounter.here:
            if animal not in taken:
                self._overlooked_until[animal.species] = encounter.turn + self._patience
        return keep

    def _lacks(self, species: int, gender: Gender) -> bool:
        if (species, gender) in self.aboard:
            return False
        if self._held is None:
            self._held = {(animal.species, animal.gender) for animal in self._flock}
        return (species, gender) not in self._held
