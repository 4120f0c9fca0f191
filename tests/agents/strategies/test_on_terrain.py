"""What the built-in strategies, and any that uses `Homing`, must do among obstacles."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import Homing, NoahModel, Rules, Strategy, centre, find_path, load_scenario
from tests.helpers_model import history, play
from tests.helpers_terrain import WALLED, staged, worlds


class Reckless(Strategy):
    """It goes as far from home as `Homing` allows, by whatever move adds most to the way back."""

    path_search = "astar"

    def __init__(self, briefing):
        super().__init__(briefing)
        self.homing = Homing(briefing)

    def move(self, view, heard):
        if self.homing.must_return(view):
            return self.homing.home
        rng, (x, y), km = self.briefing.rng, view.position, self.briefing.rules.speed + 1
        tries = [(x + rng.uniform(-km, km), y + rng.uniform(-km, km)) for _ in range(4)]
        return max(tries, key=lambda point: np.nan_to_num(self.homing.km_home(point), posinf=0))


class Diver(Reckless):
    """It makes for the lowest ground that it can find, and lingers there."""

    goal = None

    def move(self, view, heard):
        if self.homing.must_return(view):
            return self.homing.home
        rng, levels = self.briefing.rng, self.briefing.chart.forecast.levels
        if rng.random() < 0.1:
            cells = [divmod(rng.randrange(levels.size), len(levels)) for _ in range(3)]
            self.goal = rng.choice([centre(min(cells, key=levels.item)), self.briefing.ark, None])
        return self.goal


@pytest.mark.parametrize("strategy", [*BUILT_IN, Reckless])
@settings(max_examples=40)
@given(world=worlds())
def test_nobody_is_stranded_on_any_map_known_or_not(strategy, world):
    model = play(NoahModel(strategy=strategy, **world))
    assert model.stranded == []
    if model.rules.chart and not model.rules.shared_mind:  # then some rest
        assert history(model) == history(play(NoahModel(strategy=strategy, fast=False, **world)))


@pytest.mark.parametrize("strategy", [*BUILT_IN, Reckless, Diver])
@settings(max_examples=20)
@given(world=worlds(), share=st.sampled_from([0.6, 0.2, 1]), stumbles=st.sampled_from([0, 0.2]))
def test_nobody_is_caught_by_rising_water(strategy, world, share, stumbles):
    rules = replace(world["rules"], rising_water=share, stumble_probability=stumbles)
    model = NoahModel(strategy=strategy, **world | {"rules": rules})
    while model.running:
        model.step()
        assert all(model.terrain.is_open(helper.pos) for helper in model.helpers)
    assert model.stranded == []


@pytest.mark.parametrize("strategy", [*BUILT_IN, Reckless])
@settings(max_examples=10)
@given(world=worlds(), more=st.sampled_from([{}, {"rising_water": 0.6}, {"blocking": True}]))
def test_nobody_who_teleports_is_stranded(strategy, world, more):
    rules = replace(world["rules"], teleport=True, **more)
    assert play(NoahModel(strategy=strategy, **world | {"rules": rules})).stranded == []


def game(strategy, terrain="maze", seed=1, fast=True, **rules):
    rules = Rules(**{"map_size": 90, "rain_warning": 70} | rules)
    world = {"helpers": 3, "populations": [2, 4, 9, 30] * 3, "turns": 260, "track_every": 1}
    return NoahModel(strategy=strategy, terrain=terrain, rules=rules, seed=seed, fast=fast, **world)


@pytest.mark.parametrize("terrain", ["maze", "islands"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_resting_and_compiled_loops_change_no_game(name, terrain):
    fast, slow = (play(game(name, terrain, fast=fast, habitats=True)) for fast in (True, False))
    assert history(fast) == history(slow)
    assert min(helper.distance for helper in fast.helpers) > 60


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("chart", [True, False])
def test_each_fetches_animals_from_behind_a_wall(name, chart):
    model = staged(strategy=name, helpers=3, chart=chart, rain_warning=200)
    model = NoahModel(
        scenario=model.scenario, populations=[30] * 8, strategy=name, seed=2, track_every=1
    )
    assert play(model).tables["tracks"]["x"].max() > 6
    assert model.score > 0


@pytest.mark.parametrize("rules", [{}, {"chart": False, "shared_mind": True, "blocking": True}])
def test_a_copy_goes_on_as_the_game_does(rules):
    model = play(game("planner", **rules), 50)
    twins = copy.deepcopy(model), pickle.loads(pickle.dumps(model))
    assert [history(play(twin)) for twin in twins] == [history(play(model))] * 2


def test_homing_counts_the_walk_and_not_the_straight_line():
    model = staged(WALLED, ark=(4, 7), rain_warning=18)
    helper = next(iter(model.helpers))
    homing = Homing(helper.strategy.briefing)
    helper.position = centre((6, 7))
    play(model, 20)
    walk = find_path(model.terrain, (6, 7), (4, 7)).length
    assert walk == homing.km_home(helper.position) == 16
    assert homing.must_return(helper.view)
    assert not homing.in_reach(helper.view, centre((4, 6)))


def test_the_planners_share_out_the_ground_that_can_be_reached():
    rules = Rules(map_size=300, roughness=1)
    world = {"helpers": 4, "rules": rules, "settings": {"others_ground": 0, "traffic": 0}}
    model = NoahModel(terrain="lakes", ark=(20, 20), seed=3, **world)
    stakes = np.array([helper.strategy.route.ground.stake for helper in model.helpers])
    assert (stakes > 0).sum(axis=0).max() == 1
    assert stakes.sum(axis=(1, 2)) / stakes.sum() == pytest.approx([0.25] * 4, abs=0.03)
    reached = np.isfinite(next(iter(model.helpers)).strategy.briefing.chart.way_home.table)
    assert stakes.sum(axis=0).mean() == pytest.approx(reached.mean(), abs=0.01)


def test_the_planner_learns_where_species_live_and_values_those_habitats():
    names = ["desert", "grassland", "forest", "marsh"]
    model = play(game("planner", "lakes", habitats=True))
    route = next(iter(model.helpers)).strategy.route
    beliefs = route.habitats.beliefs(route.ground.fresh)
    met = np.flatnonzero(route.habitats.sightings.any(axis=1))
    assert len(met) >= 3
    assert [names[beliefs[s].argmax()] for s in met] == [model.species_habitats[s] for s in met]
    richness = route.habitats.richness(np.eye(12)[met[0]], route.ground.fresh)
    assert (richness == 1).mean() == pytest.approx(0.25, abs=0.05)
    assert np.median(richness) < 0.2


@pytest.mark.parametrize(("terrain", "seed"), [("lakes", 0), ("mountains", 2)])
def test_sheepdogs_do_not_stall_where_the_way_round_is_out_of_range(terrain, seed):
    world = {"scenario": load_scenario("sheepdog"), "populations": [40], "strategy": "sheepdog"}
    model = play(NoahModel(**world, terrain=terrain, seed=seed), 500)
    assert np.mean(model.helpers.get("distance")) > 400


def test_the_wall_follower_keeps_the_wall_on_its_right():
    pond = """
        .......
        ....@..
        ....@..
        .......
    """
    model = staged(pond, ark=(1, 1), strategy="wall_follower")
    helper, cells = next(iter(model.helpers)), []
    for _ in range(30):
        play(model, 1)
        cells.append(helper.pos)
    cells = [cell for cell, last in zip(cells, [(1, 1), *cells], strict=False) if cell != last]
    clockwise = [(3, 0), (4, 0), (5, 0), (5, 1), (5, 2), (5, 3), (4, 3), (3, 3), (3, 2), (3, 1)]
    assert cells[:22] == [(2, 1), (3, 1), *clockwise, *clockwise]
