"""A* on the cells of a map, compiled."""

from heapq import heappop, heappush
from math import log2

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell

# Lengths are whole numbers here, so that two paths of one length tie exactly. This ratio is so
# near to the square root of 2 that it ranks all paths of up to 33,461 diagonals rightly.
STRAIGHT, DIAGONAL = 33_461, 47_321
DX, DY = np.array([1, 0, -1, 0, 1, -1, -1, 1]), np.array([0, 1, 0, -1, 1, 1, -1, -1])
_EXPANDED = 16  # added to a cell's state, which is otherwise 0, or 1 + the way that led there


@loop
def astar(
    ground: Array, start: Cell, goal: Cell, low: Cell, high: Cell, haste: float
) -> tuple[Array, int]:
    """The cells of a shortest path, or none, and the number of cells that were expanded.

    It keeps to the box from `low` up to, but not including, `high`. It goes straight on to a
    neighbour that promises the same length. A `haste` above 1 weighs the way still to go by that
    factor. The search is then quicker, and the path may be longer.
    """
    box = ground[low[0] : high[0], low[1] : high[1]]
    (width, height), expanded = box.shape, 0
    lengths, states = np.empty(box.shape, np.int64), np.zeros(box.shape, np.uint8)
    x, y, goal_x, goal_y = start[0] - low[0], start[1] - low[1], goal[0] - low[0], goal[1] - low[1]
    # An entry of the frontier is one number, to be quick: the length that it promises, x and y.
    y_bits, x_bits = int(log2(height)) + 1, int(log2(width)) + 1
    lengths[x, y], frontier, ties = 0, [x << y_bits | y], [0 for _ in range(0)]
    while ties or frontier:
        entry = ties.pop() if ties else heappop(frontier)
        y, x = entry & (1 << y_bits) - 1, entry >> y_bits & (1 << x_bits) - 1
        if states[x, y] >= _EXPANDED:  # a shorter way to it was found meanwhile
            continue
        if x == goal_x and y == goal_y:
            return _way_back(states, x, y, low), expanded
        states[x, y] += _EXPANDED
        expanded += 1
        for way in range(8):
            i, j = x + DX[way], y + DY[way]
            if not (0 <= i < width and 0 <= j < height) or states[i, j] >= _EXPANDED:
                continue
            length = lengths[x, y] + (STRAIGHT if way < 4 else DIAGONAL)
            is_shorter = not states[i, j] or length < lengths[i, j]
            if is_shorter and box[i, j] and box[i, y] and box[x, j]:
                lengths[i, j], states[i, j] = length, way + 1
                promise = length + int(haste * octile(goal_x - i, goal_y - j))
                if promise == entry >> x_bits + y_bits:
                    ties.append((promise << x_bits | i) << y_bits | j)
                else:
                    heappush(frontier, (promise << x_bits | i) << y_bits | j)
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
