"""A* on the cells of a map, compiled."""

from math import log2

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.frontier import FREE, LENGTH, TIES, clear, least, lower, widened

# Lengths are whole numbers here, so that two paths of one length tie exactly. This ratio is so
# near to the square root of 2 that it ranks all paths of up to 33,461 diagonals rightly.
STRAIGHT, DIAGONAL = 33_461, 47_321
DX, DY = np.array([1, 0, -1, 0, 1, -1, -1, 1]), np.array([0, 1, 0, -1, 1, 1, -1, -1])
_EXPANDED = 16  # added to a cell's state, which is otherwise 0, or 1 + the way that led there
_index = np.uint64  # spares Numba a test for an index that counts from the end


@loop
def astar(
    ground: Array, start: Cell, goal: Cell, low: Cell, high: Cell, haste: float
) -> tuple[Array, int]:
    """The cells of a shortest path, or none, and the number of cells that were expanded.

    It keeps to the box from `low` up to, but not including, `high`. It goes straight on to a
    neighbour that promises the same length. A `haste` above 1 weighs the way still to go by that
    factor. The search is then quicker, and the path may be longer.
    """
    (width, height), size = ground[low[0] : high[0], low[1] : high[1]].shape, ground.shape[1]
    # Cells are numbered column by column, since one index is quicker than two.
    is_open = ground.ravel()[low[0] * size + low[1] :]
    states, places = np.zeros(width * height, np.uint8), np.empty(width * height, np.int32)
    x, y, goal_x, goal_y = start[0] - low[0], start[1] - low[1], goal[0] - low[0], goal[1] - low[1]
    # An entry of the frontier is one number, to be quick: the length that it promises, x and y.
    y_bits, x_bits = int(log2(height)) + 1, int(log2(width)) + 1
    frontier, taken, ties, expanded = widened(np.empty((TIES + 1, 0), np.int64)), 1, 0, 0
    places[x * height + y] = 0
    lower(frontier, 0, x << y_bits | y, 0)
    while taken:
        if taken + 8 > frontier.shape[1]:
            frontier = widened(frontier)
        entry, ties = (frontier[TIES, ties - 1], ties - 1) if ties else (least(frontier), 0)
        y, x = entry & (1 << y_bits) - 1, entry >> y_bits & (1 << x_bits) - 1
        if x == goal_x and y == goal_y:
            return _way_back(states.reshape(width, height), x, y, low), expanded
        states[_index(x * height + y)] += _EXPANDED
        expanded, taken = expanded + 1, taken - 1
        frontier[FREE, _index(taken)] = place = places[_index(x * height + y)]
        clear(frontier, place)
        so_far = frontier[LENGTH, _index(place)]
        is_inside = (0 < x < width - 1) & (0 < y < height - 1)
        cell, spot = x * height + y, x * size + y
        for first, step in (0, STRAIGHT), (4, DIAGONAL):
            for way in range(4):
                dx, dy, length = DX[first + way], DY[first + way], so_far + step
                if not (is_inside or (0 <= x + dx < width and 0 <= y + dy < height)):
                    continue
                there = _index(cell + dx * height + dy)
                state, place = states[there], places[there]
                if state >= _EXPANDED or (state and length >= frontier[LENGTH, _index(place)]):
                    continue
                beside = is_open[_index(spot + dx * size)] & is_open[_index(spot + dy)]
                if not (beside & is_open[_index(spot + dx * size + dy)]):
                    continue
                if not state:
                    place, taken = frontier[FREE, _index(taken)], taken + 1
                states[there], places[there] = first + way + 1, place
                promise = length + int(haste * octile(goal_x - x - dx, goal_y - y - dy))
                new = (promise << x_bits | x + dx) << y_bits | y + dy
                lower(frontier, place, new, length)
                if promise == entry >> x_bits + y_bits:
                    frontier[TIES, ties], ties = new, ties + 1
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
