"""Step 2: how far a helper gets, and where it stops."""

from math import sqrt

import pytest

from tests.helpers_model import MALE, give, person, play, put, stage, take_all


def walked(start, goal, turns=1, **rules):
    model = stage(**rules)
    helper = person(model, 1, at=start)
    helper.strategy.goal = goal
    play(model, turns)
    return helper


@pytest.mark.parametrize(
    ("goal", "end"),
    [
        ((20, 10), (11, 10)),
        ((13, 6), (10.6, 9.2)),
        ((11, 11), (10 + sqrt(0.5), 10 + sqrt(0.5))),  # not a king's move of 1.414 km
        ((10.25, 10), (10.25, 10)),  # no overshooting
        ((1.7e308, 1.7e308), (10 + sqrt(0.5), 10 + sqrt(0.5))),
        ((10, 10), (10, 10)),
        (None, (10, 10)),
    ],
)
def test_a_move_is_straight_and_at_most_1_km(goal, end):
    assert walked((10, 10), goal).position == pytest.approx(end, abs=1e-12)


def test_a_walk_of_5_km_takes_five_moves_in_spite_of_rounding():
    helper = walked((10, 10), (13, 14), turns=5)
    assert (helper.position, helper.pos) == ((13, 14), (13, 14))
    assert helper.distance == pytest.approx(5)


def test_speed_is_a_rule():
    assert walked((10, 10), (20, 10), speed=2.5).position == (12.5, 10)


@pytest.mark.parametrize(
    ("start", "goal", "end", "cell"),
    [
        ((0.5, 10), (-9, 10), (0, 10), (0, 10)),
        ((10, 0.5), (10, -9), (10, 0), (10, 0)),
        ((39.5, 10), (50, 10), (40, 10), (39, 10)),
        ((10, 39.5), (10, 40), (10, 40), (10, 39)),
        ((0.3, 10), (-2.7, 14), (0, 10.4), (0, 10)),  # it does not slide along the wall
        ((0, 10), (0, 20), (0, 11), (0, 11)),  # but it can walk along it
    ],
)
def test_the_edges_are_walls(start, goal, end, cell):
    helper = walked(start, goal)
    assert helper.position == pytest.approx(end)
    assert max(helper.position) < 40
    assert helper.pos == cell


def test_a_cell_that_a_move_only_crosses_is_not_entered():
    model = stage()
    helper, crossed = person(model, 1, at=(10.9, 10.5)), put(model, (11, 10))
    helper.strategy.goal, helper.strategy.keep = (11.4, 11.1), take_all
    model.step()
    assert helper.pos == (11, 11)
    assert crossed.free


def test_crossing_the_arks_cell_unloads_nothing():
    model = stage()
    helper = person(model, 1, at=(29.9, 30.5))
    give(helper, (0, MALE))
    helper.strategy.goal = (30.4, 31.1)
    model.step()
    assert (helper.pos, len(helper.flock), model.score_aboard) == ((30, 31), 1, 0)


def test_a_flock_travels_with_its_helper():
    model = stage(animal_move_probability=1)
    helper = person(model, 1, at=(10, 10))
    (animal,) = give(helper, (0, MALE))
    helper.strategy.goal = (13, 10)
    play(model, 5)
    assert animal.pos == (13, 10)
    assert [seen.cell for seen in helper.strategy.view.flock] == [(13, 10)]
