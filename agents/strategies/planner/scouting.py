"""Chooses the next straight leg, by trying some 150 trips of the form "go there, then go home".

A trip's merit is the fresh ground that the flock has room for, per km. So one sum sends an empty
helper out to fresh ground, and a full one home. A point (x, y) is the complex x + yj here.
"""

from cmath import phase
from functools import partial
from math import cos, inf, sin, sqrt, tau

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.planner.ground import Ground
from noah_mesa.agents.strategies.planner.room import kept
from noah_mesa.agents.strategies.planner.scales import swath
from noah_mesa.agents.strategies.planner.settings import PlannerSettings
from noah_mesa.agents.strategies.planner.worth import Worth
from noah_mesa.agents.strategies.wedge import Wedge

_ALL_ROUND, _HOMEWARD, _INTO_WEDGE = 12, 4, 8  # directions to try
_FAN = 0.4  # radians to either side of home
# Where the ground is sampled along a leg, most densely close by. Every fourth is a place to stop.
_ALONG = np.linspace(0, 1, 25)[1:] * np.linspace(0.15, 1, 25)[1:]
_SAMPLES_A_STOP, _SAMPLES_HOME = 4, 8
_TRIP = np.dtype(
    [("end", "c16"), ("leg", "f8"), ("fresh", "f8"), ("back", "f8"), ("fresh_back", "f8")]
)


class Scout:
    def __init__(
        self, briefing: Briefing, homing: Homing, wedge: Wedge, ground: Ground, worth: Worth
    ) -> None:
        self._rules, self._rng = briefing.rules, briefing.rng
        self._settings: PlannerSettings = briefing.settings
        self._homing, self._ground, self._worth = homing, ground, worth
        self._home = complex(*homing.home)
        self._heading = 0.0
        across = (np.arange(4 * _INTO_WEDGE) + 0.5) / (4 * _INTO_WEDGE)
        self._rim = np.array([complex(*wedge.point(a, wedge.rim(a))) for a in across.tolist()])

    def next_goal(self, view: View) -> Point:
        settings, size = self._settings, float(self._rules.map_size)
        here, budget = complex(*view.position), float(self._homing.safe_km(view))
        self._ground.walk(view)
        angles = _angles(here, self._home, self._heading, self._rim, self._rng.random())
        trips = self.trips(view, angles, budget)
        goal = _best(
            trips,
            self._worth.bands,
            self._worth.next_bands,
            (budget, inf) if view.raining else (inf, self._homing.radius / (1 + settings.reserve)),
            float(min(self._rules.speed, 1)),
            view.aboard is None,
            float(settings.slack),
            float(settings.reserve),
            self._weight_of_way_home(view, self._homing.km_home(view.position), budget),
            float(settings.way_home),
            settings.replan * size,
            settings.next_trip * size,
            float(settings.rain_pace if view.raining else settings.next_trip_pace),
        )
        self._heading = phase(goal - here)
        return goal.real, goal.imag

    def is_done_with(self, view: View, goal: Point) -> bool:
        return view.position == goal

    def trips(self, view: View, angles: Array, budget: float) -> Array:
        return self.straight_trips(view, self._ground.stake, angles, np.full(len(angles), budget))

    def straight_trips(self, view: View, stake: Array, angles: Array, limits: Array) -> Array:
        """Along each angle, for no more km than its limit."""
        settings, ground, size = self._settings, self._ground, float(self._rules.map_size)
        # To walk along a wall wastes half the view.
        inset = min(settings.wall_gap * swath(self._rules), size / 4)
        trips: Array = _trips(
            ground.fresh,
            stake,
            1 / ground.km,
            complex(*view.position),
            self._home,
            angles,
            inset,
            limits,
            settings.lookahead * size,
            float(settings.haste),
        )
        return trips

    def _weight_of_way_home(self, view: View, from_home: float, budget: float) -> float:
        """The way home counts for little while the flock has room and the weather is dry."""
        room = self._worth.room_for(from_home + 4 * swath(self._rules))
        weight = 0.05 + self._settings.homesickness * (1 - room)
        if view.raining:
            weight += self._settings.rain_homesickness * from_home / (budget or 1)
        return min(1.0, weight)


@loop
def _angles(here: complex, home: complex, heading: float, rim: Array, chance: float) -> Array:
    """Straight on, all round, toward home, and into the wedge, which might slip between those."""
    angles = [heading]
    for i in range(_ALL_ROUND):
        angles.append((i + chance) / _ALL_ROUND * tau)
    for i in range(_HOMEWARD):
        angles.append(phase(home - here) + _FAN * (2 * (i + chance) / _HOMEWARD - 1))
    for i in range(_INTO_WEDGE):
        far = rim[int((i + chance) / _INTO_WEDGE * len(rim)) % len(rim)]
        out = sqrt((i * 0.618 + chance * 97) % 1)
        angles.append(phase(home + (far - home) * out - here))
    return np.array(angles)


@loop
def _trips(
    ground: Array,
    stake: Array,
    scale: float,
    here: complex,
    home: complex,
    angles: Array,
    inset: float,
    limits: Array,
    lookahead: float,
    haste: float,
) -> Array:
    """A row for each trip. The first is the way straight home. `scale` is squares to a km."""
    trips, count = np.zeros(1 + len(angles) * len(_ALONG) // _SAMPLES_A_STOP, _TRIP), 1
    trips[0].end, trips[0].leg = home, abs(home - here)
    trips[0].fresh = _fresh_between(ground, stake, here * scale, home * scale) * trips[0].leg
    far_wall = len(ground) / scale - inset
    for ray, angle in enumerate(angles):
        step, longest = complex(cos(angle), sin(angle)), min(lookahead, limits[ray])
        for at, by in ((here.real, step.real), (here.imag, step.imag)):
            if by:
                longest = max(0.0, min(longest, ((far_wall if by > 0 else inset) - at) / by))
        fresh = km = 0.0
        for sample, along in enumerate(_ALONG):
            stretch, km = along * longest - km, along * longest
            end = here + step * km
            weight = stretch * (1 + haste * (1 - 2 * km / lookahead))
            fresh += _fresh_at(ground, stake, end * scale) * weight
            if (sample + 1) % _SAMPLES_A_STOP == 0:
                trip, count = trips[count], count + 1
                trip.end, trip.leg, trip.fresh = end, km, fresh
                trip.back = back = abs(home - end)
                trip.fresh_back = _fresh_between(ground, stake, end * scale, home * scale) * back
    return trips


@loop
def _best(
    trips: Array,
    bands: Array,
    next_bands: Array,
    limits: tuple[float, float],
    shortest: float,
    is_away: bool,
    slack: float,
    reserve: float,
    weight: float,
    way_home: float,
    replan: float,
    after: float,
    next_pace: float,
) -> complex:
    """The end of the best leg that is safe, or else home."""
    (budget, radius), straight = limits, trips[0]
    options, pace = [(straight.end, straight.leg, way_home * straight.fresh)], 0.0
    for trip in trips[1:]:
        # With no km to spare, the way home is a straight line, however stale.
        spare = reserve if trip.back < straight.leg - 0.8 * trip.leg else slack
        if (
            trip.leg >= shortest
            and trip.back <= radius
            and trip.leg + trip.back * (1 + spare) <= budget
        ):
            km, fresh = (
                trip.leg + weight * trip.back,
                trip.fresh + weight * way_home * trip.fresh_back,
            )
            options.append((trip.end, km, fresh))
            # What a km yields at best. A short leg should not set that pace by luck.
            pace = max(pace, kept(next_bands, fresh) / (km + replan))

    best, goal = -1.0, complex(straight.end)
    for end, km, fresh in options[0 if is_away else 1 :]:
        # Counting a stretch of the next trip gives a helper a reason to finish this one.
        merit = (kept(bands, fresh) + next_pace * pace * after) / (km + after)
        if merit > best:
            best, goal = merit, end
    return goal


@partial(loop, inline="always")
def _fresh_between(fresh: Array, stake: Array, start: complex, end: complex) -> float:
    """The mean along a line."""
    total = 0.0
    for sample in range(_SAMPLES_HOME):
        total += _fresh_at(fresh, stake, start + (end - start) * ((sample + 0.5) / _SAMPLES_HOME))
    return total / _SAMPLES_HOME


@partial(loop, inline="always")
def _fresh_at(fresh: Array, stake: Array, point: complex) -> float:
    """The point is in squares. One that rounding has put off the map counts as on its edge."""
    last = len(fresh) - 1
    i, j = min(max(int(point.real), 0), last), min(max(int(point.imag), 0), last)
    return float(fresh[i, j] * stake[i, j])
