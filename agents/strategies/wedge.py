"""Divides the ground around the Ark among the team, with no word spoken."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import cos, inf, sin, tau

from noah_mesa.agents.geometry import Point, steps_to_wall
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.strategies.homing import Homing

# Stepping round by this share of a whole never repeats, and always lands in a widest gap.
GOLDEN = (5**0.5 - 1) / 2
_RAYS = 3600


class Wedge:
    """One helper's slice. All have the same area in safe reach, even for an Ark in a corner."""

    def __init__(self, briefing: Briefing, homing: Homing, within: float = inf) -> None:
        """If the team will stay `within` so many km of the Ark, the areas are equal there."""
        self._ground = homing.home, homing.radius, briefing.rules.map_size
        angles, areas = _survey(homing.home, min(homing.radius, within), briefing.rules.map_size)
        first, last = (
            angles[bisect(areas, areas[-1] * person / briefing.helpers) - 1]
            for person in (briefing.id - 1, briefing.id)
        )
        self.start, self.width = first, max(last - first, tau / _RAYS)  # radians

    def rim(self, across: float) -> float:
        """How far the wedge reaches. `across` goes from 0 at one side to 1 at the other."""
        return _reach(self.start + across * self.width, *self._ground)

    def point(self, across: float, km: float) -> Point:
        (x, y), angle = self._ground[0], self.start + across * self.width
        return x + km * cos(angle), y + km * sin(angle)


def _reach(angle: float, home: Point, radius: float, map_size: int) -> float:
    return min(radius, steps_to_wall(home, (cos(angle), sin(angle)), map_size))


@lru_cache(maxsize=4)
def _survey(home: Point, radius: float, size: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A full circle of angles, and the area swept up to each. The same for the whole team."""
    step = tau / _RAYS
    reach = [_reach((ray + 0.5) * step, home, radius, size) for ray in range(_RAYS)]
    first = reach.index(min(reach))  # so that no wedge is cut in two by the nearest wall
    areas = accumulate((km**2 * step / 2 for km in reach[first:] + reach[:first]), initial=0.0)
    return tuple((first + ray) * step for ray in range(_RAYS + 1)), tuple(areas)
