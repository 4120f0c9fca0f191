"""A path by refinement: find it on a coarse map, and then fill it in level by level."""

from heapq import heappop, heappush

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell, centre
from noah_mesa.agents.terrain.abstraction import WIDENING
from noah_mesa.agents.terrain.astar import astar, octile
from noah_mesa.agents.terrain.hierarchy import Hierarchy
from noah_mesa.agents.terrain.lines import bends, cells_along

# A path of fewer nodes is too rough a guide, so the level below is searched without it.
_FEWEST_NODES = 16
_NODES_A_PIECE = 3  # of level 1, for each search among the cells


def refined(hierarchy: Hierarchy, start: Cell, goal: Cell) -> tuple[Array, int]:
    """The cells of a path, or none, and the number of nodes that were expanded on all levels."""
    starts, goals = hierarchy.numbers(start), hierarchy.numbers(goal)
    if starts[hierarchy.top] != goals[hierarchy.top]:
        return np.empty((0, 2), np.int64), 0
    path, expanded = np.zeros(0, np.int64), 0
    for number in range(hierarchy.top - 1, 0, -1):
        level, above = hierarchy.levels[number], hierarchy.levels[number + 1]
        is_guided = len(path) >= _FEWEST_NODES
        corridor = np.full(len(above.cells), not is_guided)
        corridor[path] = True
        graph = level.cells, level.edges.indptr, level.edges.indices, level.parents
        path, more = _search(*graph, corridor, starts[number], goals[number])
        expanded += more

    ground = hierarchy.ground
    if len(path) < _FEWEST_NODES:
        cells, more = astar(ground, start, goal, (0, 0), ground.shape, 1.0)
        return cells, expanded + more
    stops = hierarchy.levels[1].cells[path]
    stops[0], stops[-1] = start, goal
    cells, more = _pieces(ground, stops)
    for _ in range(2):  # once from each end
        cells = _straightened(ground, cells[::-1].copy())
    return cells, expanded + more


def _straightened(ground: Array, cells: Array) -> Array:
    """The pieces meet in the middles of nodes, which no shortest path need visit."""
    corners = bends(ground, centre((cells.item(0, 0), cells.item(0, 1))), cells)
    straight: Array = cells_along(ground, np.vstack([cells[:1], corners]))
    return straight


@loop
def _search(
    cells: Array,
    firsts: Array,
    neighbours: Array,
    parents: Array,
    corridor: Array,
    start: int,
    goal: int,
) -> tuple[Array, int]:
    """A* on one level, among the nodes whose parent is in the corridor. There is always a path."""
    lengths, before = np.empty(len(cells), np.int64), np.empty(len(cells), np.int64)
    is_met, is_expanded = np.zeros(len(cells), np.bool_), np.zeros(len(cells), np.bool_)
    lengths[start], frontier, expanded = 0, [(0, 0, start)], 0
    while frontier[0][2] != goal:
        node = heappop(frontier)[2]
        if is_expanded[node]:
            continue
        is_expanded[node], expanded = True, expanded + 1
        for edge in range(firsts[node], firsts[node + 1]):
            other = neighbours[edge] + 0  # as wide an integer as `start`
            if is_expanded[other] or not corridor[parents[other]]:
                continue
            x, y = cells[other, 0], cells[other, 1]
            length = lengths[node] + octile(x - cells[node, 0], y - cells[node, 1])
            if not is_met[other] or length < lengths[other]:
                lengths[other], before[other], is_met[other] = length, node, True
                to_go = octile(x - cells[goal, 0], y - cells[goal, 1])
                heappush(frontier, (length + to_go, to_go, other))
    path = [goal]
    while path[-1] != start:
        path.append(before[path[-1]])
    return np.array(path[::-1]), expanded


@loop
def _pieces(ground: Array, stops: Array) -> tuple[Array, int]:
    """Join a cell of every few nodes by A*, within the box around those nodes' squares."""
    path, expanded = [stops[0, 0], stops[0, 1]], 0
    for first in range(0, len(stops) - 1, _NODES_A_PIECE):
        piece = stops[first : first + _NODES_A_PIECE + 1]
        xs, ys = piece[:, 0], piece[:, 1]
        low = xs.min() // WIDENING * WIDENING, ys.min() // WIDENING * WIDENING
        high = (xs.max() // WIDENING + 1) * WIDENING, (ys.max() // WIDENING + 1) * WIDENING
        cells, more = astar(ground, (xs[0], ys[0]), (xs[-1], ys[-1]), low, high, 1.0)
        for cell in cells[1:]:
            path.extend((cell[0], cell[1]))
        expanded += more
    return np.array(path).reshape(-1, 2), expanded
