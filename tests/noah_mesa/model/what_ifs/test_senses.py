from collections import Counter

import pytest

from noah_mesa import Rules
from tests.helpers_model import FEMALE, MALE, give, kinds, lively, person, play, put, stage


def watcher(**rules):
    """Helper 1, with 1,000 animals of species 2 in the next cell and one in its own."""
    model = stage(2, **rules)
    for _ in range(1000):
        put(model, (6, 5), 2)
    put(model, (5, 5), 2, FEMALE)
    return person(model, 1, (5.5, 5.5))


def species_afar(helper):
    helper.model.step()
    assert [(a.species, a.gender) for a in helper.view.animals if a.cell == (5, 5)] == [(2, FEMALE)]
    return [animal.species for animal in helper.view.animals if animal.cell != (5, 5)]


@pytest.mark.parametrize("chance", [0.3, 1])
def test_animals_afar_are_missed_at_the_given_rate(chance):
    seen = species_afar(watcher(miss_probability=chance))
    assert len(seen) == pytest.approx(1000 * (1 - chance), rel=0.07)
    assert set(seen) <= {2}


def test_a_mistake_is_any_other_species_and_the_order_hides_it():
    seen = species_afar(watcher(mistake_probability=0.8))
    assert Counter(seen) == pytest.approx(dict.fromkeys(range(5), 200), abs=45)
    assert seen == sorted(seen)


def test_each_person_errs_alone_and_afresh():
    helper = watcher(mistake_probability=0.5)
    twin = person(helper.model, 2, helper.position)
    assert species_afar(helper) != species_afar(helper)
    assert helper.view.animals != twin.view.animals


def test_anothers_flock_is_missed_too_but_not_ones_own():
    model = stage(2, miss_probability=1)
    one, two = person(model, 1, (5, 5)), person(model, 2, (7, 5))
    give(two, (1, MALE))
    model.step()
    assert [(other.id, other.flock) for other in one.view.people] == [(2, ())]
    assert kinds(two.view.flock) == [(1, MALE)]


def test_a_lone_species_cannot_be_mistaken():
    rules = Rules(map_size=10, rain_warning=20, mistake_probability=1)
    noah = person(play(lively(populations=[30], rules=rules), 1), 0)
    assert {animal.species for animal in noah.view.animals} == {0}
