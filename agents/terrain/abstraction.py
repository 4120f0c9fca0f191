"""The compiled loops that make the nodes of one level of the `hierarchy` from those below."""

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.terrain.astar import DX, DY
from noah_mesa.agents.terrain.lines import is_open

WIDENING = 4
NO_NODE = -1


@loop
def first_level(ground: Array) -> tuple[Array, Array, Array, Array]:
    """Floods each square. Gives each cell's node, each node's cell and size, and the neighbours."""
    holders = np.full(ground.shape, NO_NODE, np.int32)
    members = np.empty((WIDENING**2, 2), np.int64)
    middles, sizes, pairs = [0 for _ in range(0)], [0 for _ in range(0)], [0 for _ in range(0)]
    for left in range(0, ground.shape[0], WIDENING):
        for bottom in range(0, ground.shape[1], WIDENING):
            if _fill_if_open(ground, holders, left, bottom, len(sizes), pairs):
                middles.extend((left + (WIDENING - 1) // 2, bottom + (WIDENING - 1) // 2))
                sizes.append(WIDENING**2)
                continue
            for x in range(left, min(left + WIDENING, ground.shape[0])):
                for y in range(bottom, min(bottom + WIDENING, ground.shape[1])):
                    if ground[x, y] and holders[x, y] == NO_NODE:
                        size = _flood(ground, holders, x, y, len(sizes), members, pairs)
                        middle = _middle(members[:size])
                        middles.extend((members[middle, 0], members[middle, 1]))
                        sizes.append(size)
    return (
        holders,
        np.array(middles).reshape(-1, 2),
        np.array(sizes),
        np.array(pairs).reshape(-1, 2),
    )


@loop
def _fill_if_open(
    ground: Array, holders: Array, left: int, bottom: int, node: int, pairs: list[int]
) -> bool:
    """As `_flood`, but quicker, for the usual square: one with no blocked cell in or beside it."""
    right, top = left + WIDENING, bottom + WIDENING
    if not (left and bottom and right < ground.shape[0] and top < ground.shape[1]):
        return False
    for x in range(left - 1, right + 1):
        for y in range(bottom - 1, top + 1):
            if not ground[x, y]:
                return False
    holders[left:right, bottom:top] = node
    for x, y in ((left - 1, bottom - 1), (left - 1, bottom), (left - 1, top), (left, bottom - 1)):
        pairs.append(node)
        pairs.append(holders[x, y])
    return True


@loop
def _flood(
    ground: Array, holders: Array, x: int, y: int, node: int, members: Array, pairs: list[int]
) -> int:
    """Fill `members` with the cells of one new node, and pair it with the older ones beside it."""
    left, bottom = x - x % WIDENING, y - y % WIDENING
    members[0, 0], members[0, 1], holders[x, y] = x, y, node
    done, size, last = 0, 1, NO_NODE
    while done < size:
        x, y, done = members[done, 0], members[done, 1], done + 1
        is_corner = x - left in (0, WIDENING - 1) and y - bottom in (0, WIDENING - 1)
        for way in range(8 if is_corner else 4):
            i, j = x + DX[way], y + DY[way]
            if not (is_open(ground, i, j) and ground[i, y] and ground[x, j]):
                continue
            other = holders[i, j]
            if other == NO_NODE and 0 <= i - left < WIDENING and 0 <= j - bottom < WIDENING:
                members[size, 0], members[size, 1], holders[i, j] = i, j, node
                size += 1
            elif other not in (NO_NODE, node, last):
                pairs.append(node)
                pairs.append(other)
                last = other
    return size


@loop
def _middle(cells: Array) -> int:
    """Which of them is nearest to their mean."""
    x = y = 0.0
    for row in range(len(cells)):
        x, y = x + cells[row, 0] / len(cells), y + cells[row, 1] / len(cells)
    best, least = 0, np.inf
    for row in range(len(cells)):
        off = (cells[row, 0] - x) ** 2 + (cells[row, 1] - y) ** 2
        if off < least:
            best, least = row, off
    return best


@loop
def next_level(
    cells: Array, sizes: Array, firsts: Array, neighbours: Array, side: int
) -> tuple[Array, Array, Array, Array]:
    """As `first_level`, but it floods each square along the edges of a level."""
    parents, members = np.full(len(cells), NO_NODE, np.int32), np.empty(len(cells), np.int64)
    middles, totals, pairs = [0 for _ in range(0)], [0 for _ in range(0)], [0 for _ in range(0)]
    for first in range(len(cells)):
        if parents[first] != NO_NODE:
            continue
        left, bottom, node = (
            cells[first, 0] // side * side,
            cells[first, 1] // side * side,
            len(totals),
        )
        members[0], parents[first], done, count, total = first, node, 0, 1, 0
        while done < count:
            member, done = members[done], done + 1
            total += sizes[member]
            for edge in range(firsts[member], firsts[member + 1]):
                other = neighbours[edge]
                x, y = cells[other, 0] - left, cells[other, 1] - bottom
                if parents[other] == NO_NODE and 0 <= x < side and 0 <= y < side:
                    members[count], parents[other], count = other, node, count + 1
                elif NO_NODE != parents[other] != node:
                    pairs.append(node)
                    pairs.append(parents[other])
        middles.append(members[_middle(cells[members[:count]])])
        totals.append(total)
    return parents, np.array(middles), np.array(totals), np.array(pairs).reshape(-1, 2)
