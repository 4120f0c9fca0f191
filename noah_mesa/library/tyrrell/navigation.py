"""Where the animal thinks it is, and its map of remembered places. Both go from the den.

Two estimates of one position are joined by weighting each with the other's variance.
"""

from math import hypot, sqrt
from random import Random

from .actions import Offset
from .mind import PLACES, Kind, Memory, Sighting
from .parameters import Parameters
from .sky import STEPS_A_DAY

#: Memories age in batches, as ageing each in every step would take most of the model's time.
_AGEING_STEPS = 20


class Navigation:
    def __init__(self, parameters: Parameters, random: Random, den: Offset) -> None:
        self.parameters, self.random, self.den = parameters, random, den
        self.x = self.y = self.variance = 0.0
        #: By the true cell, since it recognises a place that it sees again. A mind never gets that.
        self.memories: dict[tuple[Offset, Kind], Memory] = {}

    def reckon(self, dx: int, dy: int) -> None:
        """It has moved to a neighbouring cell."""
        drift = self.parameters.drift
        self.x += self.random.gauss(dx, drift)
        self.y += self.random.gauss(dy, drift)
        self.variance += drift**2

    def update(self, at: Offset, sightings: list[Sighting], step: int) -> None:
        """With what it sees from the true cell `at`."""
        places = {((at[0] + s.dx, at[1] + s.dy), s.kind): s for s in sightings if s.kind in PLACES}
        if (den := places.get((self.den, Kind.DEN))) is not None:
            self.x, self.y, self.variance = -den.dx, -den.dy, 0
        for key, seen in places.items():
            if seen.kind is Kind.LANDMARK and key in self.memories:
                self.take_bearings(seen, self.memories[key])
        for key, seen in places.items():
            if seen.kind is not Kind.DEN:  # which is where all positions start from
                self.remember(key, seen, step)
        for kind in PLACES:  # it stands here, and sees that it was wrong
            if (at, kind) not in places:
                self.memories.pop((at, kind), None)
        if step % _AGEING_STEPS == 0:
            self.age(step)
        while len(self.memories) > self.parameters.memory_size:
            strengths = {key: self.strength(one, step) for key, one in self.memories.items()}
            excess = len(strengths) - self.parameters.memory_size
            for key in sorted(strengths, key=strengths.__getitem__)[:excess]:
                del self.memories[key]

    def take_bearings(self, landmark: Sighting, memory: Memory) -> None:
        """From a landmark whose position it is surer of than its own."""
        if memory.variance < self.variance:
            weight = self.variance / (self.variance + memory.variance)
            self.x += weight * (memory.x - landmark.dx - self.x)
            self.y += weight * (memory.y - landmark.dy - self.y)
            self.variance *= 1 - weight

    def remember(self, key: tuple[Offset, Kind], seen: Sighting, step: int) -> None:
        x, y, old = self.x + seen.dx, self.y + seen.dy, self.memories.get(key)
        if old is None:
            self.memories[key] = Memory(seen.kind, x, y, self.variance, seen.value, 1, step)
        elif step - old.last_visit >= self.parameters.visit_gap:
            weight = old.variance / (old.variance + self.variance) if old.variance else 0
            x, y = old.x + weight * (x - old.x), old.y + weight * (y - old.y)
            variance = (1 - weight) * old.variance
            self.memories[key] = Memory(seen.kind, x, y, variance, seen.value, old.visits + 1, step)

    def age(self, step: int) -> None:
        """Each memory blurs, and one that has grown too faint is lost."""
        blur, gauss = self.parameters.blur * sqrt(_AGEING_STEPS / STEPS_A_DAY), self.random.gauss
        self.memories = {
            key: m._replace(x=gauss(m.x, blur), y=gauss(m.y, blur), variance=m.variance + blur**2)
            for key, m in self.memories.items()
            if self.strength(m, step) >= self.parameters.faintest
        }

    def strength(self, memory: Memory, step: int) -> float:
        """From 0 to 1. It grows with the place's worth and with visits, and fades with time."""
        half_lives = (step - memory.last_visit) / STEPS_A_DAY / self.parameters.memory_days
        return float(memory.value * memory.visits / (memory.visits + 1) * 0.5**half_lives)

    def distance_to(self, kinds: tuple[Kind, ...]) -> float:
        """To the nearest such place that it remembers, or else to the den."""
        x, y = self.x, self.y
        known = [hypot(m.x - x, m.y - y) for m in self.memories.values() if m.kind in kinds]
        return min([hypot(x, y), *known])
