"""Scouting on terrain. A straight leg ends at an obstacle, and some trips go round one."""

from math import cos, inf, sin

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Point, cell_of, centre
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.planner.ground import Ground
from noah_mesa.agents.strategies.planner.habitats import Habitats
from noah_mesa.agents.strategies.planner.scales import swath
from noah_mesa.agents.strategies.planner.scouting import Scout
from noah_mesa.agents.strategies.planner.worth import Worth
from noah_mesa.agents.strategies.wedge import Wedge
from noah_mesa.agents.terrain.paths import length_of

_SPOTS = 96  # that are tried for a far goal
_STALE = 0.6  # of the freshness of the far goal: below this, straight legs have a rival


class Pathfinder(Scout):
    def __init__(
        self, briefing: Briefing, homing: Homing, wedge: Wedge, ground: Ground, worth: Worth
    ) -> None:
        super().__init__(briefing, homing, wedge, ground, worth)
        assert briefing.chart
        self._chart, has_habitats = briefing.chart, getattr(briefing.rules, "habitats", False)
        self.habitats = Habitats(briefing, len(ground.fresh)) if has_habitats else None
        self._far_goal: Point | None = None
        self._edition = 0

    def next_goal(self, view: View) -> Point:
        goal = super().next_goal(view)
        self._far_goal = goal if goal == self._far_goal else None
        return goal

    def is_done_with(self, view: View, goal: Point) -> bool:
        """On an unknown map, also when the leg proves to be blocked."""
        chart, edition, self._edition = self._chart, self._edition, self._chart.edition
        if edition != chart.edition and goal != self._homing.home:
            if goal != self._far_goal:
                return not chart.is_clear(view.position, goal)
            return chart.reachable(goal) != goal
        return view.position == goal

    def trips(self, view: View, angles: Array, budget: float) -> Array:
        stake, chart, here = self._ground.stake, self._chart, view.position
        if self.habitats:
            worths = self._worth.per_km_by_species()
            stake = stake * self.habitats.richness(worths, self._ground.fresh)
        longest = min(budget, self._settings.lookahead * self._rules.map_size)
        gap = self._settings.wall_gap * swath(self._rules)
        limits = _clear_for(chart.terrain.open, here, angles, longest, gap)
        trips = self.straight_trips(view, stake, angles, limits)
        _go_round(trips, chart.way_home.table, self._rules.speed, self._homing.km_home(here))
        far = self._far_trip(view, stake, trips, budget) if self._settings.far_ground else None
        trips = trips if far is None else np.append(trips, np.array([far], trips.dtype))
        if chart.forecast:
            _drop_unsafe(trips, chart.escape.table, self._rules.speed, budget, view.raining)
        return trips

    def _far_trip(self, view: View, stake: Array, trips: Array, budget: float) -> object:
        """To fresh ground that is out of sight, if the straight legs find little."""
        ground, chart, here = self._ground, self._chart, view.position
        onward = self._settings.lookahead * self._rules.map_size
        radius = self._homing.radius / (1 + self._settings.reserve)
        x, y, freshness = _far_spot(
            ground.fresh,
            stake,
            chart.terrain.open,
            chart.way_home.table,
            self._rules.speed,
            (here, self._homing.home, self._far_goal or here),
            (budget if view.raining else inf, radius, onward),
            self._rng.random(),
        )
        if trips["fresh"][1:].max() >= _STALE * freshness * onward / 2:
            return None
        cells = chart.quick_path(cell_of(here), (x, y))
        if not len(cells):
            chart.rule_out_unreachable()
            return None
        self._far_goal = goal = centre((x, y))
        leg, back, squares = length_of(cells), self._homing.km_home(goal), (cells / ground.km).T
        along = (ground.fresh[*squares.astype(int)] * stake[*squares.astype(int)]).mean() * leg
        if view.raining:
            onward = min(onward, max(0, budget - leg - back))
        beyond = self._settings.far_ground * onward * freshness
        return complex(*goal), leg, along + beyond, back, 0.0


@loop
def _clear_for(ground: Array, here: Point, angles: Array, longest: float, gap: float) -> Array:
    """How far one can walk along each angle, keeping a gap from what is in the way."""
    limits, size = np.empty(len(angles)), len(ground)
    for ray, angle in enumerate(angles):
        (x, y), dx, dy, km = here, cos(angle), sin(angle), 0
        while km < longest + gap:  # a corner that this misses is left to the search unit
            x, y = x + dx, y + dy
            if not (0 <= x < size and 0 <= y < size and ground[np.uint64(x), np.uint64(y)]):
                break
            km += 1
        limits[ray] = min(longest, max(km - gap, km / 2))
    return limits


@loop
def _go_round(trips: Array, moves: Array, speed: float, from_here: float) -> None:
    """Give each its real way home. From unseen ground that is as roundabout as from here."""
    detour, trips[0].leg, last = from_here - trips[0].leg, from_here, len(moves) - 1
    for trip in trips[1:]:
        x, y = min(max(int(trip.end.real), 0), last), min(max(int(trip.end.imag), 0), last)
        trip.back = moves[x, y] * speed if moves[x, y] < np.inf else trip.back + detour


@loop
def _drop_unsafe(trips: Array, moves: Array, speed: float, budget: float, is_raining: bool) -> None:
    """Those from whose end the rising water would leave no way home."""
    last = len(moves) - 1
    for trip in trips[1:]:
        x, y = min(max(int(trip.end.real), 0), last), min(max(int(trip.end.imag), 0), last)
        if budget - trip.leg * is_raining < moves[x, y] * speed < np.inf:
            trip.back = np.inf


@loop
def _far_spot(
    fresh: Array,
    stake: Array,
    ground: Array,
    moves: Array,
    speed: float,
    points: tuple[Point, Point, Point],
    limits: tuple[float, float, float],
    chance: float,
) -> tuple[int, int, float]:
    """The cell that seems to pay best, and the freshness round it. The last one is tried first."""
    (here, home, last_goal), (budget, radius, onward) = points, limits
    size, squares, from_here = len(ground), len(fresh), moves[int(here[0]), int(here[1])] * speed
    best, found = 0.0, (int(here[0]), int(here[1]), 0.0)
    for spot in range(_SPOTS):
        # These two steps scatter points evenly over a square.
        x = int((chance + spot * 0.7548777) % 1 * size) if spot else int(last_goal[0])
        y = int((chance * 97 + spot * 0.5698403) % 1 * size) if spot else int(last_goal[1])
        back, least = moves[x, y] * speed, np.hypot(x - here[0], y - here[1])
        if back == np.inf:
            back = np.hypot(x - home[0], y - home[1])
        least = max(least, abs(back - from_here))
        if not ground[x, y] or back > radius or least + back > budget or least < 2:
            continue
        i, j, reach, total = x * squares // size, y * squares // size, max(1, squares // 40), 0.0
        for a, b in ((i, j), (i - reach, j), (i + reach, j), (i, j - reach), (i, j + reach)):
            if 0 <= a < squares and 0 <= b < squares:
                total += fresh[a, b] * stake[a, b] / 5
        merit = total / (least + onward) * (1 if spot else 1.5) * (stake[i, j] > 0)
        if merit > best:
            best, found = merit, (x, y, total)
    return found
