"""`sectors`: chase as `greedy` does, but divide the map among the team and sweep it."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate, count
from math import cos, sin, tau

from agents.geometry import Point, steps_to_wall
from agents.observation import Briefing, View
from agents.strategies.greedy import Greedy

# Stepping round by this share of a whole never repeats, and always lands in the widest gap.
GOLDEN = (5**0.5 - 1) / 2
RAYS = 3600


class Sectors(Greedy):
    """Each helper owns a wedge around the Ark. All the wedges have the same area."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.legs = 0

    def next_goal(self, view: View) -> Point:
        rim, areas = survey(self.homing.home, self.homing.radius, self.briefing.rules.map_size)
        self.legs += 1
        across = self.legs * GOLDEN % 1
        share = (self.briefing.id - 1 + across) / self.briefing.helpers % 1
        (x0, y0), (x1, y1) = self.homing.home, rim[min(bisect(areas, share * areas[-1]), RAYS - 1)]
        import os
        out = float(os.environ.get("OUT", 1)) if self.legs % 2 else float(os.environ.get("IN", 0.3))
        return x0 + (x1 - x0) * out, y0 + (y1 - y0) * out


@lru_cache(maxsize=4)
def survey(home: Point, radius: float, map_size: int) -> tuple[tuple[Point, ...], tuple[float, ...]]:
    rim, areas = [], []
    for ray in range(RAYS):
        dx, dy = cos(tau * ray / RAYS), sin(tau * ray / RAYS)
        length = min(radius, steps_to_wall(home, (dx, dy), map_size)) * 0.995
        rim.append((home[0] + dx * length, home[1] + dy * length))
        areas.append(length**2)
    return tuple(rim), tuple(accumulate(areas))
