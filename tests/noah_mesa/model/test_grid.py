"""The landscape must answer as a stock `MultiGrid` with the same agents on it would."""

import mesa
import numpy as np
import pytest
from mesa.space import MultiGrid, PropertyLayer

from tests.helpers_model import MALE, give, lively, person, play, put, stage

CELLS = [(x, y) for x in range(10) for y in range(10)]

QUERIES = {
    "size": lambda g: (g.width, g.height, g.num_cells, g.torus),
    "[x, y]": lambda g: [g[cell] for cell in CELLS],
    "[x][y]": lambda g: [g[x][y] for x, y in [*CELLS, (-1, -1)]],
    "[x]": lambda g: list(g[3]),
    "slices": lambda g: [g[3, :], g[:, 4], g[2:5, 1:8:2], g[3][2:6]],
    "[cells]": lambda g: g[(3, 4), (0, 0), (9, 9)],
    "iter": list,
    "coord_iter": lambda g: list(g.coord_iter()),
    "agents": lambda g: list(g.agents),
    "cell contents": lambda g: [g.get_cell_list_contents(c) for c in (CELLS, [(3, 4)], (3, 4))],
    "is_cell_empty": lambda g: [g.is_cell_empty(cell) for cell in CELLS],
    "empties": lambda g: (sorted(g.empties), g.exists_empty_cells()),
    "empty_mask": lambda g: g.empty_mask.tolist(),
    "select_cells": lambda g: g.select_cells(only_empty=True),
    "neighborhood": lambda g: [g.get_neighborhood(cell, True, radius=2) for cell in CELLS],
    "neighborhood mask": lambda g: g.get_neighborhood_mask((0, 4), False, True, 2).tolist(),
    "neighbors": lambda g: [g.get_neighbors(cell, moore=False) for cell in CELLS],
    "iter_neighbors": lambda g: list(g.iter_neighbors((3, 4), True, True, 3)),
    "out_of_bounds": lambda g: [g.out_of_bounds(cell) for cell in [(9, 9), (10, 0), (0, -1)]],
}


@pytest.fixture(scope="module")
def twins():
    model = play(lively(), 20)
    assert set(model.tables["animals"]["state"]) == {"free", "carried", "aboard"}
    stock, stock_model = MultiGrid(10, 10, torus=False), mesa.Model(rng=1)
    stock.build_empties()  # or it would not keep its mask up to date
    for agent in model.agents:
        stand_in = mesa.Agent(stock_model)
        stand_in.unique_id = agent.unique_id
        stock.place_agent(stand_in, agent.pos)
    return model.grid, stock


def by_id(answer):
    if isinstance(answer, list | tuple):
        return [by_id(part) for part in answer]
    return getattr(answer, "unique_id", answer)


@pytest.mark.parametrize("query", QUERIES)
def test_query_agrees_with_a_stock_multigrid(twins, query):
    ours, stock = twins
    if query == "empty_mask":  # Mesa's own is wrong once agents have been placed
        expected = [[stock.is_cell_empty((x, y)) for y in range(10)] for x in range(10)]
    elif query == "select_cells":
        expected = sorted(stock.empties)
    else:
        expected = QUERIES[query](stock)
    assert by_id(QUERIES[query](ours)) == by_id(expected)


def test_mesas_ways_of_moving_work_on_animals_and_people():
    model = stage()
    grid, helper, animal = model.grid, person(model, 1), put(model, (1, 2))
    grid.swap_pos(helper, animal)
    assert (helper.position, grid[1, 2], animal.pos) == ((1, 2), [helper], (30, 30))
    grid.move_agent_to_one_of(animal, [(0, 0), (28, 28)], selection="closest")
    assert animal.pos == (28, 28)
    empties = grid.empties
    grid.move_to_empty(animal)
    assert animal.pos in empties
    grid.remove_agent(animal)
    assert animal.pos is None
    assert len(grid.agents) == 2


def test_moving_a_carried_animal_frees_it():
    model = stage()
    helper = person(model, 1, at=(10, 10))
    (animal,) = give(helper, (0, MALE))
    model.grid.move_agent(animal, np.array([5, 6]))
    assert (helper.flock, animal.free, animal.pos) == ((), True, (5, 6))


@pytest.mark.parametrize("cell", [(-1, 0), (0, 40), (10**12, 0)])
def test_a_cell_off_the_map_is_refused_and_nothing_moves(cell):
    model = stage()
    for agent in (put(model, (30, 30)), person(model, 1)):
        with pytest.raises(ValueError, match="off the map"):
            model.grid.move_agent(agent, cell)
        assert agent in model.grid[30, 30]


def test_placing_twice_warns_and_leaves_one_copy():
    model = stage()
    animal = put(model, (1, 1))
    with pytest.warns(UserWarning, match="already placed"):
        model.grid.place_agent(animal, (2, 2))
    assert (model.grid[1, 1], model.grid[2, 2]) == ([], [animal])


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_property_layers_fit():
    grid = stage().grid
    grid.add_property_layer(PropertyLayer("height", 40, 40, 0.0, dtype=float))
    grid.properties["height"].set_cell((3, 4), 9.0)
    assert grid.select_cells(extreme_values={"height": "highest"}) == [(3, 4)]
