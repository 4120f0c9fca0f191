"""What a Mesa user would try without reading our manual."""

from dataclasses import replace

import mesa
import pytest

from noah_mesa import Animal, Helper, Noah, NoahModel, Rules, Strategy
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


@pytest.mark.parametrize("strategy", ["planner", "greedy", "sectors", "random", "sheepdog"])
def test_a_helper_can_join_in_mid_game(strategy):
    model = play(lively(strategy=strategy), 7)
    late = model.add_helper()
    play(model)
    assert (late.id, model.helpers_home, model.stranded) == (5, 5, [])
    assert late.distance > 0
    with pytest.raises(ValueError, match=r"use model\.add_helper\(\)"):
        Helper(model)


def test_setting_pos_moves_a_helper_and_leaves_no_ghost_of_ones_own_agent():
    model = stage()
    helper, tree = person(model, 1), mesa.Agent(model)
    model.grid.place_agent(tree, (5, 5))
    helper.pos = tree.pos = (7, 7)
    model.grid.move_agent(tree, (7, 7))
    assert (helper.position, model.grid[7, 7], model.grid[5, 5]) == ((7, 7), [helper, tree], [])


def test_a_step_or_a_grid_that_replaces_the_games_is_told_what_to_do():
    model = lively()
    with pytest.raises(AttributeError, match=r"call super\(\)\.step\(\)"):
        model.agents.do("step")
    model.grid = mesa.space.MultiGrid(5, 5, torus=False)
    with pytest.raises(ValueError, match="grid: the game needs its own"):
        model.step()


CHANGES = {
    "sight": 1,
    "speed": 0.5,
    "stumble_probability": 0.5,
    "miss_probability": 0.9,
    "shuffle": True,
    "herding": True,
    "shared_mind": True,
}


@pytest.mark.parametrize("name", CHANGES)
def test_rules_that_are_replaced_before_the_first_turn_give_the_game_of_those_rules(name):
    class Watcher(Strategy):
        def move(self, view, heard):
            return (view.turn + len(view.animals) + len(view.shared or ())) % 10, view.turn % 7

    usual = Rules(map_size=10, rain_warning=10)
    changed = replace(usual, **{name: CHANGES[name]})
    games = [NoahModel(rules=one, strategy=Watcher, seed=1) for one in (usual, changed, usual)]
    games[0].rules = changed
    replaced, built, unchanged = (history(play(game)) for game in games)
    assert replaced == built != unchanged


def test_a_what_if_can_be_switched_on_and_off_in_mid_game():
    model = play(lively(strategy="random"), 5)
    usual, walked = model.rules, model.helpers.get("distance")
    model.rules = replace(usual, stumble_probability=1, herding=True)
    assert play(model, 5).helpers.get("distance") == walked
    model.rules = usual
    assert sum(play(model, 5).helpers.get("distance")) > sum(walked)
    assert list(model.tables["turns"]["within_15_km"].isna()) == [True] * 5 + [False] * 10
    with pytest.raises(ValueError, match="map_size: cannot change"):
        model.rules = Rules(sight=2)
