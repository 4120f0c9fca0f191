"""What a Mesa user would try without reading our manual."""

import copy
import pickle

import mesa
import pytest

from noah_mesa import Animal, Helper, Noah, NoahModel
from tests.helpers_model import (
    FEMALE,
    MALE,
    animals,
    give,
    history,
    kinds,
    lively,
    person,
    play,
    put,
    stage,
)


def test_agents_by_type_select_and_groupby():
    model = lively()
    counts = {kind: len(agents) for kind, agents in model.agents_by_type.items()}
    assert counts == {Noah: 1, Helper: 4, Animal: 68}
    assert len(model.agents.select(agent_type=Animal).select(lambda a: a.species == 1)) == 6
    assert model.agents_by_type[Animal].groupby("species").count() == {0: 2, 1: 6, 2: 20, 3: 40}


def test_shuffle_do_steps_animals_with_fresh_dice():
    model = stage(animal_move_probability=1)
    animal = put(model, (20, 20))
    model.step()
    steps = set()
    for _ in range(15):
        x, y = animal.pos
        model.agents_by_type[Animal].shuffle_do("step")
        steps.add((animal.pos[0] - x, animal.pos[1] - y))
    assert steps == {(-1, 0), (1, 0), (0, -1), (0, 1)}


def test_a_model_subclass_can_add_to_a_turn_and_fast_makes_no_difference():
    class Stampede(NoahModel):
        def step(self):
            super().step()
            self.agents_by_type[Animal].shuffle_do("step")

    game = history(play(lively(Stampede)))
    assert game == history(play(lively(Stampede, fast=False)))
    assert game != history(play(lively()))


def test_a_helper_subclass_is_used():
    class Hasty(Helper):
        def step(self):
            super().step()
            super().step()

    model = play(lively(helper_class=Hasty), 1)
    assert max(helper.distance for helper in model.agents_by_type[Hasty]) == pytest.approx(2)


def test_an_overridden_animal_step_replaces_the_compiled_one():
    class Sloth(Animal):
        naps = 0

        def step(self):
            self.naps += 1

    model = stage(animal_move_probability=1)
    sloth, plain = Sloth(model, 0, MALE), put(model, (20, 20))
    model.grid.place_agent(sloth, (10, 10))
    play(model, 3)
    assert (sloth.pos, sloth.naps) == ((10, 10), 3)
    assert plain.pos != (20, 20)


def test_an_override_that_calls_super_plays_the_same_game_even_among_plain_animals():
    class Watched(Animal):
        def step(self):
            super().step()

    games = []
    for classes in ([Animal] * 3, [Animal, Watched, Animal]):
        model = lively()
        for animal_class in classes * 10:
            model.grid.place_agent(animal_class(model, 0, MALE), (7, 7))
        games.append(history(play(model)))
    assert games[0] == games[1]
    assert history(play(lively(animal_class=Watched))) == history(play(lively()))


def test_animals_can_breed_and_die_in_their_own_step():
    class Mayfly(Animal):
        def step(self):
            for _ in range(2):
                self.model.grid.place_agent(Mayfly(self.model, 0, FEMALE), self.pos)
            self.remove()

    model = stage()
    model.grid.place_agent(Mayfly(model, 0, FEMALE), (10, 10))
    play(model, 8)
    assert len(animals(model)) == len(model.grid[10, 10]) == 256
    assert model.tables["turns"]["animals_free"].iloc[-1] == 256


def test_an_animal_added_in_mid_game_is_seen_and_moves():
    model = play(stage(animal_move_probability=1), 5)
    (animal,) = Animal.create_agents(model, 1, 2, FEMALE)
    model.step()  # it has no place yet
    model.grid.place_agent(animal, (28, 30))
    model.step()
    assert kinds(person(model, 1).strategy.view.animals) == [(2, None)]
    assert animal.pos != (28, 30)


@pytest.mark.parametrize(("species", "gender"), [(5, MALE), (-1, MALE), (0, "male")])
def test_an_animal_of_no_known_kind_is_refused(species, gender):
    model = stage()
    with pytest.raises(ValueError, match=r"^(species|gender): "):
        Animal(model, species, gender)
    assert animals(model) == []


def test_an_animal_can_be_removed_wherever_it_is():
    model = stage(2)
    at_home, away = person(model, 1), person(model, 2, at=(28, 30))
    aboard, mate = give(at_home, (0, MALE), (0, FEMALE))
    (carried,) = give(away, (1, MALE))
    for animal in (aboard, carried, put(model, (29, 30))):
        animal.remove()
        animal.remove()  # Mesa lets one do it twice
    model.step()
    view = at_home.strategy.view
    assert animals(model) == [mate]
    assert (view.animals, view.aboard, away.strategy.view.flock) == ((), {(0, FEMALE)}, ())
    assert (model.score_aboard, model.species_saved) == (1, 0)


def test_a_removed_helper_frees_its_flock_and_strands_nobody():
    model = stage(2)
    give(person(model, 1), (0, MALE))
    lost = person(model, 2, at=(10, 10))
    (animal,) = give(lost, (1, MALE))
    lost.remove()
    play(model)
    assert (animal.free, model.grid[10, 10], model.score) == (True, [animal], 1)


def test_remove_all_agents_empties_the_grid():
    model = play(lively(), 20)
    model.remove_all_agents()
    assert len(model.grid.empties) == 100


def test_an_agent_of_ones_own_can_stand_on_the_grid_unseen():
    model = stage()
    tree = mesa.Agent(model)
    model.grid.place_agent(tree, (30, 30))
    model.step()
    assert tree in model.grid[30, 30]
    assert [other.id for other in person(model, 1).strategy.view.people] == [0]
    assert model.helpers_home == 1


def test_own_reporters():
    model = lively(
        model_reporters={"agents": lambda m: len(m.agents), "over": "flooded"},
        agent_reporters={"species": "species", "x": lambda agent: agent.pos[0]},
    )
    play(model, 3)
    turns = model.datacollector.get_model_vars_dataframe()
    assert turns["agents"].iloc[-1] == len(model.agents)
    assert list(turns["over"]) == [False] * 3
    now = model.datacollector.get_agent_vars_dataframe().xs(3, level="Step")
    assert now["x"].to_dict() == {agent.unique_id: agent.pos[0] for agent in model.agents}
    assert now["species"].isna().sum() == 5  # people have none


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_copy_made_in_mid_game_plays_on_alike_and_apart(clone):
    model = play(lively(), 20)
    twin = play(clone(model))
    assert model.turn == 20
    assert history(twin) == history(play(model))
