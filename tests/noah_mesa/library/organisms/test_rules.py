import copy
import pickle

import numpy as np
import pytest

from noah_mesa import OrganismsModel, StrategyError
from noah_mesa.library.organisms import STAY, Action, Brain, move, reproduce

# The start


def test_it_starts_with_no_food_and_one_full_organism_of_each_brain():
    model = OrganismsModel("farmer", rivals=["grazer", "grazer"], max_energy=321, seed=1)
    kinds = [type(one.brain).__name__ for one in model.agents]
    assert (kinds, model.agents.get("energy")) == (["Farmer", "Grazer", "Grazer"], [321] * 3)
    assert not model.food.any()
    first = model.datacollector.get_model_vars_dataframe().iloc[0].to_dict()
    rivals = {"grazer population": 1, "grazer (2) population": 1}
    assert first == {"population": 3, "food": 0, "own_population": 1, **rivals}


def test_the_founders_are_on_cells_of_their_own_which_the_seed_decides():
    def cells(seed):
        model = OrganismsModel(rivals=["grazer"] * 15, width=5, height=5, seed=seed)
        return [one.cell.coordinate for one in model.agents]

    assert len(set(cells(1))) == 16
    assert cells(1) == cells(1) != cells(2)


def test_the_defaults_are_the_courses():
    assert vars(OrganismsModel().parameters) == {
        **{"width": 20, "height": 20, "food_appears": 0.01, "food_doubles": 0.02, "rounds": 5000},
        **{"move_cost": 10, "food_energy": 100, "max_energy": 500, "max_food": 80},
    }


# Food


def test_food_appears_only_on_a_vacant_bare_cell_and_does_not_double_at_once(stage):
    world = stage(food_appears=1, food_doubles=1)
    world.put((0, 0), 500)
    world.food[1, 1] = 3
    world.step()
    assert (world.food[0, 0], world.food[1, 1], world.food[2, 2]) == (0, 6, 1)


def test_food_appears_with_chance_p(stage):
    world = stage(food_appears=0.1, width=60, height=60)
    world.step()
    assert world.food.mean() == pytest.approx(0.1, abs=0.015)


def test_each_unit_doubles_by_its_own_chance_and_not_the_whole_heap(stage):
    world = stage(food_doubles=0.25, width=40, height=40)
    world.food[:] = 16
    world.step()
    assert world.food.mean() == pytest.approx(20, abs=0.2)
    assert world.food.var() == pytest.approx(16 * 0.25 * 0.75, rel=0.15)


def test_food_stops_at_the_most_that_a_cell_holds(stage):
    world = stage(food_doubles=1, max_food=10)
    world.food[1, 1] = 6
    world.step()
    assert world.food[1, 1] == 10


def test_an_occupied_cell_grows_nothing(stage):
    world = stage(food_doubles=1)
    world.put((1, 1), 500)
    world.food[1, 1] = 4
    world.step()
    assert world.food[1, 1] == 4


@pytest.mark.parametrize(("energy", "seen", "left"), [(1, 101, 4), (400, 500, 4), (401, 401, 5)])
def test_it_eats_one_unit_before_it_acts_if_all_of_that_fits(stage, energy, seen, left):
    world = stage()
    organism = world.put((1, 1), energy)
    world.food[1, 1] = 5
    world.step()
    [view] = organism.brain.views
    assert (view.energy, view.food, world.food[1, 1]) == (seen, left, left)


def test_all_eat_before_any_acts(stage):
    world = stage()
    earlier, _ = world.put((1, 1), 100), world.put((2, 1), 100)
    world.food[2, 1] = 1
    world.step()
    assert not any(one.has_food for one in earlier.brain.views[0].neighbours)


def test_food_that_it_moves_onto_is_eaten_in_the_next_round(stage):
    world = stage()
    organism = world.put((1, 1), 100, move("east"))
    world.food[2, 1] = 1
    world.step()
    assert organism.energy == 90
    world.step()
    assert organism.energy == 189


# Acting


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [
        ((3, 2), "north", (3, 1)),
        ((3, 2), "east", (4, 2)),
        ((3, 0), "north", (3, 4)),
        ((3, 4), "south", (3, 0)),
        ((0, 2), "west", (6, 2)),
        ((6, 2), "east", (0, 2)),
    ],
)
def test_a_move_costs_v_and_wraps_at_every_edge(stage, start, direction, end):
    world = stage(move_cost=7)
    world.put(start, 100, move(direction))
    world.step()
    assert world.energies == {end: 93}


@pytest.mark.parametrize(
    ("energy", "action", "after"),
    [
        (2, STAY, {(1, 1): 1}),
        (1, STAY, {}),
        (11, move("east"), {(2, 1): 1}),
        (10, move("east"), {}),
        (3, move("east"), {}),
        (11, reproduce("east"), {}),
        (12, reproduce("east"), {(1, 1): 1, (2, 1): 1}),
        (111, reproduce("east"), {(1, 1): 50, (2, 1): 51}),
    ],
)
def test_what_each_action_leaves(stage, energy, action, after):
    world = stage()
    world.put((1, 1), energy, action)
    world.step()
    assert world.energies == after
    assert world.model.datacollector.model_vars["population"][-1] == len(after)


@pytest.mark.parametrize("action", [move("east"), reproduce("east")])
def test_a_blocked_action_costs_what_staying_does(stage, action):
    world = stage()
    world.put((1, 1), 5, action)
    world.put((2, 1), 100)
    world.step()
    assert world.energies == {(1, 1): 4, (2, 1): 99}


def test_a_child_has_a_new_brain_and_its_parents_number_and_waits_a_round(stage):
    world = stage()
    parent = world.put((1, 1), 110, reproduce("south", 2**32 - 1))
    parent.brain.byte = 9
    world.step()
    child = world.at((1, 2))
    assert type(child.brain) is type(parent.brain)
    assert (child.brain.briefing.inheritance, child.brain.views, child.byte) == (2**32 - 1, [], 0)
    assert parent.brain.briefing.inheritance is None
    world.step()
    assert len(child.brain.views) == 1


def test_the_upper_row_acts_first_whoever_is_older_or_further_left(stage):
    world = stage()
    world.put((1, 2), 100, move("east"))
    world.put((2, 1), 200, move("south"))
    world.step()
    assert world.energies == {(1, 2): 99, (2, 2): 190}


def test_within_a_row_the_left_acts_first_and_each_sees_what_the_earlier_left(stage):
    world = stage()
    world.put((2, 1), 100, move("west"))
    world.put((1, 1), 200, move("west"))
    world.step()
    assert world.energies == {(0, 1): 190, (1, 1): 90}


def test_one_that_moves_onto_a_later_cell_does_not_act_again(stage):
    world = stage()
    world.put((1, 1), 100, move("south"), move("south"))
    world.step()
    assert world.energies == {(1, 2): 90}


def test_the_cell_of_one_that_has_died_is_free_at_once(stage):
    world = stage()
    world.put((1, 1), 1)
    world.put((2, 1), 100, move("west"))
    world.step()
    assert world.energies == {(1, 1): 90}


# What a brain knows


def test_it_sees_whether_there_is_food_and_the_bytes_as_they_are_now(stage):
    world = stage()
    world.put((1, 0), 500).brain.byte = 200
    world.put((2, 1), 500)
    world.put((2, 2), 500)  # a corner is no neighbour
    organism = world.put((1, 1), 450)
    world.food[1, 1], world.food[0, 1], world.food[2, 1] = 3, 40, 2
    world.step()
    neighbours = [("north", False, 200), ("east", True, 0), ("south", False, None)]
    neighbours.append(("west", True, None))
    [view] = organism.brain.views
    assert view == (450, 3, tuple(neighbours), ("south", "west"), ("west",))
    assert {type(one.has_food) for one in view.neighbours} == {bool}
    assert isinstance(hash(view), int)  # so all of it is immutable


def test_it_is_told_v_u_m_and_k_and_nothing_else_of_the_world():
    model = OrganismsModel(move_cost=3, food_energy=40, max_energy=200, max_food=11)
    *numbers, _, rng = model.agents[0].brain.briefing
    assert numbers == [3, 40, 200, 11, None]
    assert rng is not model.random


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "returned None, but it must return STAY, move"),
        ("north", "returned 'north'"),
        (move, "must return STAY"),
        (move("up"), "chose 'up', but a direction is one of"),
        (move(["north"]), "but a direction is one of"),
        (Action("move"), "chose None"),
        (Action("fly", "north"), "must return STAY"),
        (reproduce("east", 2**32), "bequeathed 4294967296"),
        (reproduce("east", -1), "bequeathed -1"),
        (reproduce("east", 1.5), "bequeathed 1.5"),
    ],
)
def test_a_wrong_answer_names_the_brain_the_round_and_the_cause(stage, answer, words):
    world = stage()
    world.put((1, 1), 100, STAY, answer)
    world.step()
    with pytest.raises(StrategyError, match=r"Puppet, step 2: act\(\)") as fault:
        world.step()
    assert words in str(fault.value)


@pytest.mark.parametrize("byte", [256, -1, 1.0, True, None, "7"])
def test_what_is_no_byte_is_refused(stage, byte):
    world = stage()
    world.put((1, 1), 100).brain.byte = byte
    with pytest.raises(StrategyError, match="a byte is an integer from 0 to 255"):
        world.step()


def test_numpys_integers_will_do(stage):
    world = stage()
    world.put((1, 1), 100, reproduce("east", np.int64(5))).brain.byte = np.uint8(3)
    world.step()
    assert (world.at((1, 1)).byte, world.at((2, 1)).brain.briefing.inheritance) == (3, 5)


def test_an_exception_is_laid_at_the_door_of_the_rival_that_raised_it():
    class Broken(Brain):
        def act(self, view):
            return 1 / 0

    with pytest.raises(StrategyError, match=r"Broken, step 1: act\(\) raised ZeroDivisionError"):
        OrganismsModel(rivals=[Broken]).step()


# A whole run


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"width": 4}, "width"),
        ({"food_appears": 1.5}, "food_appears"),
        ({"move_cost": 2.5}, "move_cost"),
        ({"food_apears": 0.1}, "food_appears"),
        ({"settings": {"fertile": 7}}, "fertile"),
        ({"rivals": ["grazer"] * 16}, "at most 15"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        OrganismsModel(**arguments)


def crowd(seed):
    rivals = ["random", "farmer", "black_plague", "purple_pestilence"]
    return OrganismsModel(rivals=rivals, width=8, height=8, food_appears=0.05, rounds=60, seed=seed)


def played(model):
    model.run_model()
    return model.datacollector.model_vars


def test_a_seed_repeats_a_run_of_all_the_brains():
    assert played(crowd(1)) == played(crowd(1)) != played(crowd(2))
    assert len(played(crowd(1))["food"]) == 61


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_plays_on_as_the_original_does(copied):
    model = crowd(1)
    model.run_for(30)
    twin = copied(model)
    assert played(twin) == played(model) == played(crowd(1))
    assert np.array_equal(twin.grid.food.data, model.food)


@pytest.mark.parametrize(
    ("world", "population"),
    [
        ({}, 192.5),
        (
            {"width": 25, "height": 15, "food_appears": 0.02, "food_doubles": 0.1, "max_food": 10}
            | {"move_cost": 20, "food_energy": 50, "max_energy": 300},
            162.8,
        ),
    ],
)
def test_grazers_are_as_many_as_in_the_courses_simulator(world, population):
    """A short run. benchmarks/organisms.py makes the course's 40 long ones."""
    counts = played(OrganismsModel(seed=1, rounds=2000, **world))["population"]
    assert np.mean(counts[1000:]) == pytest.approx(population, rel=0.03)
