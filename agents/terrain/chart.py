"""What a person knows of the terrain. Here that is the whole map; see also `own_chart`."""

from collections.abc import Callable
from math import ceil, dist, inf

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.terrain.astar import astar
from noah_mesa.agents.terrain.forecast import Forecast
from noah_mesa.agents.terrain.lines import is_clear
from noah_mesa.agents.terrain.paths import METHODS, length_of
from noah_mesa.agents.terrain.terrain import HABITATS, Terrain, read_only
from noah_mesa.agents.terrain.way_home import WayHome

UNSEEN = len(HABITATS)  # in place of a habitat
_FAR = 1e100  # km, but less than no way at all


class Chart:
    """The map as one person knows it. On terrain, a strategy has it as `briefing.chart`."""

    is_complete = True
    #: It goes up whenever a cell that may have been open proves blocked.
    edition = 0
    #: With blocking and a shared mind: by cell, who has reserved it, until when, and how firmly.
    reservations: dict[Cell, tuple[int, int, int]] | None = None
    #: With rising water. Ground that is about to go under or be cut off then counts as blocked.
    forecast: Forecast | None = None

    def __init__(self, terrain: Terrain, habitats: Array, ark: Cell, speed: float) -> None:
        #: For `find_path`. A cell that has not been seen is open in it.
        self.terrain = terrain
        #: The same before any water rises.
        self.land = terrain
        self.way_home = WayHome(terrain.open, ark, speed)
        #: The way home that keeps ahead of any rising water.
        self.escape = self.way_home
        self._habitats = habitats
        self._ways: dict[object, WayHome] = {}  # the latest two, which all copies share

    @property
    def habitats(self) -> Array:
        """For each cell, the number of its habitat, or UNSEEN."""
        return read_only(self._habitats)

    def is_open(self, cell: Cell) -> bool | None:
        """Whether one can stand there, or None if it has not been seen."""
        return self.terrain.is_open(cell)

    def habitat(self, cell: Cell) -> str | None:
        """Such as "forest", or None if the cell is blocked or has not been seen."""
        return HABITATS[self._habitats[cell]] if self.is_open(cell) else None

    def km_home(self, point: Point) -> float:
        """The km of walking from there to the Ark before any water rises, or inf if unknown."""
        (x, y), size = cell_of(point), len(self._habitats)
        return self.way_home.km_from((x, y)) if 0 <= x < size and 0 <= y < size else inf

    def km_home_hoped(self, point: Point) -> float:
        """As `km_home`, but the straight line from a cell that may yet prove to have a way."""
        return self.km_home(point)

    def km_needed(self, point: Point) -> float:
        """As `km_home_hoped`, but the km for which there must be time, to escape the water too."""
        if not self.forecast:
            return self.km_home_hoped(point)
        if not self._holds(point):
            return inf
        km = self.escape.km_from(cell_of(point))
        return km if km < inf else self.km_home_hoped(point)

    def route_home(self, position: Point) -> list[Point]:
        """The points to head for: by the shortest way, unless the water could get there first."""
        shortest = self.way_home.route(position)
        if not self.forecast:
            return shortest
        return self.escape.route_within(position, self.forecast.most_moves, shortest)

    def km_between(self, start: Point, end: Point) -> float:
        """The km of walking, if all that has not been seen is open, or else inf."""
        if self.is_clear(start, end):
            return dist(start, end)
        if not (self._holds(start) and self._holds(end)):
            return inf
        cells = self.quick_path(cell_of(start), cell_of(end))
        return length_of(cells) if len(cells) else inf

    def quick_path(self, start: Cell, goal: Cell) -> Array:
        """The cells of a nearly shortest path between two open cells, or none."""
        if not self.terrain.is_open(start):  # the water is coming
            return np.empty((0, 2), np.int64)
        return METHODS["refine"](self.terrain, start, goal)[0]

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether no cell that is known to be blocked lies on the straight line between them."""
        ends = (float(start[0]), float(start[1])), (float(end[0]), float(end[1]))
        return self._holds(start) and self._holds(end) and is_clear(self.terrain.open, *ends)

    def is_near(self, position: Point, cell: Cell, sight: float) -> bool:
        """Whether the way to a cell is straight, or so short that the cell stays in sight."""
        if sight == inf:  # for one who teleports
            return self.km_needed(centre(cell)) < inf
        if self.is_clear(position, centre(cell)):
            return True
        if not (self._holds(position) and self.terrain.is_open(cell)):
            return False
        km = sight + 1
        (x, y), reach = cell_of(position), ceil(km)
        if max(abs(cell[0] - x), abs(cell[1] - y)) > reach:
            return False
        box = (max(0, x - reach), max(0, y - reach)), (x + reach + 1, y + reach + 1)
        cells, _ = astar(self.terrain.open, (x, y), (int(cell[0]), int(cell[1])), *box, 1.0)
        return len(cells) > 0 and length_of(cells) <= km

    def reachable(self, point: Point, km: float = inf) -> Point:
        """The point itself if one may get there, or else the centre of the nearest such cell.

        With `km`, only cells within that walk of the Ark will do.
        """
        km = min(km, _FAR)
        if self.km_needed(point) <= km:
            return point
        edge = self.terrain.width - 1
        x, y = (int(min(max(at, 0), edge)) for at in point)
        if self.km_needed(centre((x, y))) <= km:
            return centre((x, y))
        most = max(0.0, km / self.escape.speed)
        return centre(_nearest(self.escape.table, self.terrain.open, x, y, most))

    def blocked_around(self, point: Point, reach: int) -> Array:
        """True for each cell that is known to be blocked now, under water, or off the map.

        It is by x and y, and has the point's cell at `[reach, reach]`.
        """
        size, window = len(self._habitats), np.ones((2 * reach + 1,) * 2, bool)
        ends = [(at - reach, at + reach + 1) for at in cell_of(point)]
        on_map = tuple(slice(*(min(max(at, 0), size) for at in pair)) for pair in ends)
        blocked = self._known_blocked(on_map)
        if self.forecast:
            blocked |= self.forecast.levels[on_map] <= self.forecast.level
        x, y = (max(0, -low) for low, _ in ends)
        window[x : x + blocked.shape[0], y : y + blocked.shape[1]] = blocked
        return window

    def expect(self, forecast: Forecast, escape: WayHome | None = None) -> None:
        """For the game, at the start. It may have worked out the escape already."""
        self.forecast = forecast
        self.escape = escape or self.way_home.ahead_of(forecast.least_moves())

    def set_speed(self, speed: float) -> None:
        """For the game. The way home is counted in moves, so it must be worked out again."""
        if speed != self.way_home.speed:
            self.way_home = self.escape = self._way(speed, lambda: self.way_home.at_speed(speed))

    def rebrief(self, briefing: Briefing) -> None:
        """For when the rules have changed."""
        self.set_speed(briefing.rules.speed)
        if forecast := self.forecast:
            before = forecast.terms
            forecast.rebrief(briefing)
            if forecast.terms != before:
                self.escape = self._way(
                    forecast.terms[:2], lambda: self.way_home.ahead_of(forecast.least_moves())
                )
                self._take_back_low_ground()
                if forecast.unsafe_level:
                    self._give_up_low_ground(forecast)

    def watch(self, turn: int, is_raining: bool) -> None:
        """For the game, in each turn."""
        if forecast := self.forecast:
            before = forecast.unsafe_level
            forecast.watch(turn, is_raining)
            if forecast.unsafe_level != before:
                self._give_up_low_ground(forecast)

    def rule_out_unreachable(self) -> None:
        """For when a search has failed: the goal then lies on ground that is cut off."""

    def _known_blocked(self, cells: tuple[slice, ...]) -> Array:
        return ~self.land.open[cells]

    def _give_up_low_ground(self, forecast: Forecast) -> None:
        self.terrain = forecast.safe_part(self.land)
        self.edition += 1

    def _take_back_low_ground(self) -> None:
        self.terrain = self.land
        self.edition += 1

    def _way(self, key: object, work_out: Callable[[], WayHome]) -> WayHome:
        """It is slow to work out, and the same for the whole team."""
        if key not in self._ways:
            if len(self._ways) == 2:
                del self._ways[next(iter(self._ways))]
            self._ways[key] = work_out()
        return self._ways[key]

    def _holds(self, point: Point) -> bool:
        return self.terrain.is_open(cell_of(point))


@loop
def _nearest(moves: Array, ground: Array, x: int, y: int, most: float) -> Cell:
    """The nearest cell from which home is within so many moves. It looks in growing squares."""
    best, least, ring, last = (x, y), np.inf, 0, len(moves) - 1
    while ring * ring < least:
        for i in range(max(0, x - ring), min(last, x + ring) + 1):
            for j in range(y - ring, y + ring + 1, 1 if abs(i - x) == ring else 2 * ring):
                is_fit = 0 <= j <= last and moves[i, j] <= most and ground[i, j]
                if is_fit and (i - x) ** 2 + (j - y) ** 2 < least:
                    best, least = (i, j), (i - x) ** 2 + (j - y) ** 2
        ring += 1
    return best
