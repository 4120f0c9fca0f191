"""`sectors`: chase as `greedy` does, but divide the map among the team and sweep it."""

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import cos, sin, tau

from agents.checks import parameter
from agents.geometry import Point, steps_to_wall
from agents.observation import Briefing, View
from agents.strategies.greedy import Greedy

# Stepping round by this share of a whole never repeats, and always lands in a widest gap.
GOLDEN = (5**0.5 - 1) / 2
RAYS = 3600


class Sectors(Greedy):
    """Each helper owns a wedge around the Ark, and zigzags out and in across it."""

    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        inner: float = parameter(0.3, 0, 0.9, "where a sweep turns out again: 0 Ark, 1 rim")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.legs = 0

    def next_goal(self, view: View) -> Point:
        self.legs += 1
        across = self.legs * GOLDEN % 1  # from one side of its own wedge to the other
        x, y = self.rim_point((self.briefing.id - 1 + across) / self.briefing.helpers % 1)
        out = 1 if self.legs % 2 else self.briefing.settings.inner
        home_x, home_y = self.homing.home
        return home_x + (x - home_x) * out, home_y + (y - home_y) * out

    def rim_point(self, share: float) -> Point:
        """Where the rim is after turning through this share of the ground in safe reach.

        By area and not by angle, so that the wedges are fair even for an Ark in a corner.
        """
        rim, areas = survey(self.homing.home, self.homing.radius, self.briefing.rules.map_size)
        return rim[min(bisect(areas, share * areas[-1]), RAYS - 1)]


@lru_cache(maxsize=4)
def survey(home: Point, radius: float, size: int) -> tuple[tuple[Point, ...], tuple[float, ...]]:
    """The end of each ray from home, and the area swept up to it. The same for the whole team."""
    rim, areas = [], []
    for ray in range(RAYS):
        dx, dy = cos(tau * ray / RAYS), sin(tau * ray / RAYS)
        length = 0.995 * min(radius, steps_to_wall(home, (dx, dy), size))  # just short of the rim
        rim.append((home[0] + dx * length, home[1] + dy * length))
        areas.append(length**2 * tau / RAYS / 2)
    return tuple(rim), tuple(accumulate(areas))
