"""A strategy that breaks a rule, or simply breaks, is told who, when and why."""

import traceback
from itertools import repeat
from math import inf, nan

import numpy as np
import pytest

from noah_mesa import Sighting, Strategy, StrategyError
from tests.helpers_model import FEMALE, MALE, Puppet, person, play, put, stage

HERE = (10, 10)


def third_turn(**orders):
    """Helper 2 stands among five animals, and follows these orders in turn 3."""
    model = play(stage(2), 3)
    helper = person(model, 2, at=HERE)
    for species in range(5):
        put(model, HERE, species, MALE)
    vars(helper.strategy).update(orders)
    model.step()
    return helper


def fault(method, rule):
    return pytest.raises(StrategyError, match=rf"Puppet, helper 2, turn 3: {method}\(\) .*{rule}")


@pytest.mark.parametrize("byte", [256, -1, 1.0, nan, True, "a", b"a", (1,), 10**5000], ids=type)
def test_a_signal_must_be_a_byte(byte):
    with fault("signal", "0 to 255"):
        third_turn(byte=byte)


@pytest.mark.parametrize(
    "goal",
    [(nan, 1.0), (1.0, inf), (1, 2, 3), (1,), 5, "xy", b"xy", {1, 2}, (None, 1), (10**400, 0)],
)
def test_a_move_must_be_a_finite_point(goal):
    with fault("move", "two finite numbers"):
        third_turn(goal=goal)


@pytest.mark.parametrize(
    ("keep", "rule"),
    [
        (lambda e: e.here, "at most 4"),
        (lambda e: repeat(e.here[0]), "at most 4"),  # and it must not run for ever
        (lambda e: [Sighting(0, HERE, FEMALE)], "not there"),
        (lambda e: [Sighting(0, (11, 10), MALE)], "not there"),
        (lambda e: [e.here[0]] * 2, "kept once"),
        (lambda e: [0], "not there"),
        (lambda e: e.here[0], "a list of the animals"),
        (lambda e: None, "a list of the animals"),
    ],
)
def test_a_choice_must_be_at_most_four_of_those_on_offer(keep, rule):
    with fault("choose", rule):
        third_turn(keep=keep)


def test_numpy_values_lists_and_generators_are_good_answers():
    helper = third_turn(
        byte=np.uint8(200), goal=np.array([10.5, 10]), keep=lambda e: (a for a in e.here[:2])
    )
    assert [type(at) for at in helper.position] == [float, float]
    assert (helper.position, len(helper.flock)) == ((10.5, 10), 2)
    assert third_turn(goal=[11, 10]).position == (11, 10)


@pytest.mark.parametrize("method", ["__init__", "signal", "move", "choose"])
@pytest.mark.parametrize("error", [ZeroDivisionError, SystemExit, StopIteration])
def test_an_exception_comes_with_the_users_own_traceback(method, error):
    def my_bug(self, *told):
        raise error("oops")

    def game():
        model = stage(strategy=type("Mine", (Strategy,), {method: my_bug}))
        put(model, person(model, 1).pos)
        model.step()

    who = "helper 1" if method == "choose" else "Noah"
    with pytest.raises(StrategyError, match=rf"Mine, {who}.*turn 0: {method}\(\).*oops") as caught:
        game()
    assert isinstance(caught.value.__cause__, error)
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "my_bug"


@pytest.mark.parametrize(("order", "method"), [("goal", "move"), ("keep", "choose")])
def test_an_exception_in_a_generator_is_the_strategys_too(order, method):
    lazy = (1 / 0 for _ in range(2))
    with fault(method, "ZeroDivisionError"):
        third_turn(**{order: lazy if order == "goal" else lambda encounter: lazy})


def test_a_function_that_makes_no_strategy_is_named():
    def team(briefing):
        return Puppet if briefing.id else Puppet(briefing)

    with pytest.raises(StrategyError, match=r"team, helper 1.*not a Strategy"):
        stage(strategy=team)
