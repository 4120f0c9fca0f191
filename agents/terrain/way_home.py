"""How many moves the way to the Ark takes, from every cell that is known to have one.

A move is straight, so one that ends at a bend is partly wasted. The count includes that. Each
cell remembers the bend to which its way first leads, so the count is that of a real route.

Where water rises, the count is of the moves that must be left before the flood. A cell that goes
under early then has a high count however near it is, and so has all that lies behind it.
"""

from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, dist, inf, sqrt

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import ROUNDING, Cell, Point, cell_of, centre
from noah_mesa.agents.terrain.astar import DX, DY
from noah_mesa.agents.terrain.corners import cut_corners
from noah_mesa.agents.terrain.lines import bends, is_clear, trace
from noah_mesa.agents.terrain.terrain import read_only

_LENGTHS = np.hypot(DX, DY)


class WayHome:
    def __init__(self, ground: Array, ark: Cell, speed: float, least: Array | None = None) -> None:
        """`ground` has the cells that are known to be open. After adding any, call `extend`.

        With rising water, `least` has the lowest count that each cell can have.
        """
        self._ground, self.ark, self.speed, self._least = ground, ark, speed, least
        # At a speed that a float cannot hold exactly, rounding could leave a leg a hair short.
        self._stride = speed if (speed * 1024).is_integer() else speed * (1 - 1e-9)
        self._moves = np.full(ground.shape, inf)
        self._next_bends = np.zeros((*ground.shape, 2), np.int16)
        self._moves[ark], self._next_bends[ark] = 0, ark
        self._to_centre = ceil(0.71 / speed)
        #: The most that one move, in any direction, can add to `moves_from`.
        self.margin = (int(speed * sqrt(2)) + 2) * ceil(1 / self._stride)
        self.extend(np.array([ark]))
        #: The cells from which there was a way at the start.
        self.area = int(np.count_nonzero(self._moves < inf))

    def at_speed(self, speed: float) -> "WayHome":
        """Another over the same ground, for when that rule has changed."""
        return WayHome(self._ground, self.ark, speed)

    def ahead_of(self, least: Array) -> "WayHome":
        """Another over the same ground, for rising water."""
        return WayHome(self._ground, self.ark, self.speed, least)

    def extend(self, cells: Array) -> None:
        """Search outward from these cells, which lie beside those that were added."""
        tables = read_only(self._ground), self._moves, self._next_bends, self._least
        _spread(*tables, cells, self._stride)

    @property
    def table(self) -> Array:
        """The moves from the centre of each cell, or inf."""
        return read_only(self._moves)

    def km_from(self, cell: Cell) -> float:
        return float(self._moves.item(cell)) * self.speed

    def moves_from(self, position: Point) -> float:
        """`route` takes no more than this. It is inf if no way is known."""
        moves = self._moves.item(cell_of(position))
        return inf if moves == inf else ceil(moves) + self._to_centre

    def route(self, position: Point) -> list[Point]:
        """The points to head for, one after another. The last is the centre of the Ark's cell."""
        ground, most = read_only(self._ground), self.moves_from(position)
        if most == inf:
            return []
        route = [centre(self.ark)]
        if not is_clear(ground, position, route[0]):
            corners, cells = _follow(self._next_bends, *cell_of(position))
            route = list(map(centre, bends(ground, position, cells).tolist()))
            if self._moves_along([position, *route]) > most:  # it is shorter, but wastes more
                route = list(map(centre, corners.tolist()))
        return route

    def hurried(self, position: Point, route: list[Point]) -> list[Point]:
        """The same route with its corners cut, over ground that is known to be open."""
        return cut_corners(read_only(self._ground), position, route, self.speed)

    def leads(self, start: Point, points: list[Point], moves: float) -> bool:
        """Whether they lie along known ground, which stays dry for one with so many moves left."""
        ground, legs = read_only(self._ground), [start, *points]
        if self._least is None:
            return all(is_clear(ground, *leg) for leg in pairwise(legs))
        needed: float = _needed(ground, self._least, np.array(legs, float), self._stride)
        return needed < inf and needed <= max(moves, self.moves_from(start))

    def route_within(self, position: Point, moves: float, shorter: list[Point]) -> list[Point]:
        """With rising water: the `shorter` route if so many moves are enough for it, or its own."""
        if self.moves_from(position) == inf:
            return []
        corners = list(map(centre, _follow(self._next_bends, *cell_of(position))[0].tolist()))
        others = filter(None, (shorter, corners[1:]))
        return next((route for route in others if self.leads(position, route, moves)), corners)

    def turns_within(self, start: Point, goal: Point, moves: int, is_raining: bool) -> int:
        """For how many turns of a straight walk `moves_from` is sure to stay within `moves`.

        In the rain there is one move less in each turn.
        """
        # Rounding may put the walker one cell aside, along each axis.
        spare = moves - self._to_centre - 2 * ceil(1 / self._stride) - 1
        return int(_turns_within(self._moves, start, goal, self.speed, spare, is_raining))

    def _moves_along(self, points: list[Point]) -> int:
        legs = (dist(*leg) for leg in pairwise(points))
        return sum(
            1 if km <= self.speed + ROUNDING else ceil(km / self.speed + 1e-7) for km in legs
        )


@loop
def _spread(
    ground: Array, moves: Array, next_bends: Array, least: Array | None, seeds: Array, stride: float
) -> None:
    """Dijkstra's search outward, with a ring of buckets of 1 km in place of a heap.

    A cell is searched from again whenever its count falls, so the seeds may come in any order.
    """
    mask = 3 if stride <= 1 else 127  # more than the km that one step and one bend can add
    ring = [[(0, 0, 0.0) for _ in range(0)] for _ in range(mask + 1)]
    (width, height), steps, waiting, km = ground.shape, _LENGTHS / stride, len(seeds), 0
    held = [(0.0, 0, 0) for _ in range(0)]  # a heap of cells that the water puts beyond the ring
    for seed in seeds:
        ring[0].append((seed[0], seed[1], moves[seed[0], seed[1]]))
    while waiting:
        bucket = ring[km & mask]
        for x, y, here in bucket:
            if here > moves[x, y] or here == np.inf:  # it is listed again, or not yet reached
                continue
            ahead_x, ahead_y = np.sign(x - next_bends[x, y, 0]), np.sign(y - next_bends[x, y, 1])
            after_bend, is_inside = np.ceil(here), 0 < x < width - 1 and 0 < y < height - 1
            for way in range(8):
                i, j = x + DX[way], y + DY[way]
                if not (is_inside or (0 <= i < width and 0 <= j < height)):
                    continue
                if moves[np.uint64(i), np.uint64(j)] <= here + steps[way] or not ground[i, j]:
                    continue
                is_straight = DX[way] == ahead_x and DY[way] == ahead_y
                there = walked = (here if is_straight else after_bend) + steps[way]
                if least is not None:
                    there = max(there, least[i, j], least[i, y], least[x, j])
                if there < moves[i, j] and ground[i, y] and ground[x, j]:
                    moves[i, j] = there
                    next_bends[i, j, 0] = next_bends[x, y, 0] if is_straight else x
                    next_bends[i, j, 1] = next_bends[x, y, 1] if is_straight else y
                    if least is not None and there > walked:
                        heappush(held, (there, i, j))
                        continue
                    later = max(1, int(there * stride) - int(here * stride))
                    ring[(km + later) & mask].append((i, j, there))
                    waiting += 1
        waiting -= len(bucket)
        bucket.clear()
        km += 1
        if held and not waiting:
            km = int(held[0][0] * stride)
        while held and held[0][0] * stride < km + 1:
            there, i, j = heappop(held)
            ring[km & mask].append((i, j, there))
            waiting += 1


@loop
def _needed(ground: Array, least: Array, points: Array, stride: float) -> float:
    """The moves that must be left to walk along these points ahead of the water, or inf."""
    needed, moves = float(least[int(points[0, 0]), int(points[0, 1])]), 0.0
    for leg in range(len(points) - 1):
        (x, y), end = points[leg], (points[leg + 1, 0], points[leg + 1, 1])
        km = np.hypot(end[0] - x, end[1] - y)
        trail = np.full((2 * ceil(km) + 4, 2), -1)
        if trace(ground, (x, y), end, True, trail) != end:
            return np.inf
        for i, j in trail:
            if i >= 0:
                arrival = moves + np.hypot(i + 0.5 - x, j + 0.5 - y) / stride
                needed = max(needed, arrival + least[i, j])
        moves += np.ceil(km / stride + 1e-7)
    return max(needed, moves)


@loop
def _follow(next_bends: Array, x: int, y: int) -> tuple[Array, Array]:
    """The bends of the way from a cell, that cell first, and all the cells of it."""
    corners, cells = [x, y], [x, y]
    while next_bends[x, y, 0] != x or next_bends[x, y, 1] != y:
        to_x, to_y = np.int64(next_bends[x, y, 0]), np.int64(next_bends[x, y, 1])
        while x != to_x or y != to_y:
            x, y = x + np.sign(to_x - x), y + np.sign(to_y - y)
            cells.extend((x, y))
        corners.extend((x, y))
    return np.array(corners).reshape(-1, 2), np.array(cells).reshape(-1, 2)


@loop
def _turns_within(
    moves: Array, start: Point, goal: Point, speed: float, spare: int, is_raining: bool
) -> int:
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    way, turn = max(sqrt(dx * dx + dy * dy), ROUNDING), 0
    while True:
        share = min(1.0, turn * speed / way)
        x, y = int(start[0] + dx * share), int(start[1] + dy * share)
        left = spare - turn * is_raining
        if not (0 <= x < moves.shape[0] and 0 <= y < moves.shape[1] and moves[x, y] <= left):
            return turn
        if share == 1:  # there it stands
            return turn + int(left - moves[x, y]) if is_raining else 2**40
        turn += 1
