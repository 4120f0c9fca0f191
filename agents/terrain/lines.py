"""Straight lines among blocked cells: how far a move gets, and where a path can cut corners.

In all of these, `ground[x, y]` is true for an open cell, and a line starts on one.
"""

from math import floor, sqrt

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Point

# In km. A move may graze the corner of a blocked cell, but a plan keeps clear of it, so that no
# rounding on the way can stop one who follows the plan.
_GRAZE, _CLEARANCE = 1e-9, 1e-6


@loop
def trace(ground: Array, start: Point, end: Point, is_plan: bool, trail: Array) -> Point:
    """Where a walk from `start` to `end` stops.

    If `trail` has rows, they get the cells that it enters, and last any that it runs into.
    """
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    i, j, last_i, last_j = floor(x), floor(y), floor(end[0]), floor(end[1])
    east, north = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    length, count = sqrt(dx * dx + dy * dy), 0
    near = (_CLEARANCE if is_plan else _GRAZE) * length
    while i != last_i or j != last_j:
        to_x, to_y = abs(i + (east > 0) - x), abs(j + (north > 0) - y)  # the next grid lines
        along_x = j == last_j
        if i != last_i and j != last_j:
            lead = to_y * abs(dx) - to_x * abs(dy)
            along_x = lead > 0
            if abs(lead) <= near:  # through a corner: by way of an open cell beside it
                along_x = is_open(ground, i + east, j)
                if is_plan and not (along_x and is_open(ground, i, j + north)):
                    return start
        next_i, next_j = (i + east, j) if along_x else (i, j + north)
        if count < len(trail):
            trail[count, 0], trail[count, 1] = next_i, next_j
            count += 1
        if not is_open(ground, next_i, next_j):
            share = max(0.0, (to_x / abs(dx) if along_x else to_y / abs(dy)) - _CLEARANCE / length)
            return _within(x + dx * share, i), _within(y + dy * share, j)
        i, j = next_i, next_j
    return end


@loop
def stop(ground: Array, start: Point, end: Point) -> Point:
    """Where a move ends: short of the first blocked cell, and of two that touch at a corner."""
    stopped: Point = trace(ground, start, end, False, np.empty((0, 2), np.int64))
    return stopped


@loop
def is_clear(ground: Array, start: Point, end: Point) -> bool:
    """Whether the line touches no blocked cell, not even at a corner."""
    return bool(trace(ground, start, end, True, np.empty((0, 2), np.int64)) == end)


@loop
def bends(ground: Array, start: Point, cells: Array) -> Array:
    """A path, pulled tight like a string: the cells at whose centres it still turns, and its last.

    `start` lies in the first cell. From each bend it looks ahead in growing strides.
    """
    kept, here, seen, last = [0 for _ in range(0)], start, 0, len(cells) - 1
    while True:
        stride = 1
        while stride and seen < last:
            ahead = min(seen + stride, last)
            if is_clear(ground, here, (cells[ahead, 0] + 0.5, cells[ahead, 1] + 0.5)):
                seen, stride = ahead, 2 * stride
            else:
                stride //= 4
        kept.append(seen)
        if seen == last:
            corners: Array = cells[np.array(kept)]
            return corners
        here, seen = (cells[seen, 0] + 0.5, cells[seen, 1] + 0.5), seen + 1


@loop
def cells_along(ground: Array, corners: Array) -> Array:
    """The reverse of `bends`: a path in eight directions, along clear lines between cells."""
    x, y = corners[0, 0], corners[0, 1]
    path = [x, y]
    for corner in corners[1:]:
        first_x, first_y, dx, dy = x, y, corner[0] - x, corner[1] - y
        steps = max(abs(dx), abs(dy))
        for step in range(1, steps + 1):
            i = first_x + (2 * dx * step + steps) // (2 * steps)
            j = first_y + (2 * dy * step + steps) // (2 * steps)
            if not (ground[i, y] and ground[x, j]):  # no diagonal here, so go round
                path.extend((i, y) if ground[i, y] else (x, j))
            x, y = i, j
            path.extend((x, y))
    return np.array(path).reshape(-1, 2)


@loop
def is_open(ground: Array, x: int, y: int) -> bool:
    return bool(0 <= x < ground.shape[0] and 0 <= y < ground.shape[1] and ground[x, y])


@loop
def _within(at: float, cell: int) -> float:
    return min(max(at, float(cell)), cell + 1 - _CLEARANCE)
