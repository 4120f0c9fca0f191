"""What a strategy is given: plain values that it cannot change, and that lead nowhere."""

import dataclasses
from random import Random

import pytest

from noah_mesa import Gender, Greedy, RandomWalk, Rules, Strategy
from tests.helpers_model import Chaotic, Puppet, lively, person, play, stage


def leaves(value):
    """All that can be reached through immutable containers. Anything else is a leaf."""
    if dataclasses.is_dataclass(value) and value.__dataclass_params__.frozen:
        value = tuple(vars(value).values())
    if isinstance(value, tuple | frozenset) and not hasattr(value, "__dict__"):
        return [leaf for part in value for leaf in leaves(part)]
    return [value]


def test_views_signals_and_encounters_hold_only_immutable_values():
    model, types = lively(), set()
    while model.running:
        model.step()
        for i in range(5):
            types |= {type(leaf) for leaf in leaves(tuple(person(model, i).strategy.told))}
    assert types == {int, float, bool, Gender, type(None)}


def test_the_briefing_tells_what_the_rules_allow_and_neither_t_nor_the_seed():
    briefing = person(lively(turns=7919, seed=104729), 2).strategy.briefing
    assert (briefing.id, briefing.helpers, briefing.ark) == (2, 4, (3, 4))
    assert briefing.populations == (2, 6, 20, 40)
    assert briefing.rules == Rules(map_size=10, rain_warning=20)
    assert {type(leaf) for leaf in leaves(briefing)} == {int, float, bool, Random, str, type(None)}
    others = [leaf for leaf in leaves(briefing) if type(leaf) not in (int, float, bool, Random)]
    assert others == ["plain", None, None, None]  # the terrain, its chart, and two for changes
    assert not {7919, 104729} & set(leaves(briefing))


def test_nothing_that_a_person_is_told_before_the_rain_depends_on_t():
    short, long = lively(turns=50), lively(turns=500)
    for turn in range(31):
        told = [person(play(model, 1), 1).strategy.told for model in (short, long)]
        assert (told[0] == told[1]) == (turn < 30)


def test_each_person_has_its_own_strategy_and_its_own_dice():
    model = stage(3)
    minds = [person(model, i).strategy for i in range(4)]
    assert [mind.briefing.id for mind in minds] == [0, 1, 2, 3]
    assert len({mind.briefing.rng.getstate() for mind in minds} | {model.random.getstate()}) == 5


def test_a_first_strategy_needs_one_method():
    class East(Strategy):
        def move(self, view, heard):
            return view.position[0] + 1, view.position[1]

    assert person(play(stage(strategy=East), 3), 1).position == (33, 30)


def test_an_init_that_forgets_super_still_gets_its_briefing():
    class Forgetful(Strategy):
        def __init__(self, briefing):
            pass

    assert person(stage(strategy=Forgetful), 1).strategy.briefing.id == 1


def test_a_function_can_field_a_mixed_team():
    team = [Puppet, Greedy, RandomWalk, Chaotic, Strategy]
    model = play(lively(strategy=lambda briefing: team[briefing.id](briefing)))
    assert [type(person(model, i).strategy) for i in range(5)] == team
    assert [helper.distance > 0 for helper in model.helpers] == [True, True, True, False]


def test_settings_reach_the_strategy_and_are_frozen():
    settings = person(lively(strategy="random", settings={"leg": 7}), 1).strategy.briefing.settings
    assert settings.leg == 7
    with pytest.raises(dataclasses.FrozenInstanceError):
        settings.leg = 8
