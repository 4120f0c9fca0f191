"""Chooses the next straight leg, by trying some 150 trips of the form "go there, then go home".

A trip's merit is the fresh ground that the flock has room for, per km. So one sum sends an empty
helper out to fresh ground, and a full one home. A point (x, y) is the complex x + yj here.
"""

from cmath import phase
from math import sqrt, tau

import numpy as np

from agents.geometry import Point
from agents.observation import Briefing, View
from agents.strategies.homing import Homing
from agents.strategies.planner.ground import Ground
from agents.strategies.planner.scales import swath
from agents.strategies.planner.settings import PlannerSettings
from agents.strategies.planner.worth import Array, Worth
from agents.strategies.wedge import Wedge

_ALL_ROUND, _HOMEWARD, _INTO_WEDGE = 12, 4, 8  # directions to try
_FAN = 0.4  # radians to either side of home
# Where the ground is sampled along a leg, most densely close by. Every fourth is a place to stop.
_ALONG = np.linspace(0, 1, 25)[1:] * np.linspace(0.15, 1, 25)[1:]
_STOPS = slice(3, None, 4)
_ALONG_HOME = (np.arange(8) + 0.5) / 8


class Scout:
    def __init__(
        self, briefing: Briefing, homing: Homing, wedge: Wedge, ground: Ground, worth: Worth
    ) -> None:
        self._rules, self._rng = briefing.rules, briefing.rng
        self._settings: PlannerSettings = briefing.settings
        self._homing, self._wedge, self._ground, self._worth = homing, wedge, ground, worth
        self._home = complex(*homing.home)
        self._heading = 0.0

    def next_goal(self, view: View) -> Point:
        settings, here = self._settings, complex(*view.position)
        budget = self._homing.safe_km(view)
        ends, legs, fresh = self._legs(here, budget)
        to_home, from_home = abs(ends - self._home), abs(here - self._home)
        if view.raining:
            # With no km to spare, the way home is a straight line, however stale.
            homeward = to_home < from_home - 0.8 * legs
            safe = legs + to_home * np.where(homeward, 1, 1 + settings.slack) <= budget
        else:
            safe = to_home <= self._homing.radius
        safe &= legs >= min(self._rules.speed, 1)
        if not safe.any():
            return self._homing.home
        ends, legs, fresh, to_home = ends[safe], legs[safe], fresh[safe], to_home[safe]

        # The way home counts for little while the flock has room and the weather is dry.
        weight = self._weight_of_way_home(view, from_home, budget)
        fresh = fresh + weight * self._fresh_to_home(ends)
        lengths = legs + weight * to_home
        # What a km yields at best. A short leg should not set that pace by luck.
        pace = (fresh / (lengths + settings.replan * self._rules.map_size)).max()
        if view.aboard is None:
            ends, lengths = np.append(ends, self._home), np.append(lengths, from_home)
            fresh = np.append(fresh, self._fresh_to_home(np.array([here])))

        # Counting a stretch of the next trip gives a helper a reason to finish this one.
        after = settings.next_trip * self._rules.map_size
        pace *= settings.rain_pace if view.raining else settings.next_trip_pace
        goal = ends[((self._worth.kept(fresh) + pace * after) / (lengths + after)).argmax()]
        self._heading = phase(goal - here)
        return float(goal.real), float(goal.imag)

    def _legs(self, here: complex, budget: float) -> tuple[Array, Array, Array]:
        """The end, the length and the km of fresh ground of each leg to try."""
        size, directions = self._rules.map_size, np.exp(1j * np.array(self._angles(here)))
        lookahead = self._settings.lookahead * size
        inset = min(swath(self._rules), size) / 4  # to walk along a wall wastes half the view
        with np.errstate(divide="ignore", invalid="ignore"):
            to_wall = [
                (np.where(step > 0, size - inset - at, at - inset)) / abs(step)
                for at, step in ((here.real, directions.real), (here.imag, directions.imag))
            ]
        km = np.fmin(*to_wall).clip(0, min(lookahead, budget))[:, None] * _ALONG
        points = here + directions[:, None] * km
        haste = 1 + self._settings.haste * (1 - 2 * km / lookahead)
        fresh = (self._ground.worth_at(points) * np.diff(km, prepend=0) * haste).cumsum(axis=1)
        return points[:, _STOPS], km[:, _STOPS], fresh[:, _STOPS]

    def _angles(self, here: complex) -> list[float]:
        chance, homeward = self._rng.random, phase(self._home - here)
        angles = [self._heading]
        angles += [(i + chance()) / _ALL_ROUND * tau for i in range(_ALL_ROUND)]
        angles += [homeward + _FAN * (2 * (i + chance()) / _HOMEWARD - 1) for i in range(_HOMEWARD)]
        for i in range(_INTO_WEDGE):  # a narrow wedge would slip between the others
            across = (i + chance()) / _INTO_WEDGE
            point = self._wedge.point(across, self._wedge.rim(across) * sqrt(chance()))
            angles.append(phase(complex(*point) - here))
        return angles

    def _weight_of_way_home(self, view: View, from_home: float, budget: float) -> float:
        km = from_home + 4 * swath(self._rules)
        weight = 0.05 + self._settings.homesickness * (1 - float(self._worth.kept(km)) / km)
        if view.raining:
            weight += self._settings.rain_homesickness * from_home / budget
        return min(1.0, weight)

    def _fresh_to_home(self, starts: Array) -> Array:
        ways = self._home - starts
        samples = self._ground.worth_at(starts[:, None] + ways[:, None] * _ALONG_HOME)
        fresh: Array = self._settings.way_home * samples.mean(axis=1) * abs(ways)
        return fresh
