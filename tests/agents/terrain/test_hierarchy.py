import copy
import pickle

import networkx as nx
import pytest
from hypothesis import given, settings

from noah_mesa import Terrain
from tests.helpers_terrain import WALLED, drawn, open_cells, terrains


def cells_under(node):
    return (
        [node.cell] if node.level == 0 else [c for one in node.children for c in cells_under(one)]
    )


@settings(max_examples=25)
@given(terrain=terrains(24))
def test_the_nodes_of_a_level_are_the_connected_parts_of_its_squares(terrain):
    cells = open_cells(terrain)
    ground = nx.grid_2d_graph(terrain.width, terrain.height).subgraph(cells)
    for level in range(1, terrain.hierarchy.top + 1):
        squares = nx.Graph(ground)
        squares.remove_edges_from(
            (a, b)
            for a, b in ground.edges
            if any(i >> 2 * level != j >> 2 * level for i, j in zip(a, b, strict=True))
        )
        nodes = {terrain.node(cell, level) for cell in cells}
        parts = nx.connected_components(squares)
        assert sorted(sorted(cells_under(node)) for node in nodes) == sorted(map(sorted, parts))
        for node in nodes:
            assert terrain.node(node.cell, level) == node
            assert {(child.parent, child.level) for child in node.children} == {(node, level - 1)}


def test_the_top_has_a_node_for_each_area_and_no_parent():
    terrain = drawn(WALLED)
    outside, room = terrain.node((0, 0)).parent.parent, terrain.node((9, 3), 2)
    assert (outside.level, outside.parent) == (2, None)
    assert cells_under(room) == [(9, 3)]
    with pytest.raises(ValueError, match="is blocked"):
        terrain.node((5, 3))


def test_a_terrain_is_a_value_that_cannot_be_changed():
    cells = [[True, False, True], [True, True, True]]
    terrain = Terrain(cells)
    assert (terrain.width, terrain.height, terrain.is_open((0, 1))) == (2, 3, False)
    assert pickle.loads(pickle.dumps(terrain)) == copy.deepcopy(terrain) == Terrain(cells)
    assert terrain != Terrain([[True] * 3] * 2)
    with pytest.raises(ValueError, match="read-only"):
        terrain.open[0, 0] = False
    with pytest.raises(ValueError, match="table of true and false"):
        Terrain(["..", ".@"])
