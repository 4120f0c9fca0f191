import pytest

from noah_mesa import Checklist, Encounter, Sighting, View, nearest
from tests.helpers_model import FEMALE, MALE, lively, person

HERE = (5, 5)


def seen(species, gender=None, cell=HERE):
    return Sighting(species, cell, gender)


def view(turn=0, flock=(), animals=(), aboard=None):
    return View(turn, HERE, False, tuple(flock), tuple(animals), (), aboard)


def encounter(flock=(), here=(), turn=0):
    return Encounter(turn, HERE, tuple(flock), tuple(here))


@pytest.fixture
def checklist():
    return Checklist(person(lively(populations=[50, 2, 20, 6]), 1).strategy.briefing, patience=10)


def test_nearest_measures_to_the_middle_of_a_cell():
    west, east = seen(0, cell=(3, 5)), seen(1, cell=(6, 5))
    assert nearest((4.9, 5.5), [east, west]) == west  # by corners it would be east
    assert nearest(HERE, []) is None


def test_what_is_aboard_or_in_the_flock_is_not_needed(checklist):
    checklist.update(view(aboard=frozenset({(0, MALE), (1, MALE)})))
    checklist.update(view(flock=[seen(0, FEMALE)]))  # off the Ark it remembers
    needs = [[checklist.needs(seen(s, g)) for g in (MALE, FEMALE, None)] for s in range(3)]
    assert needs == [[False, False, False], [False, True, True], [True, True, True]]


def test_a_released_animal_is_needed_again(checklist):
    checklist.update(view(flock=[seen(0, MALE)]))
    checklist.update(view())
    assert checklist.needs(seen(0, MALE))


def test_it_keeps_no_duplicates(checklist):
    checklist.update(view(aboard=frozenset({(0, MALE)})))
    here = [seen(0, MALE), seen(0, FEMALE), seen(0, FEMALE), seen(1, MALE)]
    kept = checklist.choose(encounter([seen(1, MALE)], here))
    assert sorted(kept) == [seen(0, FEMALE), seen(1, MALE)]


def test_a_full_flock_gives_up_its_commonest_for_a_rarer(checklist):
    flock = [seen(0, MALE), seen(2, MALE), seen(2, FEMALE), seen(3, MALE)]
    kept = checklist.choose(encounter(flock, [seen(1, MALE)]))
    assert set(kept) == {*flock[1:], seen(1, MALE)}


def test_a_species_just_turned_down_is_overlooked_for_a_while(checklist):
    checklist.update(view(aboard=frozenset({(0, MALE)})))
    checklist.choose(encounter(here=[seen(0, MALE)], turn=100))
    in_sight = [seen(0, cell=(6, 5)), seen(1, cell=(6, 5))]
    assert checklist.wanted(view(109, animals=in_sight)) == in_sight[1:]
    assert checklist.wanted(view(110, animals=in_sight)) == in_sight
