"""The public methods of Mesa's `Model`, `Agent` and `MultiGrid`, against a stock model.

The grid's queries are in test_grid.py.
"""

from copy import deepcopy
from random import Random

import mesa
import numpy as np
import pandas as pd
import pytest
from mesa.space import MultiGrid, PropertyLayer

from noah_mesa import Animal, Helper, NoahModel, OrganismsModel, TyrrellModel
from tests.helpers_model import MALE, give, history, lively, person, play, put, stage

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")  # Mesa 3.5 deprecates `seed`

CELLS = [(28 + x, 28 + y) for x in range(4) for y in range(4)]


class Twins:
    """Our game, and a stock model with a plain agent for each of ours."""

    def __init__(self, seed):
        self.ours, self.stock = stage(3, seed=seed), mesa.Model(rng=seed)
        self.stock.grid = MultiGrid(40, 40, torus=False)
        for cell in CELLS[:6]:
            put(self.ours, cell)
        self.ours.grid.place_agent(mesa.Agent(self.ours), CELLS[0])
        self.pairs = [(agent, mesa.Agent(self.stock)) for agent in self.ours.agents]
        for agent, plain in self.pairs:
            self.stock.grid.place_agent(plain, agent.pos)

    def both(self, call):
        """Calls it with each model and its agents, and gives the answers."""
        sides = zip((self.ours, self.stock), zip(*self.pairs, strict=True), strict=True)
        return [call(model, agents) for model, agents in sides]


def state(model, agents):
    cells = {cell: sorted(map(agents.index, model.grid[cell])) for cell in CELLS}
    return cells, [(one.pos, one in model.agents) for one in agents], model.random.getstate()


def lifted_and_placed(model, one, other, cell):
    model.grid.remove_agent(one)
    model.grid.place_agent(one, cell)


MOVES = [
    lambda model, one, other, cell: model.grid.move_agent(one, cell),
    lambda model, one, other, cell: model.grid.swap_pos(one, other),
    lambda model, one, other, cell: model.grid.move_agent_to_one_of(one, CELLS[:]),
    lambda model, one, other, cell: model.grid.move_agent_to_one_of(one, CELLS[::3], "closest"),
    lambda model, one, other, cell: model.grid.move_agent_to_one_of(one, []),
    lambda model, one, other, cell: (one.advance(), model.step()),
    lifted_and_placed,
]
REMOVALS = [
    lambda model, one, other, cell: (model.grid.remove_agent(one), one.remove(), one.remove()),
    lambda model, one, other, cell: (model.grid.remove_agent(one), model.deregister_agent(one)),
]


@pytest.mark.parametrize("seed", range(5))
def test_moves_and_removals_leave_what_they_leave_in_a_stock_model(seed):
    twins, dice = Twins(seed), Random(seed)
    left = list(range(len(twins.pairs)))
    for call in dice.sample(MOVES * 10 + REMOVALS * 3, 76):
        a, b, cell = *dice.sample(left, 2), dice.choice(CELLS)
        twins.both(lambda model, agents: call(model, agents[a], agents[b], cell))  # noqa: B023
        if call in REMOVALS:
            left.remove(a)
        ours, stock = twins.both(state)
        assert ours == stock


def layers(model, agents):
    model.grid.add_property_layer(PropertyLayer("wet", 40, 40, 0, dtype=int))
    model.grid.properties["wet"].data[3, 4] = 1
    found = model.grid.select_cells(extreme_values={"wet": "highest"})
    model.grid.remove_property_layer("wet")
    return found, model.grid.properties


def to_empty(model, agents):
    model.grid.build_empties()
    empty = set(model.grid.empties)
    model.grid.move_to_empty(agents[-2])
    return agents[-2].pos in empty, len(empty) - len(model.grid.empties)


CALLS = {
    "layers": layers,
    "move_to_empty": to_empty,
    "default_val": lambda model, _: model.grid.default_val(),
    "torus_adj": lambda model, _: model.grid.torus_adj((3, 4)),
    "iter_neighborhood": lambda model, _: list(model.grid.iter_neighborhood((0, 0), True)),
    "dice": lambda _, agents: [(one.random.random(), one.rng.random()) for one in agents],
    "agents": lambda model, agents: [*map(agents.index, model.agents.shuffle())],
    "remove_all_agents": lambda model, _: (model.remove_all_agents(), len(model.agents)),
    "steps": lambda model, _: (model.step(), model.step(), model.steps, model.running),
    "register again": lambda model, agents: (
        agents[5].remove(),
        model.register_agent(agents[5]),
        agents[5] in model.agents_by_type[type(agents[5])],
    ),
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_answers_as_in_a_stock_model(call):
    ours, stock = Twins(1).both(CALLS[call])
    assert ours == stock


@pytest.mark.skipif(not hasattr(mesa.Model, "schedule_event"), reason="new in Mesa 3.5")
def test_events_and_agents_from_a_table_are_as_in_a_stock_model():
    def timed(model, _):
        def note():
            seen.append((model.time, model.steps))

        seen = []
        model.schedule_event(note, at=1.5)
        model.schedule_recurring(note, mesa.time.Schedule(interval=2, start=2))
        model.run_for(3)
        model.run_until(6.5)
        return seen, model.time, model.steps

    ours, stock = Twins(1).both(timed)
    assert ours == stock
    made = Animal.from_dataframe(stage(), pd.DataFrame({"species": [1, 2]}), gender=MALE)
    assert made.get("species") == [1, 2]


@pytest.mark.parametrize("kind", [lively, OrganismsModel, TyrrellModel])
@pytest.mark.parametrize("seed", [None, 7])
def test_a_reset_gives_the_generators_of_a_new_stock_model(kind, seed):
    model, stock = kind(seed=1), mesa.Model(rng=seed or 1)
    first = stock.random.random(), stock.rng.random()
    for given in (seed, None):
        play(model, 2).rng.random()
        model.reset_randomizer(given)
        model.reset_rng(given)
        assert (model.random.random(), model.rng.random()) == first


@pytest.mark.parametrize(
    ("reset", "odd"),
    [(NoahModel.reset_randomizer, "text"), (NoahModel.reset_rng, np.random.SeedSequence(3))],
)
def test_a_reset_starts_the_games_own_dice_again(reset, odd):
    model = play(lively(), 1)
    first = model.dice.thrown.copy()

    def future(seed):
        reset(twin := deepcopy(model), seed)
        return history(play(twin, 10))

    assert future(2) == future(2) != future(odd) == future(odd) != future(None) == future(1)
    reset(play(model, 5))
    assert list(play(model, 1).dice.thrown) == list(first)


PUT_BACK = [
    lambda model, agent: model.grid.move_agent(agent, (3, 3)),
    lambda model, agent: model.grid.place_agent(agent, (3, 3)),
    lambda model, agent: model.grid.move_to_empty(agent),
    lambda model, agent: setattr(agent, "pos", (3, 3)),
]


@pytest.mark.parametrize("put_back", PUT_BACK)
@pytest.mark.parametrize("remove", [lambda _, one: one.remove(), NoahModel.deregister_agent])
def test_nobody_is_on_the_map_and_not_in_the_model(remove, put_back):
    model = stage(2)
    helper = person(model, 2, at=(10, 10))
    (led,) = give(helper, (1, MALE))
    for agent in (put(model, (5, 5)), helper):
        remove(model, agent)
        with pytest.raises(ValueError, match="was removed"):
            put_back(model, agent)
    assert set(model.grid.agents) == set(model.agents)
    assert (led.free, led.pos) == (True, (10, 10))


def test_another_models_animal_and_a_removed_person_cannot_join():
    model, other = stage(), stage()
    with pytest.raises(ValueError, match="of another model"):
        model.grid.move_agent(put(other, (1, 1)), (2, 2))
    (helper := person(model, 1)).remove()
    with pytest.raises(ValueError, match="add_helper"):
        model.register_agent(helper)


def test_a_helper_that_is_removed_in_mid_turn_does_not_walk_on():
    class Rival(Helper):
        def step(self):
            super().step()
            if self.id == 1 and self.model.turn == 2:
                person(self.model, 3).remove()

    model = play(lively(helper_class=Rival))
    assert set(model.grid.agents) == set(model.agents)
    assert model.helpers.get("id") == [1, 2, 4]
