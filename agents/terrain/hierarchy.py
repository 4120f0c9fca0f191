"""A hierarchy of abstract maps, after HOG2's. Level 0 is the map, and a node there is a cell.

Each level above cuts the map into squares that are four times as wide as those below. A node is
a part of a square in which one can walk from each cell to each, without leaving the square.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.abstraction import NO_NODE, WIDENING, first_level, next_level
from scipy.sparse import csr_array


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
        self.holders, cells, sizes, pairs = first_level(ground)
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


def _abstracted(level: Level) -> tuple[Array, Level]:
    """The parent of each node, and the level of those parents."""
    side, graph = level.side * WIDENING, (level.edges.indptr, level.edges.indices)
    parents, middles, sizes, pairs = next_level(level.cells, level.sizes, *graph, side)
    return parents, Level(side, level.cells[middles], sizes, _edges(pairs, len(sizes)), parents[:0])


def _edges(pairs: Array, nodes: int) -> Any:
    ones, others = pairs.T.astype(np.int32)
    ends = np.append(ones, others), np.append(others, ones)
    return csr_array((np.ones(2 * len(pairs), bool), ends), (nodes, nodes))
