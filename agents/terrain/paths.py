"""`find_path`: a way from one cell to another, by either of two methods."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import numpy as np
from noah_mesa.agents.checks import InputError, unknown
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.astar import astar
from noah_mesa.agents.terrain.refinement import refined
from noah_mesa.agents.terrain.terrain import Terrain, checked_terrain

#: Each gives the cells of a path as an array, and the number of nodes that it expanded.
METHODS: dict[str, Callable[[Terrain, Cell, Cell], tuple[Array, int]]] = {
    "astar": lambda terrain, *ends: astar(terrain.open, *ends, (0, 0), terrain.open.shape, 1.0),
    "refine": lambda terrain, *ends: refined(terrain.hierarchy, *ends),
}


class Path(NamedTuple):
    """What `find_path` returns."""

    length: float  # in km, from centre to centre
    cells: list[Cell]  # the start and the goal included
    expanded: int  # the nodes whose neighbours the search looked at, on all levels


def find_path(terrain: Terrain, start: Cell, goal: Cell, method: str = "astar") -> Path | None:
    """Return a path with its `length`, `cells` and nodes `expanded`, or None if there is no way.

    A path runs between the centres of cells, in eight directions. A diagonal step needs both
    cells beside it to be open.

    Args:
        terrain: From `load_map`, or a game's `model.terrain`.
        start: A cell (x, y). If it is blocked, there is no way.
        goal: Likewise.
        method: "astar" finds a shortest path. "refine" goes through the hierarchy of abstract
            maps, and finds a nearly shortest one with far less search.
    """
    terrain, search = checked_terrain(terrain), METHODS[checked_method(method)]
    start, goal = terrain.checked_cell("start", start), terrain.checked_cell("goal", goal)
    if not (terrain.is_open(start) and terrain.is_open(goal)):
        return None
    cells, expanded = search(terrain, start, goal)
    if not len(cells):
        return None
    return Path(length_of(cells), list(zip(*cells.T.tolist(), strict=True)), expanded)


def length_of(cells: Array) -> float:
    diagonals = int(np.diff(cells, axis=0).all(axis=1).sum())
    return len(cells) - 1 - diagonals + diagonals * sqrt(2)


def checked_method(method: object) -> str:
    if not (isinstance(method, str) and method in METHODS):
        raise InputError("method", unknown("a search method", method, METHODS))
    return method
