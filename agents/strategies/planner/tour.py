"""Scouting for a helper who teleports, and so can look at new ground in every turn."""

from itertools import count
from math import ceil, gcd

from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.planner.scales import glance
from noah_mesa.agents.strategies.wedge import GOLDEN

_TRIES = 100  # for a square that is not blocked


class Tour:
    """The map is cut into squares of one glance each, which the team deals out in one order."""

    def __init__(self, briefing: Briefing, homing: Homing) -> None:
        size, self._homing, self._rng = briefing.rules.map_size, homing, briefing.rng
        self._across = ceil(size / glance(briefing.rules) ** 0.5)
        self._km, squares = size / self._across, self._across**2
        # A stride that shares no factor with their number comes to each once in a round.
        self._stride = next(n for n in count(int(GOLDEN * squares)) if gcd(n, squares) == 1)
        self.place, self._helpers = briefing.id - 1, briefing.helpers

    def next_goal(self, view: View) -> Point:
        """Home is one move away, so it brings each find there at once, and reads the manifest."""
        if view.flock:
            return self._homing.home
        for _ in range(_TRIES):
            lap, place = divmod(self.place, self._across**2)
            self.place += self._helpers
            square = divmod(place * self._stride % self._across**2, self._across)
            # After the first round it looks from other spots, or it would always miss the corners.
            x, y = ((at + (self._rng.random() if lap else 0.5)) * self._km for at in square)
            if self._homing.km_needed((x, y)) <= self._homing.radius:
                break
        return x, y

    def is_done_with(self, view: View, goal: Point) -> bool:
        return True
