"""What a person knows of the terrain: the whole map, or only what it has seen."""

from math import ceil, dist, floor, inf

import numpy as np
from scipy import ndimage

from agents.compiler import Array, loop
from agents.geometry import Cell, Point, cell_of, centre
from agents.terrain.astar import astar
from agents.terrain.lines import is_clear, trace
from agents.terrain.paths import METHODS, length_of
from agents.terrain.terrain import HABITATS, Terrain, read_only
from agents.terrain.way_home import WayHome

UNSEEN = len(HABITATS)  # in place of a habitat
_HASTE = 2.0
_FAR = 1e100  # km, but less than no way at all


class Chart:
    """The map as one person knows it. On terrain, a strategy has it as `briefing.chart`."""

    is_complete = True
    #: It goes up whenever a cell that may have been open proves blocked.
    edition = 0
    #: With blocking and a shared mind: by cell, who has reserved it, until when, and how firmly.
    reservations: dict[Cell, tuple[int, int, int]] | None = None

    def __init__(self, terrain: Terrain, habitats: Array, ark: Cell, speed: float) -> None:
        #: For `find_path`. A cell that has not been seen is open in it.
        self.terrain = terrain
        self.way_home = WayHome(terrain.open, ark, speed)
        self._habitats = habitats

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
        """The km of walking from there to the Ark, over ground that is known, or else inf."""
        cell = cell_of(point)
        return self.way_home.km_from(cell) if self.terrain.is_open(cell) else inf

    def km_home_hoped(self, point: Point) -> float:
        """As `km_home`, but the straight line from a cell that may yet prove to have a way."""
        return self.km_home(point)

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
        return METHODS["refine"](self.terrain, start, goal)[0]

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether no cell that is known to be blocked lies on the straight line between them."""
        ends = (float(start[0]), float(start[1])), (float(end[0]), float(end[1]))
        return self._holds(start) and self._holds(end) and is_clear(self.terrain.open, *ends)

    def is_near(self, position: Point, cell: Cell, km: float) -> bool:
        """Whether the way to a cell is straight, or else no longer than so many km."""
        if self.is_clear(position, centre(cell)):
            return True
        if not (self._holds(position) and self.terrain.is_open(cell)):
            return False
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
        if self.km_home_hoped(point) <= km:
            return point
        edge = self.terrain.width - 1
        x, y = (int(min(max(at, 0), edge)) for at in point)
        if self.km_home_hoped(centre((x, y))) <= km:
            return centre((x, y))
        return centre(_nearest(self.way_home.table, x, y, max(0.0, km / self.way_home.speed)))

    def rule_out_unreachable(self) -> None:
        """For when a search has failed: the goal then lies on ground that is cut off."""

    def _holds(self, point: Point) -> bool:
        return self.terrain.is_open(cell_of(point))


class OwnChart(Chart):
    """One that starts blank, for the rule `chart=false`. The game has it `look` in each turn."""

    is_complete = False

    def __init__(self, size: int, y_down: bool, ark: Cell, speed: float) -> None:
        self._maybe_open, self._seen_open = (
            np.ones((size, size), bool),
            np.zeros((size, size), bool),
        )
        self._habitats = np.full((size, size), UNSEEN, np.uint8)
        self._seen_until = np.zeros((size, size), np.int32)  # 1 + the turn of the first sight
        self._y_down, self._seen_open[ark] = y_down, True
        self.way_home = WayHome(self._seen_open, ark, speed)
        self._watch_own_cells()

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._watch_own_cells()

    def is_open(self, cell: Cell) -> bool | None:
        if not self.terrain.is_open(cell):
            return False
        return True if self._seen_until[cell] else None

    def km_home_hoped(self, point: Point) -> float:
        known = self.km_home(point)
        is_hope = known == inf and self._holds(point)
        return dist(point, centre(self.way_home.ark)) if is_hope else known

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
        self._learn(truth, turn, _in_sight(self._seen_until, *position, sight))

    def feel(self, truth: tuple[Array, Array], turn: int, start: Point, end: Point) -> None:
        """Learn the cells that a move crosses, and any that stops it, however short the sight."""
        trail = np.full((2 * ceil(dist(start, end)) + 4, 2), -1)
        trace(truth[0], start, end, False, trail)
        self._learn(truth, turn, trail)

    def rule_out_unreachable(self) -> None:
        areas, _ = ndimage.label(self._maybe_open)
        self._maybe_open &= areas == areas[self.way_home.ark]
        self._begin_edition()

    def _learn(self, truth: tuple[Array, Array], turn: int, cells: Array) -> None:
        own = self._maybe_open, self._seen_open, self._habitats, self._seen_until
        beside, has_obstacle = _copy(*truth, *own, cells, turn)
        if has_obstacle:
            self._begin_edition()
        if len(beside):
            self.way_home.extend(beside)

    def _begin_edition(self) -> None:
        self.edition += 1
        for outdated in ("hierarchy", "label"):
            vars(self.terrain).pop(outdated, None)

    def _watch_own_cells(self) -> None:
        """Unlike any other terrain, this one changes: it shows the chart as it is now."""
        self.terrain = Terrain([[True]], "the chart", self._y_down)
        self.terrain.open = read_only(self._maybe_open)
        self.terrain.width, self.terrain.height = self._maybe_open.shape


@loop
def _nearest(moves: Array, x: int, y: int, most: float) -> Cell:
    """The nearest cell from which home is within so many moves. It looks in growing squares."""
    best, least, ring, last = (x, y), np.inf, 0, len(moves) - 1
    while ring * ring < least:
        for i in range(max(0, x - ring), min(last, x + ring) + 1):
            for j in range(y - ring, y + ring + 1, 1 if abs(i - x) == ring else 2 * ring):
                if 0 <= j <= last and moves[i, j] <= most and (i - x) ** 2 + (j - y) ** 2 < least:
                    best, least = (i, j), (i - x) ** 2 + (j - y) ** 2
        ring += 1
    return best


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
