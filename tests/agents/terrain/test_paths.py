from itertools import pairwise
from math import dist, sqrt
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noah_mesa import NoahModel, Rules, find_path
from tests.helpers_terrain import WALLED, drawn, open_cells, terrains


def graph_of(terrain):
    graph = nx.Graph()
    graph.add_nodes_from(open_cells(terrain))
    for x, y in open_cells(terrain):
        for i, j in (x + 1, y), (x, y + 1), (x + 1, y + 1), (x + 1, y - 1):
            if all(map(terrain.is_open, [(i, j), (i, y), (x, j)])):
                graph.add_edge((x, y), (i, j), weight=dist((x, y), (i, j)))
    return graph


@settings(max_examples=40)
@given(terrain=terrains(90), seed=st.integers(0, 99))
def test_astar_is_shortest_and_both_methods_give_a_real_path_just_if_there_is_one(terrain, seed):
    graph, cells, rng = graph_of(terrain), open_cells(terrain), Random(seed)
    start = rng.choice(cells)
    shortest = nx.single_source_dijkstra_path_length(graph, start)
    for goal in rng.choices(cells, k=12):
        paths = [find_path(terrain, start, goal, method) for method in ("astar", "refine")]
        if goal not in shortest:
            assert paths == [None, None]
            continue
        assert paths[0].length == pytest.approx(shortest[goal])
        for path in paths:
            assert (path.cells[0], path.cells[-1]) == (start, goal)
            steps = [graph.edges[step]["weight"] for step in pairwise(path.cells)]
            assert path.length == pytest.approx(sum(steps))


def test_a_diagonal_needs_both_cells_beside_it():
    assert find_path(drawn(".. .."), (0, 0), (1, 1)).length == sqrt(2)
    assert find_path(drawn(".@ .."), (0, 0), (1, 1)).cells == [(0, 0), (0, 1), (1, 1)]
    assert find_path(drawn(".@ @."), (0, 0), (1, 1)) is None


@pytest.mark.parametrize("method", ["astar", "refine"])
def test_a_blocked_end_has_no_way_and_one_cell_is_a_path(method):
    terrain = drawn(WALLED)
    assert find_path(terrain, (5, 3), (0, 0), method) is None
    assert find_path(terrain, (0, 0), (5, 3), method) is None
    assert find_path(terrain, np.array([1, 2]), [1, 2], method) == (0, [(1, 2)], 0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"start": (12, 0)}, r"start: \(12, 0\) is off drawn.map, which is 12 cells wide and 8"),
        ({"goal": (0, -1)}, "goal: .* is off"),
        ({"goal": (0.5, 1)}, "goal: must be a whole number"),
        ({"goal": 7}, "goal: must be a cell"),
        ({"method": "a-star"}, "Did you mean 'astar'"),
        ({"terrain": "lakes"}, "must come from load_map"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        find_path(**{"terrain": drawn(WALLED), "start": (0, 0), "goal": (1, 1)} | arguments)


def test_refinement_is_nearly_shortest_with_a_tenth_of_the_search():
    terrain = NoahModel(terrain="maze", rules=Rules(map_size=400), seed=1).terrain
    ends = [((2, y), (397, 399 - y)) for y in range(8, 400, 40)]
    shortest, refined = (
        [find_path(terrain, *e, method) for e in ends] for method in ("astar", "refine")
    )
    assert (
        max(near.length / best.length for near, best in zip(refined, shortest, strict=True)) < 1.05
    )
    assert 10 * sum(path.expanded for path in refined) < sum(path.expanded for path in shortest)
