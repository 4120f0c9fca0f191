"""A hierarchy of abstract maps, after HOG2's. Level 0 is the map, and a node there is a cell.

Each level above cuts the map into squares that are four times as wide as those below. A node is
a part of a square in which one can walk from each cell to each, without leaving the square.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from agents.compiler import Array, loop
from agents.geometry import Cell
from agents.terrain.astar import DX, DY
from agents.terrain.lines import is_open

WIDENING = 4
NO_NODE = -1


class Level(NamedTuple):
    """One abstract map. Each array has a row for each node."""

    side: int  # of its squares, in cells
    cells: Array  # the cell near its middle that stands for it
    sizes: Array  # how many cells it holds
    edges: Any  # a sparse matrix: true where one can step from one node into another
    parents: Array  # in the next level, or NO_NODE at the top


class Hierarchy:
    def __init__(self, ground: Array) -> None:
        self.ground = ground
        #: The node of level 1 that holds each cell.
        self.holders, cells, sizes, pairs = _first_level(ground)
        level = Level(WIDENING, cells, sizes, _edges(pairs, len(cells)), cells[:0])
        self.levels: dict[int, Level] = {}
        while level.side < max(ground.shape):
            parents, above = _abstracted(level)
            self.levels[len(self.levels) + 1] = level._replace(parents=parents)
            level = above
        #: Here one square covers the map, so two cells are connected if they share a node.
        self.top = len(self.levels) + 1
        self.levels[self.top] = level._replace(parents=np.full(len(level.cells), NO_NODE, np.int32))

    def node(self, cell: Cell, level: int) -> "Node":
        number = self.numbers(cell)[level] if level else cell[0] * self.ground.shape[1] + cell[1]
        return Node(level, number, self)

    def numbers(self, cell: Cell) -> dict[int, int]:
        """Of the nodes that hold an open cell, by level."""
        numbers = {1: self.holders.item(cell)}
        for level in range(1, self.top):
            numbers[level + 1] = self.levels[level].parents.item(numbers[level])
        return numbers

    def holders_at(self, level: int, cells: Any = ...) -> Array:
        """The numbers of the nodes that hold these cells, or all. A blocked one has NO_NODE."""
        numbers = np.arange(len(self.levels[1].cells))
        for below in range(1, level):
            numbers = self.levels[below].parents[numbers]
        holders: Array = np.append(numbers, NO_NODE)[self.holders[cells]]
        return holders


@dataclass(frozen=True)
class Node:
    """A cell, or a connected group of nodes of the level below."""

    level: int
    number: int
    _hierarchy: Hierarchy = field(repr=False)

    @property
    def cell(self) -> Cell:
        """The cell that stands for it."""
        if not self.level:
            x, y = divmod(self.number, self._hierarchy.ground.shape[1])
        else:
            x, y = self._hierarchy.levels[self.level].cells[self.number].tolist()
        return x, y

    @property
    def parent(self) -> "Node | None":
        is_top = self.level == self._hierarchy.top
        return None if is_top else self._hierarchy.node(self.cell, self.level + 1)

    @property
    def children(self) -> list["Node"]:
        if not self.level:
            return []
        hierarchy, below = self._hierarchy, self.level - 1
        parents = hierarchy.levels[below].parents if below else hierarchy.holders
        return [Node(below, n, hierarchy) for n in np.flatnonzero(parents == self.number).tolist()]


@loop
def _first_level(ground: Array) -> tuple[Array, Array, Array, Array]:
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


def _abstracted(level: Level) -> tuple[Array, Level]:
    """The parent of each node, and the level of those parents."""
    side, graph = level.side * WIDENING, (level.edges.indptr, level.edges.indices)
    parents, middles, sizes, pairs = _grouped(level.cells, level.sizes, *graph, side)
    return parents, Level(side, level.cells[middles], sizes, _edges(pairs, len(sizes)), parents[:0])


@loop
def _grouped(
    cells: Array, sizes: Array, firsts: Array, neighbours: Array, side: int
) -> tuple[Array, Array, Array, Array]:
    """As `_first_level`, but it floods each square along the edges of a level."""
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


def _edges(pairs: Array, nodes: int) -> Any:
    ones, others = pairs.T.astype(np.int32)
    ends = np.append(ones, others), np.append(others, ones)
    return csr_array((np.ones(2 * len(pairs), bool), ends), (nodes, nodes))
