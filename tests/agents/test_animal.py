"""Step 5. Every test runs on the compiled loop and on `Animal.step`."""

from collections import Counter
from functools import partial

import pytest

from tests.helpers_model import MALE, give, person, put, stage

WEST, EAST, SOUTH, NORTH = (9, 10), (11, 10), (10, 9), (10, 11)


@pytest.fixture(params=[True, False], ids=["compiled", "python"])
def restless(request):
    """Makes a stage on which every free animal moves in every turn."""
    return partial(stage, fast=request.param, animal_move_probability=1)


def destinations(model, cast, turns=40):
    """Where each animal of `cast` goes, counted over many turns from the same start."""
    starts = [animal.pos for animal in cast]
    counts = [Counter() for _ in cast]
    for _ in range(turns):
        model.step()
        for animal, start, count in zip(cast, starts, counts, strict=True):
            count[animal.pos] += 1
            model.grid.move_agent(animal, start)
    return counts


def test_it_moves_half_the_time_and_breaks_ties_evenly(restless):
    model = restless(animal_move_probability=0.5, turns=2000)
    (went,) = destinations(model, [put(model, (10, 10))], turns=2000)
    expected = {(10, 10): 1000, WEST: 250, EAST: 250, SOUTH: 250, NORTH: 250}
    assert went == pytest.approx(expected, abs=60)  # about four standard deviations


def test_it_picks_among_the_least_crowded_even_if_its_own_cell_is_emptier(restless):
    model = restless()
    cells = [(10, 10), *[WEST, NORTH] * 3, *[EAST, SOUTH] * 2]
    went = destinations(model, [put(model, cell) for cell in cells])[0]
    assert set(went) == {EAST, SOUTH}


def test_each_animal_sees_the_moves_of_those_created_before_it(restless):
    model = restless()
    cast = [put(model, (10, 10)) for _ in range(4)]
    for _ in range(20):
        model.step()
        # Had they chosen at once, two would nearly always share a cell.
        assert {animal.pos for animal in cast} == {WEST, EAST, SOUTH, NORTH}
        for animal in cast:
            model.grid.move_agent(animal, (10, 10))


def test_animals_move_in_order_of_creation(restless):
    model = restless()
    cast = [put(model, (1, 0), species=4), put(model, (0, 0)), put(model, (0, 1))]
    # The second finds (1, 0) just left by the first, and (0, 1) not yet left by the third.
    assert set(destinations(model, cast)[1]) == {(1, 0)}


def test_people_and_their_flocks_do_not_count_as_a_crowd(restless):
    model = restless()
    give(person(model, 1, at=WEST), (0, MALE), (1, MALE))
    cast = [put(model, cell) for cell in ((10, 10), EAST, SOUTH, NORTH)]
    assert set(destinations(model, cast)[0]) == {WEST}


def test_animals_aboard_do_not_count_as_a_crowd(restless):
    model = restless()
    give(person(model, 1), (0, MALE), (1, MALE))
    cast = [put(model, cell) for cell in ((29, 30), (28, 30), (29, 29), (29, 31))]
    assert set(destinations(model, cast)[0]) == {(30, 30)}


def test_the_edges_are_walls(restless):
    model = restless()
    low, high = destinations(model, [put(model, (0, 0)), put(model, (39, 39))])
    assert set(low) == {(0, 1), (1, 0)}
    assert set(high) == {(38, 39), (39, 38)}
