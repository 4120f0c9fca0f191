"""A helper's private map of how fresh the ground is. A point (x, y) is the complex x + yj here."""

from math import ceil, dist, exp, tau

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategies.planner.scales import swath, team_cover, wandering
from noah_mesa.agents.strategies.wedge import Wedge

_MOST_SQUARES = 200  # along an edge
_BLURRED = 0.5  # the variance that `blur` adds, in squares²


class Ground:
    """Freshness is the chance that an animal in a square is one that this helper has not seen."""

    def __init__(self, briefing: Briefing, homing: Homing, wedge: Wedge) -> None:
        rules, settings = briefing.rules, briefing.settings
        squares = min(_MOST_SQUARES, ceil(2.4 * rules.map_size / swath(rules)))
        self.km = rules.map_size / squares  # the side of a square
        self.fresh = np.ones((squares, squares), np.float32)
        self._half_swath = swath(rules) / 2 / self.km

        others = settings.others_ground * exp(-settings.crowding * team_cover(briefing))
        busy_km = settings.traffic * swath(rules) / wedge.width
        #: The share of each square's animals that would be missed if this helper did not go now.
        self.stake: Array
        if briefing.chart and briefing.chart.is_complete:
            from noah_mesa.agents.strategies.planner import (
                territory,  # the plain need not wait for SciPy
            )

            self.stake = territory.stakes(briefing, homing.radius, squares, others, busy_km)
        else:
            middles, (x, y) = (np.arange(squares) + 0.5) * self.km, homing.home
            bearing, width = wedge.start + wedge.width / 2, min(wedge.width, tau)
            self.stake = _stakes(middles - x, middles - y, bearing, width, others, busy_km)

        self._corners: dict[int, Point] = {}  # where each walker's straight line began
        self._variance = wandering(rules) / self.km**2  # squares² a turn
        self._blurs, self._teleports = 0, teleports(rules)
        self._turn = 0  # of the last walk

    def take_over(self, before: "Ground") -> None:
        """Keep what was swept under other rules. With another sight, the squares are others."""
        middles = ((np.arange(len(self.fresh)) + 0.5) * self.km / before.km).astype(int)
        self.fresh[:] = before.fresh[np.ix_(middles, middles)]
        self._turn, self._blurs = before._turn, int(self._variance * before._turn / _BLURRED)
        self._corners = {} if before._teleports else before._corners

    def walk(self, view: View) -> None:
        """Mark the straight line from where it stood at the last call. So call it at corners."""
        self._mark(-1, view.position)
        self._turn = view.turn
        while self._variance * view.turn >= _BLURRED * (self._blurs + 1):
            self._blurs += 1
            blur(self.fresh)

    def follow_others(self, view: View) -> None:
        """A shared mind keeps one map."""
        for other in view.shared:
            if other.id not in self._corners or (
                dist(self._corners[other.id], other.position) >= self.km
            ):
                self._mark(other.id, other.position)

    def _mark(self, walker: int, end: Point) -> None:
        start, self._corners[walker] = self._corners.get(walker, end), end
        start = end if self._teleports else start
        mark_line(self.fresh, complex(*start) / self.km, complex(*end) / self.km, self._half_swath)


@loop
def _stakes(
    xs: Array, ys: Array, bearing: float, width: float, others: float, busy_km: float
) -> Array:
    """Other wedges are swept by their owners, and ground near the Ark by all who come and go."""
    stakes, middle, sides = (
        np.empty((len(xs), len(ys)), np.float32),
        np.exp(1j * bearing),
        np.cos(width / 2),
    )
    for i, x in enumerate(xs):
        for j, y in enumerate(ys):
            km = np.sqrt(x * x + y * y) + 1e-6
            is_own = x * middle.real + y * middle.imag + 1e-5 >= sides * km
            stakes[i, j] = (1 if is_own else others) * km / (km + busy_km)
    return stakes


@loop
def mark_line(fresh: Array, start: complex, end: complex, half_swath: float) -> None:
    """Lengths are in squares. One that the edge of the swath crosses stays partly fresh."""
    way, margin, size = end - start, half_swath + 1, len(fresh)
    left, right = min(start.real, end.real) - margin, max(start.real, end.real) + margin
    low, high = min(start.imag, end.imag) - margin, max(start.imag, end.imag) + margin
    for i in range(max(0, int(left)), min(size, int(right) + 1)):
        for j in range(max(0, int(low)), min(size, int(high) + 1)):
            middle = complex(i + 0.5, j + 0.5) - start
            along = min(max((middle / way).real, 0.0), 1.0) if way != 0 else 0.0
            aside = middle - along * way
            unswept = np.sqrt(aside.real**2 + aside.imag**2) - half_swath + 0.5
            fresh[i, j] = min(fresh[i, j], max(unswept, 0.0))


@loop
def blur(fresh: Array) -> None:
    """Animals wander back onto swept ground. Each square shares 1 : 2 : 1, along x and then y."""
    last = len(fresh) - 1
    before, sums = fresh[0].copy(), np.empty(last + 3, np.float32)
    for i in range(last + 1):
        row, after = fresh[i], fresh[min(i + 1, last)]
        for j in range(last + 1):
            sums[j + 1] = before[j] + row[j] + row[j] + after[j]
        for j in range(last + 1):
            before[j] = row[j]
        sums[0], sums[-1] = sums[1], sums[-2]
        for j in range(last + 1):
            row[j] = (sums[j] + sums[j + 1] + sums[j + 1] + sums[j + 2]) * np.float32(1 / 16)
