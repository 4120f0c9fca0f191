"""What the planner picks up, lets go and walks to."""

from math import dist

import pytest

from noah_mesa import NoahModel, Planner, Rules
from tests.helpers_model import FEMALE, MALE, animals, kinds, person, play, put

RARE, COMMON = 0, 5
OUT = (300, 300)


def alone(populations=(2, 2, 2, 2, 2, 6000), flock_size=4, **changes):
    """One helper out on an emptied map, where animals stand still."""
    model = NoahModel(
        helpers=1,
        populations=populations,
        turns=4032,
        rules=Rules(animal_move_probability=0, flock_size=flock_size),
        strategy=Planner,
        seed=1,
        **changes,
    )
    for animal in animals(model):
        animal.remove()
    model.step()
    return model, person(model, 1, at=OUT)


def hand(model, helper, *held):
    for kind in held:
        put(model, OUT, *kind)
    play(model, 1)
    assert sorted(kinds(helper.flock)) == sorted(held)


def test_it_fetches_the_rare_animal_before_a_nearer_common_one():
    model, _ = alone(populations=(100, 2, 2, 2, 2, 6000))
    put(model, (297, 300), COMMON)
    put(model, (304, 300), RARE)
    assert play(model, 12).tables["events"]["species"].iloc[0] == RARE


def test_a_full_flock_gives_up_its_least_for_a_better_animal():
    model, helper = alone()
    hand(model, helper, (1, MALE), (2, MALE), (3, MALE), (COMMON, MALE))
    put(model, (303, 300), 1, FEMALE)
    play(model, 6)
    assert kinds(helper.flock) == [(1, MALE), (1, FEMALE), (2, MALE), (3, MALE)]


@pytest.mark.parametrize(("memory", "lingers"), [(0.35, False), (0, True)])
def test_it_walks_on_from_an_animal_that_it_has_turned_down(memory, lingers):
    model, helper = alone(settings={"memory": memory})
    hand(model, helper, (RARE, MALE))
    put(model, (303, 300), RARE, MALE)
    play(model, 40)
    assert (dist(helper.position, (303, 300)) < 6) == lingers


def test_it_does_not_linger_by_a_mate_that_it_has_no_room_for():
    model, helper = alone(populations=(2, 2, 2, 2, 2, 60), flock_size=3, settings={"hope": 0.2})
    hand(model, helper, (1, MALE), (1, FEMALE), (COMMON, MALE))
    put(model, (303, 300), COMMON, FEMALE)
    play(model, 40)
    assert dist(helper.position, (303, 300)) > 20


def test_a_full_flock_goes_home_and_the_helper_sets_out_again():
    model, helper = alone(populations=[100] * 32)
    hand(model, helper, (1, MALE), (1, FEMALE), (2, MALE), (2, FEMALE))
    play(model, 330)  # the Ark is 283 km away
    assert model.species_saved == 2
    assert not helper.home


def test_it_searches_until_the_last_turns():
    model = play(NoahModel(helpers=3, populations=[2] * 8, turns=2016, strategy=Planner, seed=1))
    assert model.stranded == []
    assert (model.tables["helpers"]["distance"] > 1990).all()


def test_with_all_aboard_the_team_stays_home():
    world = {"populations": [50], "rules": Rules(map_size=40, rain_warning=100), "turns": 400}
    model = play(NoahModel(**world, strategy=Planner, seed=1))
    assert model.score == 100
    assert (model.tables["turns"]["helpers_home"].iloc[-200:] == 8).all()
