"""Mows a wedge in arcs, from the rim inward. The way home then always crosses fresh ground."""

from collections import deque
from itertools import islice
from math import dist

import numpy as np
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.planner.scales import swath
from noah_mesa.agents.strategies.planner.settings import PlannerSettings
from noah_mesa.agents.strategies.wedge import Wedge

_ACROSS = (np.arange(200) + 0.5) / 200
_NEAR = 0.5  # km from a waypoint at which it counts as reached
_MOST_SHOWN = 8


class Lanes:
    def __init__(self, briefing: Briefing, homing: Homing, wedge: Wedge) -> None:
        self._settings: PlannerSettings = briefing.settings
        self._rules, self._homing, self._wedge = briefing.rules, homing, wedge
        self._swath = swath(briefing.rules)
        # From the very rim the way home would have no km to spare, for chases or fresh ground.
        self._radius = homing.radius / (1 + self._settings.reserve)
        self._rims = np.array([self._rim(across) for across in _ACROSS.tolist()])
        self.length = float(self._rims.max())
        # Nearer to the Ark than this, the wedge is so narrow that walking through sweeps it.
        self._tip = self._swath * max(1, self._settings.shortest_lane / wedge.width)
        self._waypoints: deque[Point] = deque()
        self._front = 0.0  # the radius of the next lane
        self._passes = 0

    def take_over(self, before: "Lanes") -> None:
        """Go on inward from the same lane, as far as that is still in range."""
        home, radius = self._homing.home, self._homing.radius
        self._waypoints.extend(one for one in before._waypoints if dist(one, home) <= radius)
        self._front, self._passes = min(before._front, self.length), before._passes

    def goal(self, view: View, km_left: float) -> Point | None:
        """The next waypoint, or None if there is none that the helper can reach and get home."""
        while self._waypoints or self._lay_more(view, km_left):
            if self._is_worth_walking_to(view, self._waypoints[0]):
                return self._waypoints[0]
            self._waypoints.popleft()
            if not self._waypoints and self._front < self._tip:
                break  # one pass a turn at most, in case none of it is in reach
        return None

    def turn_to_pass(self, view: View, waypoint: Point) -> float:
        """The first turn in which it may be near enough to go on to the next."""
        return view.turn + (dist(view.position, waypoint) - _NEAR) / self._rules.speed - 1e-6

    def are_done(self, view: View) -> bool:
        """Whether `goal` will have no more to give."""
        is_swept = not self._waypoints and self._front < self._tip
        return is_swept and (view.raining or self.length <= self._tip)

    def ahead(self) -> list[Point]:
        return list(islice(self._waypoints, _MOST_SHOWN))

    def _rim(self, across: float) -> float:
        return min(self._wedge.rim(across), self._radius)

    def _is_worth_walking_to(self, view: View, point: Point) -> bool:
        there = dist(view.position, point)
        if not view.raining:
            return there > _NEAR
        way_home = dist(point, self._homing.home) * (1 + self._settings.slack)
        return there > _NEAR and there + way_home <= self._homing.safe_km(view)

    def _lay_more(self, view: View, km_left: float) -> bool:
        if self._front < self._tip and self.length > self._tip and not view.raining:
            self._lay_way_out()
        while not self._waypoints and self._front >= self._tip:
            self._lay_lane(view.position)
            self._front -= self._gap(view, km_left)
        return bool(self._waypoints)

    def _lay_way_out(self) -> None:
        """Out along one side and then across, so that a way back is left even if the rain comes."""
        self._passes += 1
        self._front = self.length - self._swath / 2
        side = 0.25 if self._passes % 2 else 0.75
        self._lay(side, 0.78 * self._rim(side))
        self._lay(1 - side, self._rim(1 - side) - self._swath / 2)

    def _lay_lane(self, position: Point) -> None:
        width = self._front * self._wedge.width
        inset = min(0.49, self._settings.lane_inset * self._swath / width)
        lane = _ACROSS[(self._rims >= self._front) & (abs(_ACROSS - 0.5) <= 0.5 - inset)].tolist()
        if lane:
            first, last = (self._wedge.point(across, self._front) for across in (lane[0], lane[-1]))
            if dist(position, last) < dist(position, first):
                lane.reverse()
            stride = max(1, int(2 * self._swath / width * len(_ACROSS)))
            for across in [*lane[:-1:stride], lane[-1]]:
                self._lay(across, self._front)

    def _lay(self, across: float, km: float) -> None:
        low = min(self._settings.wall_gap * self._swath, self._rules.map_size / 4)
        x, y = (
            min(max(at, low), self._rules.map_size - low) for at in self._wedge.point(across, km)
        )
        if dist((x, y), self._homing.home) <= self._homing.radius:
            self._waypoints.append((x, y))

    def _gap(self, view: View, km_left: float) -> float:
        """Lanes spread out where there is no time to sweep all that is left."""
        area = float((np.minimum(self._rims, self._front) ** 2).mean()) * self._wedge.width / 2
        if view.raining:
            just_in_time = area / max(1, self._homing.safe_km(view) - self._tip / 2)
            just_in_time *= self._settings.rain_spread
        else:
            just_in_time = area / km_left * self._settings.lane_spread
        return max(self._settings.lane_gap * self._swath, just_in_time)
