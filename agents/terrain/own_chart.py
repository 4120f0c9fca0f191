"""The chart of a person who starts without a map, and learns it cell by cell."""

from collections.abc import Callable
from functools import cached_property
from math import ceil, dist, floor, inf

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.terrain.astar import astar
from noah_mesa.agents.terrain.chart import UNSEEN, Chart
from noah_mesa.agents.terrain.forecast import Forecast
from noah_mesa.agents.terrain.lines import bends, trace
from noah_mesa.agents.terrain.terrain import Terrain, joined_to, read_only
from noah_mesa.agents.terrain.way_home import WayHome

_HASTE = 2.0  # see `astar`
_ALL = np.s_[:, :]


class OwnChart(Chart):
    """One that starts blank, for the rule `chart=false`. The game has it `look` in each turn."""

    is_complete = False
    #: If it is a list, it gets all that is learnt, from which a seat's copy can `learn_from`.
    learnt: list[tuple[int, list[tuple[int, int, bool, int]]]] | None = None

    def __init__(self, size: int, y_down: bool, ark: Cell, speed: float) -> None:
        self._maybe_open, self._seen_open = (
            np.ones((size, size), bool),
            np.zeros((size, size), bool),
        )
        self._habitats = np.full((size, size), UNSEEN, np.uint8)
        self._seen_until = np.zeros((size, size), np.int32)  # 1 + the turn of the first sight
        self._seen_open[ark] = True
        self.way_home = self.escape = WayHome(self._seen_open, ark, speed)
        self._watch_own_cells(y_down)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._watch_own_cells(self.terrain.y_down)

    def is_open(self, cell: Cell) -> bool | None:
        if not self.terrain.is_open(cell):
            return False
        return True if self._seen_until[cell] else None

    def km_home_hoped(self, point: Point) -> float:
        known = self.km_home(point)
        is_hope = known == inf and self._holds(point)
        return dist(point, centre(self.way_home.ark)) if is_hope else known

    def route_home(self, position: Point) -> list[Point]:
        """One who has jumped, or was put down far away, may know none. It hopes for open ground."""
        if route := super().route_home(position):
            return route
        here, ground = cell_of(position), ~self._known_blocked(_ALL)
        if forecast := self.forecast:  # one who wades can go no deeper
            ground &= forecast.levels >= min(forecast.level + 1, forecast.levels[here])
        cells = astar(read_only(ground), here, self.way_home.ark, (0, 0), ground.shape, 1.0)[0]
        corners = bends(read_only(ground), position, cells).tolist() if len(cells) else []
        return list(map(centre, corners))

    def quick_path(self, start: Cell, goal: Cell) -> Array:
        """The hierarchy would have to be built anew after every look, so this is a hasty A*."""
        ground = self.terrain.open
        cells: Array = astar(ground, start, goal, (0, 0), ground.shape, _HASTE)[0]
        return cells

    def seen_before(self, turn: int) -> Array:
        """True for the cells that had been seen before this turn."""
        seen: Array = (self._seen_until > 0) & (self._seen_until <= turn)
        return seen

    def look(self, truth: tuple[Array, Array], turn: int, position: Point, sight: float) -> None:
        """Learn the cells in sight. `truth` has the open cells, and the habitats."""
        if len(cells := _in_sight(self._seen_until, *position, sight)):
            self._learn(truth, turn, cells)

    def feel(
        self, truth: tuple[Array, Array], turn: int, ground: Array, start: Point, end: Point
    ) -> None:
        """Learn the cells that a move crosses, and any that stops it, however short the sight."""
        trail = np.full((2 * ceil(dist(start, end)) + 4, 2), -1)
        trace(ground, start, end, False, trail)
        self._learn(truth, turn, trail)

    def learn_from(self, turn: int, cells: list[tuple[int, int, bool, int]]) -> None:
        """Each is x, y, whether it is open, and its habitat."""
        ground, habitats = self._told
        xs, ys, are_open, kinds = np.transpose(cells)
        ground[xs, ys], habitats[xs, ys] = are_open, kinds
        self._learn((read_only(ground), habitats), turn, np.column_stack([xs, ys]))

    def merge(self, other: "OwnChart") -> None:
        """Learn all that another has seen."""
        is_new = (other._seen_until > 0) & (self._seen_until == 0)
        cells = np.ascontiguousarray(np.argwhere(is_new))
        self._learn((read_only(other._seen_open), other._habitats), 0, cells)
        self._seen_until[is_new] = other._seen_until[is_new]

    def rule_out_unreachable(self) -> None:
        self._maybe_open &= joined_to(self.way_home.ark, self._maybe_open)
        self._begin_edition()

    def _known_blocked(self, cells: tuple[slice, ...]) -> Array:
        blocked: Array = (self._seen_until[cells] > 0) & ~self._seen_open[cells]
        return blocked

    def _give_up_low_ground(self, forecast: Forecast) -> None:
        self._maybe_open &= forecast.levels > forecast.unsafe_level
        if forecast.cuts_off:
            self.rule_out_unreachable()
        self._begin_edition()

    def _take_back_low_ground(self) -> None:
        self._maybe_open[_ALL] = ~self._known_blocked(_ALL)
        self._begin_edition()

    def _way(self, key: object, work_out: Callable[[], WayHome]) -> WayHome:
        return work_out()  # an earlier one would lack the ground that has been seen since

    def _learn(self, truth: tuple[Array, Array], turn: int, cells: Array) -> None:
        if self.learnt is not None:
            self._note(truth, turn, cells)
        own = self._maybe_open, self._seen_open, self._habitats, self._seen_until
        beside, has_obstacle = _copy(*truth, *own, cells, turn)
        if has_obstacle:
            self._begin_edition()
        if len(beside):
            self.way_home.extend(beside)
            if self.forecast:
                self.escape.extend(beside)

    def _note(self, truth: tuple[Array, Array], turn: int, cells: Array) -> None:
        assert self.learnt is not None
        (ground, habitats), size = truth, len(self._habitats)
        inside = ((x, y) for x, y in cells.tolist() if 0 <= x < size and 0 <= y < size)
        new = [(x, y, ground.item(x, y)) for x, y in inside if not self._seen_until[x, y]]
        if new:  # a blocked cell shows no habitat
            self.learnt.append((turn, [(*one, habitats.item(one[:2]) * one[2]) for one in new]))

    @cached_property
    def _told(self) -> tuple[Array, Array]:
        return np.zeros_like(self._seen_open), np.zeros_like(self._habitats)

    def _begin_edition(self) -> None:
        self.edition += 1
        for outdated in ("hierarchy", "label"):
            vars(self.terrain).pop(outdated, None)

    def _watch_own_cells(self, y_down: bool) -> None:
        """Unlike any other terrain, this one changes: it shows the chart as it is now."""
        self.terrain = self.land = Terrain([[True]], "the chart", y_down)
        self.terrain.open = read_only(self._maybe_open)
        self.terrain.width, self.terrain.height = self._maybe_open.shape


@loop
def _in_sight(seen: Array, x: float, y: float, sight: float) -> Array:
    """The cells that overlap the sight circle, as for animals, and have not been seen."""
    found = [0 for _ in range(0)]
    for i in range(max(0, ceil(x - sight) - 1), min(len(seen), floor(x + sight) + 1)):
        for j in range(max(0, ceil(y - sight) - 1), min(len(seen), floor(y + sight) + 1)):
            dx, dy = max(i - x, 0.0, x - (i + 1)), max(j - y, 0.0, y - (j + 1))
            if not seen[i, j] and dx * dx + dy * dy <= sight * sight:
                found.extend((i, j))
    return np.array(found).reshape(-1, 2)


@loop
def _copy(
    ground: Array,
    habitats: Array,
    maybe_open: Array,
    seen_open: Array,
    own_habitats: Array,
    seen_until: Array,
    cells: Array,
    turn: int,
) -> tuple[Array, bool]:
    """Gives the open cells beside the new ones, and whether any of the new ones is blocked."""
    beside, has_obstacle, size = [0 for _ in range(0)], False, len(ground)
    for cell in cells:
        x, y = cell[0], cell[1]
        if not (0 <= x < size and 0 <= y < size) or seen_until[x, y]:
            continue
        seen_until[x, y] = turn + 1
        if not ground[x, y]:
            maybe_open[x, y], has_obstacle = False, True
            continue
        own_habitats[x, y], seen_open[x, y] = habitats[x, y], True
        for i in range(max(0, x - 1), min(size, x + 2)):
            for j in range(max(0, y - 1), min(size, y + 2)):
                if seen_open[i, j]:
                    beside.extend((i, j))
    return np.array(beside).reshape(-1, 2), has_obstacle
