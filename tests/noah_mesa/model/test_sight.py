"""What a person sees, and what stays hidden."""

from itertools import permutations, product
from math import nextafter

import pytest

from tests.helpers_model import ARK, FEMALE, MALE, give, kinds, person, put, stage


def cells_seen_from(position):
    model = stage()
    for cell in product(range(20), repeat=2):
        put(model, cell)
    helper = person(model, 1, at=position)
    model.step()
    return {animal.cell for animal in helper.strategy.view.animals}


@pytest.mark.parametrize(
    ("position", "count"), [((10.5, 10.5), 101), ((10, 10), 104), ((0, 0), 26)]
)
def test_number_of_cells_in_sight(position, count):
    assert len(cells_seen_from(position)) == count


def test_a_cell_that_only_touches_the_circle_is_in_sight_on_every_side():
    seen = cells_seen_from((10, 10))
    assert {(15, 10), (4, 10), (10, 15), (10, 4), (13, 14), (6, 5)} <= seen
    assert not {(15, 11), (3, 10), (14, 14), (5, 5)} & seen


def test_sight_starts_from_the_exact_position_and_not_from_the_cell():
    assert (4, 10) not in cells_seen_from((nextafter(10, 11), 10))


@pytest.mark.parametrize(
    ("there", "in_range"),
    [
        ((15, 10), True),
        ((13, 14), True),
        ((nextafter(15, 16), 10), False),  # its cell is in sight, but it is not
        ((14, 14), False),  # sight is a circle and not a square
    ],
)
def test_people_are_seen_and_heard_up_to_exactly_5_km(there, in_range):
    model = stage(2)
    first, second = person(model, 1, at=(10, 10)), person(model, 2, at=there)
    first.strategy.byte, second.strategy.byte = 11, 22
    model.step()
    for own, other in ((first, second), (second, first)):
        seen = [(someone.id, someone.position) for someone in own.strategy.view.people]
        heard = [(signal.sender, signal.byte) for signal in own.strategy.heard]
        assert seen == [(other.id, other.position)] * in_range
        assert heard == [(other.id, other.strategy.byte)] * in_range


def test_people_on_one_spot_see_each_other_but_not_themselves():
    model = stage(2)
    model.step()
    seen = [[other.id for other in person(model, i).strategy.view.people] for i in range(3)]
    assert seen == [[1, 2], [0, 2], [0, 1]]


def test_sight_does_not_wrap_round_the_map():
    model = stage(2)
    helper = person(model, 1, at=(0, 0))
    person(model, 2, at=(39.5, 0))
    put(model, (39, 0))
    put(model, (0, 39))
    model.step()
    assert helper.strategy.view.animals == helper.strategy.view.people == ()


def test_gender_shows_only_in_ones_own_cell():
    model = stage()
    helper = person(model, 1, at=(10.99, 10.99))
    put(model, (10, 10), 0, FEMALE)
    put(model, (11, 10), 1, FEMALE)  # 10 metres away
    put(model, (10, 11), 2, MALE)
    model.step()
    assert kinds(helper.strategy.view.animals) == [(0, FEMALE), (1, None), (2, None)]


@pytest.mark.parametrize(("onlooker_at", "gender"), [((10, 10), FEMALE), ((11, 10.9), None)])
def test_anothers_flock_shows_with_its_keeper_and_its_gender_only_in_the_same_cell(
    onlooker_at, gender
):
    model = stage(2)
    keeper, onlooker = person(model, 1, at=(10.9, 10.9)), person(model, 2, at=onlooker_at)
    give(keeper, (3, FEMALE))
    model.step()
    (seen,) = onlooker.strategy.view.people
    assert kinds(seen.flock) == [(3, gender)]
    assert onlooker.strategy.view.animals == ()
    assert kinds(keeper.strategy.view.flock) == [(3, FEMALE)]


def test_the_order_of_free_animals_gives_nothing_away():
    # The first of a species is male, so order of creation would betray genders.
    told = set()
    near, far = [((10, 10), 0, MALE), ((10, 10), 0, FEMALE)], [(12, 10), (9, 9)]
    for far_genders in permutations([MALE, FEMALE]):
        cast = near + [(cell, 0, gender) for cell, gender in zip(far, far_genders, strict=True)]
        for order in permutations(cast):
            model = stage()
            helper = person(model, 1, at=(10, 10))
            for animal in order:
                put(model, *animal)
            model.step()
            told.add((helper.strategy.view, helper.strategy.encounter))
    assert len(told) == 1


def test_the_order_of_a_flock_gives_nothing_away():
    seen = set()
    for first, second in permutations([MALE, FEMALE]):
        for flock in permutations([(0, first), (1, second)]):
            model = stage(2)
            keeper, onlooker = person(model, 1, at=(10, 10)), person(model, 2, at=(12, 10))
            for kind in flock:
                give(keeper, kind)
            model.step()
            seen.add(onlooker.strategy.view.people)
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("position", "knows"), [((30, 30), True), ((30.99, 30.99), True), ((29.99, 30), False)]
)
def test_what_is_aboard_shows_anywhere_on_the_arks_cell_and_nowhere_else(position, knows):
    model = stage(2)
    give(person(model, 1), (2, FEMALE))
    helper = person(model, 2, at=position)
    model.step()
    assert helper.strategy.view.aboard == ({(2, FEMALE)} if knows else None)
    assert person(model, 0).strategy.view.aboard == {(2, FEMALE)}
    assert helper.strategy.view.animals == ()  # one aboard is not a free animal on that cell


def test_an_empty_ark_is_not_the_same_as_not_knowing():
    model = stage()
    model.step()
    view = person(model, 1).strategy.view
    assert (view.position, view.aboard) == (ARK, frozenset())
