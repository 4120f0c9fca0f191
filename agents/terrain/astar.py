"""A* on the cells of a map, compiled."""

from heapq import heappop, heappush
from math import sqrt

import numpy as np

from agents.compiler import Array, loop
from agents.geometry import Cell

# Lengths are whole numbers here, so that two paths of one length tie exactly.
STRAIGHT = 2**30
DIAGONAL = round(sqrt(2) * STRAIGHT)
DX, DY = np.array([1, 0, -1, 0, 1, -1, -1, 1]), np.array([0, 1, 0, -1, 1, 1, -1, -1])
_EXPANDED = 16  # added to a cell's state, which is otherwise 0, or 1 + the way that led there


@loop
def astar(
    ground: Array, start: Cell, goal: Cell, low: Cell, high: Cell, haste: float
) -> tuple[Array, int]:
    """The cells of a shortest path, or none, and the number of cells that were expanded.

    It keeps to the box from `low` up to, but not including, `high`. Of two cells that promise
    the same length, it first tries the one that is nearer to the goal. A `haste` above 1 weighs
    the way still to go by that factor. The search is then quicker, and the path may be longer.
    """
    box = ground[low[0] : high[0], low[1] : high[1]]
    (width, height), expanded = box.shape, 0
    lengths, states = np.empty(box.shape, np.int64), np.zeros(box.shape, np.uint8)
    x, y, goal_x, goal_y = start[0] - low[0], start[1] - low[1], goal[0] - low[0], goal[1] - low[1]
    lengths[x, y], frontier = 0, [(0, 0, x * height + y)]
    while frontier:
        x, y = divmod(heappop(frontier)[2], height)
        if states[x, y] >= _EXPANDED:  # a shorter way to it was found meanwhile
            continue
        if x == goal_x and y == goal_y:
            return _way_back(states, x, y, low), expanded
        states[x, y] += _EXPANDED
        expanded += 1
        for way in range(8):
            i, j = x + DX[way], y + DY[way]
            if not (0 <= i < width and 0 <= j < height and box[i, j] and box[i, y] and box[x, j]):
                continue
            length = lengths[x, y] + (STRAIGHT if way < 4 else DIAGONAL)
            if not states[i, j] or (states[i, j] < _EXPANDED and length < lengths[i, j]):
                lengths[i, j], states[i, j] = length, way + 1
                to_go = int(haste * octile(goal_x - i, goal_y - j))
                heappush(frontier, (length + to_go, to_go, i * height + j))
    return np.empty((0, 2), np.int64), expanded


@loop
def octile(dx: int, dy: int) -> int:
    """The length of a path if nothing were in the way."""
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    return (long - short) * STRAIGHT + short * DIAGONAL


@loop
def _way_back(states: Array, x: int, y: int, low: Cell) -> Array:
    path = [y + low[1], x + low[0]]
    while states[x, y] % _EXPANDED:
        way = states[x, y] % _EXPANDED - 1
        x, y = x - DX[way], y - DY[way]
        path.extend((y + low[1], x + low[0]))
    return np.array(path[::-1]).reshape(-1, 2)
