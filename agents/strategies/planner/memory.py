"""The animals that a helper has left behind, so that it does not walk up to them again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import dist, sqrt

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.observation import Briefing, Encounter, Gender, Sighting
from noah_mesa.agents.strategies.planner.scales import wandering

# An animal seen within this many km, plus so many standard deviations of its wandering, is
# taken for the one that was left there.
_NEAR, _DEVIATIONS = 1.2, 2.6


class Memory(Briefed):
    def __init__(self, briefing: Briefing) -> None:
        self._left: defaultdict[int, list[tuple[int, Sighting]]] = defaultdict(list)
        self.rebrief(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        self._turns = briefing.settings.memory * briefing.rules.rain_warning
        self._variance = wandering(briefing.rules)

    def note(self, encounter: Encounter, keep: Sequence[Sighting]) -> None:
        """Remember all that is not kept, in place of what was known of these animals."""
        turn = encounter.turn
        for met in dict.fromkeys(encounter.here):
            self._left[met.species] = [
                (then, left)
                for then, left in self._left[met.species]
                if turn - then < self._turns
                and not (left.gender == met.gender and self._may_be(met, left, turn - then))
            ]
        for animal in Counter(encounter.flock + encounter.here) - Counter(keep):
            self._left[animal.species].append((turn, animal))

    def gender_of(self, animal: Sighting, turn: int) -> Gender | None:
        """Its gender, if it seems to be one that was left behind."""
        for then, left in reversed(self._left.get(animal.species, ())):
            if turn - then < self._turns and self._may_be(animal, left, turn - then):
                return left.gender
        return None

    def _may_be(self, animal: Sighting, left: Sighting, turns: int) -> bool:
        return dist(animal.cell, left.cell) < _NEAR + _DEVIATIONS * sqrt(self._variance * turns)
