"""Strategies are told when a rule changes in mid-game, and the built-in ones act on it."""

import pickle
from dataclasses import replace
from math import dist

import pytest
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import Greedy, Homing, NoahModel, Rules, Strategy, StrategyError, centre
from noah_mesa.model.steering import Steered
from noah_mesa.teaching.starter import Mine
from tests.helpers_changes import GROUNDS, OddGame
from tests.helpers_model import (
    ARK,
    FEMALE,
    MALE,
    Puppet,
    give,
    history,
    kinds,
    person,
    play,
    put,
    stage,
)
from tests.helpers_terrain import staged


def change(model, **rules):
    model.rules = replace(model.rules, **rules)
    return model


def game(strategy, **rules):
    rules = Rules(**{"map_size": 100, "rain_warning": 60} | rules)
    world = {"helpers": 3, "populations": [6] * 30, "turns": 160, "seed": 1}
    return NoahModel(rules=rules, strategy=strategy, **world)


class Listener(Puppet):
    told = ()

    def rules_changed(self, old):
        self.told += ((old.sight, self.briefing.rules.sight),)


def test_everyone_is_told_once_and_equal_rules_tell_nobody():
    model = play(stage(2, strategy=Listener), 3)
    change(change(change(model, sight=2), sight=2), sight=7)
    assert [person(model, i).strategy.told for i in range(3)] == [((5, 2), (2, 7))] * 3


def test_an_exception_in_the_hook_is_the_strategys_fault():
    class Fragile(Strategy):
        def rules_changed(self, old):
            raise KeyError("speed")

    with pytest.raises(StrategyError, match=r"Fragile, Noah.* rules_changed\(\) raised KeyError"):
        change(stage(strategy=Fragile), speed=2)


def test_a_strategy_inside_another_is_told():
    class Wrapper(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.inner = Listener(briefing)
            self.inner.outer = self

    assert person(change(stage(strategy=Wrapper), sight=2), 1).strategy.inner.told == ((5, 2),)


def test_one_that_was_set_aside_is_told_when_it_is_handed_back():
    helper = person(model := stage(strategy=Listener), 1)
    own, helper.strategy = helper.strategy, Steered(helper)
    change(change(model, sight=2), sight=3)
    assert (helper.strategy.briefing.rules.sight, own.told) == (3, ())
    helper.strategy = own
    assert own.told == ((5, 3),)


def test_the_chart_is_not_given_away_with_the_new_rules():
    model = change(staged(chart=False), speed=2)
    assert person(model, 1).strategy.briefing.rules.terrain == "plain"


def test_to_keep_a_flock_of_an_earlier_size_is_no_fault():
    helper = person(model := stage(flock_size=1), 1, (5, 5))
    change(model, flock_size=3)
    give(helper, (0, MALE), (1, MALE), (2, MALE))
    helper.strategy.keep = lambda encounter: list(encounter.flock)
    play(change(model, flock_size=2), 1)
    assert (kinds(helper.flock), model.grid.animals_free) == ([(0, MALE), (1, MALE)], 1)


def test_greedy_keeps_the_rarest_of_a_flock_that_is_now_too_large():
    rules = Rules(map_size=200, rain_warning=200, animal_move_probability=0)
    model = NoahModel(helpers=1, populations=[9, 2], rules=rules, strategy="greedy", seed=1)
    helper = person(model, 1, (20.5, 20.5))
    put(model, (20, 20), 0, MALE)
    put(model, (20, 20), 1, FEMALE)
    assert len(person(play(model, 1), 1).flock) == 2
    play(change(model, flock_size=1), 1)
    assert kinds(helper.flock) == [(1, FEMALE)]


def test_a_homing_needs_no_hook_and_turns_back_at_once_though_it_is_dry():
    class Fugitive(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.homing = Homing(briefing)

        def move(self, view, heard):
            return self.homing.home if self.homing.must_return(view) else (0, 30.5)

    model = play(stage(strategy=Fugitive, turns=60), 15)
    x, _ = person(model, 1).position
    play(change(model, speed=0.35), 1)
    assert person(model, 1).position[0] == pytest.approx(x + 0.35, abs=0.01)
    assert play(model).stranded == []


@pytest.mark.parametrize("strategy", [*BUILT_IN, Mine])
def test_half_the_speed_strands_nobody(strategy):
    assert play(change(play(game(strategy), 40), speed=0.5)).stranded == []


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_one_who_is_overdue_makes_for_the_nearest_edge_of_the_ark(strategy):
    model = play(stage(strategy=strategy, turns=40), 20)
    person(model, 1, (ARK[0] - 0.199, ARK[1] + 0.01))  # the line to the middle takes 28 moves
    assert play(change(model, speed=0.01)).stranded == []


@pytest.mark.parametrize("strategy", ["greedy", "sectors", "planner"])
@pytest.mark.parametrize("better", [{"speed": 1}, {"sight": 6}, {"flock_size": 4}], ids=str)
def test_a_rule_that_is_raised_before_the_first_turn_is_used_in_full(strategy, better):
    poor = {"speed": 0.3, "sight": 2, "flock_size": 1}
    changed, built = change(game(strategy, **poor), **better), game(strategy, **poor | better)
    assert history(play(changed)) == history(play(built))


@pytest.mark.parametrize("strategy", ["greedy", "sectors", "planner"])
def test_a_faster_team_goes_beyond_its_old_range(strategy):
    model = change(play(game(strategy, speed=0.2), 30), speed=1)  # its range was 12 km
    places = [one.position for _ in range(70) for one in play(model, 1).helpers]
    assert max(dist(place, (50, 50)) for place in places) > 25


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_a_rule_that_is_changed_to_no_effect_leaves_the_game_as_it_was(strategy):
    plain, changed = (play(game(strategy, terrain="lakes", map_size=40), 30) for _ in range(2))
    change(change(changed, signals=False), signals=True)
    assert history(play(changed, 40)) == history(play(plain, 40))


def test_a_shared_mind_pools_the_charts_and_its_end_parts_them():
    model = staged(chart=False, helpers=2, sight=1)

    def knows(helper, cell):
        return person(model, helper).strategy.briefing.chart.is_open(cell)

    person(model, 1, (10.5, 0.5))
    play(model, 1)
    assert (knows(1, (10, 0)), knows(2, (10, 0))) == (True, None)
    change(model, shared_mind=True)
    assert knows(2, (10, 0))
    person(change(model, shared_mind=False), 1, (10.5, 7.5))
    play(model, 1)
    assert (knows(1, (10, 7)), knows(2, (10, 7)), knows(2, (10, 0))) == (True, None, True)


def test_one_who_is_put_down_on_unknown_ground_finds_its_way_round_a_wall():
    model = play(staged(chart=False, sight=1, strategy=Greedy), 70)
    person(model, 1, centre((11, 7)))
    assert play(model).stranded == []


def test_a_helper_who_is_added_in_the_rain_works_until_the_flood():
    late = play(model := game("greedy"), 120).add_helper()
    assert (play(model).stranded, late.strategy.briefing.flood_turn) == ([], 160)
    assert late.distance > 30


def test_a_longer_warning_does_not_mislead_a_helper_who_is_added_later():
    model = play(change(game("greedy"), rain_warning=150), 5)
    model.add_helper()
    assert play(model).stranded == []


def test_a_saved_game_takes_a_change_as_the_game_does():
    model = play(game("planner", terrain="lakes", map_size=30, rising_water=0.5), 100)
    twin = pickle.loads(pickle.dumps(change(model, speed=2)))
    assert history(play(change(twin, speed=0.7))) == history(play(change(model, speed=0.7)))


@pytest.mark.parametrize("ground", GROUNDS)
def test_in_odd_games_all_come_home_who_could(ground):
    for seed in range(len(BUILT_IN)):
        model = (odd := OddGame(ground, seed)).play()
        assert [one.id for one in model.helpers if not one.home and odd.could_get_home(one)] == []


@pytest.mark.parametrize(("ground", "seed"), [("plain", 38), ("plain", 4), ("all", 1617)])
def test_an_odd_game_is_the_same_without_resting(ground, seed):
    rested, asked = (OddGame(ground, seed, fast=fast).play() for fast in (True, False))
    assert history(rested) == history(asked)
