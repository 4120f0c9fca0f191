"""Steps 3 and 4: obtaining, releasing and unloading."""

import pytest

from noah_mesa import Strategy
from tests.helpers_model import ARK, FEMALE, MALE, give, kinds, person, put, stage, take_all


def test_moving_releasing_and_obtaining_four_all_fit_in_one_turn():
    model = stage()
    helper = person(model, 1, at=(10, 10))
    old = give(helper, *[(0, MALE)] * 4)
    new = [put(model, (11, 10), species, FEMALE) for species in range(1, 5)]
    helper.strategy.goal, helper.strategy.keep = (11, 10), lambda encounter: encounter.here
    model.step()
    assert kinds(helper.strategy.encounter.here) == kinds(new)  # with their genders
    assert set(helper.flock) == set(new)
    assert [(animal.free, animal.pos) for animal in old] == [(True, (11, 10))] * 4


def test_a_helper_can_release_in_an_empty_cell_and_the_animal_may_move_at_once():
    model = stage(animal_move_probability=1)
    helper = person(model, 1, at=(10, 10))
    (animal,) = give(helper, (0, MALE))
    helper.strategy.keep = lambda encounter: []
    model.step()
    assert helper.flock == ()
    assert animal.pos in {(9, 10), (11, 10), (10, 9), (10, 11)}


def test_nobody_is_offered_anothers_flock():
    model = stage(2)
    thief, keeper = person(model, 1, at=(10, 10)), person(model, 2, at=(10, 10))
    (animal,) = give(keeper, (0, MALE))
    free = put(model, (10, 10), 1)
    thief.strategy.keep = take_all
    model.step()
    assert (thief.flock, keeper.flock) == ((free,), (animal,))


def test_of_two_that_look_alike_the_one_in_the_flock_is_kept():
    model = stage()
    older = put(model, (11, 10))
    helper = person(model, 1, at=(10, 10))
    (held,) = give(helper, (0, MALE))
    helper.strategy.goal, helper.strategy.keep = (11, 10), lambda encounter: encounter.here
    model.step()
    assert helper.flock == (held,)
    assert older.free


def test_by_default_a_helper_fills_its_flock_with_no_two_alike():
    model = stage(strategy=Strategy)
    helper = person(model, 1, at=(10, 10))
    for species in (0, 0, 0, 1, 1, 2, 3, 4):
        put(model, (10, 10), species)
    model.step()
    assert len(helper.flock) == len(set(kinds(helper.flock))) == 4


@pytest.mark.parametrize(("end", "unloads"), [((30.99, 30.99), True), ((31, 30.99), False)])
def test_a_flock_is_unloaded_anywhere_on_the_arks_cell(end, unloads):
    model = stage()
    helper = person(model, 1, at=(31.5, 30.99))
    give(helper, (0, MALE), (0, FEMALE))
    helper.strategy.goal = end
    model.step()
    assert (model.species_saved, len(helper.flock)) == ((1, 0) if unloads else (0, 2))


def test_what_is_obtained_on_the_arks_cell_boards_in_the_same_turn():
    model = stage()
    helper = person(model, 1)
    (animal,) = give(helper, (0, MALE))
    assert (model.turn, model.score_aboard, helper.flock) == (1, 1, ())
    assert (animal.pos, animal.free) == (ARK, False)


def test_duplicates_leave_the_simulation():
    model = stage()
    helper = person(model, 1)
    first, twin = give(helper, (0, MALE), (0, MALE))
    late, mate = give(helper, (0, MALE), (0, FEMALE))
    assert set(model.agents) & {first, twin, late, mate} == {first, mate}
    assert twin.pos is late.pos is None
    assert (helper.deliveries, helper.duplicates, model.score) == (2, 2, 100)


def test_an_animal_aboard_stays_there_and_is_offered_to_nobody():
    model = stage(animal_move_probability=1)
    helper = person(model, 1)
    (animal,) = give(helper, (0, MALE))
    helper.strategy.encounter = None
    model.run_model()
    assert (animal.pos, helper.strategy.encounter) == (ARK, None)
