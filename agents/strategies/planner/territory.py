"""Divides the ground that can be reached among the team, with no word spoken.

The ways home from all places form a tree. Going round that tree, as a wedge goes round the Ark,
and cutting the round into equal areas gives each helper whole branches: the land behind one pass,
say. The tree's nodes are those of one level of the hierarchy of abstract maps.
"""

from functools import lru_cache
from math import pi, tau

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.terrain.hierarchy import Level
from noah_mesa.agents.terrain.terrain import Terrain
from noah_mesa.agents.terrain.way_home import WayHome
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

_MOST_NODES = 8000


def stakes(briefing: Briefing, radius: float, squares: int, others: float, busy_km: float) -> Array:
    """For `Ground.stake`. A square counts by the share of it from which the Ark can be reached."""
    assert briefing.chart
    places, km, shares = survey(briefing.chart.land, briefing.chart.way_home, radius, squares)
    is_own = (places * briefing.helpers).astype(int) == briefing.id - 1
    weights: Array = np.where(is_own, shares, np.float32(others) * shares) * km / (km + busy_km)
    return weights.astype(np.float32)


@lru_cache(maxsize=1)
def survey(
    terrain: Terrain, way_home: WayHome, radius: float, squares: int
) -> tuple[Array, Array, Array]:
    """For each square: its place in the round (0 to 1), its km from home, and its open share."""
    hierarchy = terrain.hierarchy
    small = (n for n, level in hierarchy.levels.items() if len(level.cells) <= _MOST_NODES)
    number = next(small, hierarchy.top)
    level, root = hierarchy.levels[number], hierarchy.numbers(way_home.ark)[number]
    areas = level.sizes * (way_home.table[*level.cells.T] * way_home.speed <= radius) + 1e-6
    order = _round_the_tree(level, root)
    places = np.zeros(len(areas))
    places[order] = (areas[order].cumsum() - areas[order] / 2) / areas[order].sum()

    cells, shares = _open_cells(way_home.table, way_home.ark, squares)
    nodes = hierarchy.holders_at(number, cells)
    return places[nodes], way_home.table[cells] * way_home.speed + 1e-6, shares


def _round_the_tree(level: Level, root: int) -> list[int]:
    """Depth first, and at each fork from right to left."""
    points = level.cells[:, 0] + 1j * level.cells[:, 1]
    ones, others = level.edges.nonzero()
    steps, outward = points[others] - points[ones], points[others] - points[root]
    # Of two ways that are as long, the one that points away from the Ark. So branches fan out.
    costs = abs(steps) * (1 + 0.01 * np.angle(steps * outward.conj()) ** 2)
    graph = csr_array((costs, (ones, others)), level.edges.shape)
    parents = dijkstra(graph, indices=root, return_predecessors=True)[1]
    nodes = np.flatnonzero(parents >= 0)
    forks = parents[nodes]
    came = np.where(forks == root, 1, points[forks] - points[np.maximum(parents[forks], 0)])
    turns = (np.angle((points[nodes] - points[forks]) / came) + pi) % tau
    branches: dict[int, list[int]] = {}
    for node in nodes[np.argsort(-turns, kind="stable")].tolist():
        branches.setdefault(parents.item(node), []).append(node)
    order, waiting = [], [root]
    while waiting:
        order.append(waiting.pop())
        waiting += branches.get(order[-1], [])
    return order


@loop
def _open_cells(moves: Array, ark: Cell, squares: int) -> tuple[tuple[Array, Array], Array]:
    """For each square: a cell of it that has a way home, and the share that have.

    A square with none gets the Ark's cell.
    """
    size = len(moves)
    xs, ys = np.full((squares, squares), ark[0]), np.full((squares, squares), ark[1])
    shares = np.zeros((squares, squares), np.float32)
    for i in range(squares):
        for j in range(squares):
            columns = range(
                i * size // squares, max(1 + i * size // squares, (i + 1) * size // squares)
            )
            rows = range(
                j * size // squares, max(1 + j * size // squares, (j + 1) * size // squares)
            )
            for x in columns:
                for y in rows:
                    if moves[x, y] < np.inf:
                        xs[i, j], ys[i, j] = x, y
                        shares[i, j] += 1
            shares[i, j] /= len(columns) * len(rows)
    return (xs, ys), shares
