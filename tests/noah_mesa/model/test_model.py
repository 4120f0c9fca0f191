"""The world at the start, and the calendar."""

from collections import Counter

import pytest

from noah_mesa import Helper, NoahModel, Rules, Scenario, Strategy
from tests.helpers_model import FEMALE, MALE, animals, history, lively, person, play, stage

TINY = Rules(map_size=4, rain_warning=2)


def test_noah_is_not_one_of_the_helpers_and_all_start_on_the_arks_corner():
    model = lively(helpers=3, ark=(7, 2))
    assert [helper.id for helper in model.agents_by_type[Helper]] == [1, 2, 3]
    assert {person(model, i).position for i in range(4)} == {(7.0, 2.0)}


def test_every_argument_has_a_default():
    model = NoahModel()
    assert (model.grid.width, model.grid.height, model.grid.torus) == (1000, 1000, False)
    assert person(model, 0).pos == (500, 500)
    assert 2016 <= model.turns <= 8064


def test_arguments_override_the_scenario():
    model = NoahModel(scenario=Scenario(helpers=2, populations=[3], rules=TINY), helpers=5)
    assert (len(model.helpers), len(animals(model))) == (5, 3)


def test_the_first_two_of_a_species_are_a_pair_and_each_other_is_a_coins_toss():
    herd = animals(lively(populations=[4] * 500))
    families = [[animal.gender for animal in herd[i : i + 4]] for i in range(0, 2000, 4)]
    assert [animal.species for animal in herd] == sorted(list(range(500)) * 4)
    assert {tuple(family[:2]) for family in families} == {(MALE, FEMALE)}
    males = Counter(family[2:].count(MALE) for family in families)
    assert males == pytest.approx({0: 125, 1: 250, 2: 125}, abs=40)


def test_animals_start_evenly_on_every_cell_the_arks_included():
    crowds = Counter(a.pos for a in animals(NoahModel(populations=[3200], rules=TINY, seed=1)))
    assert crowds == pytest.approx({(x, y): 200 for x in range(4) for y in range(4)}, abs=55)


def test_t_is_drawn_from_two_to_eight_warnings_with_both_ends_included():
    world = {"helpers": 1, "populations": [2], "rules": TINY, "strategy": Strategy}
    assert {NoahModel(**world, seed=seed).turns for seed in range(120)} == set(range(4, 17))


def test_the_first_turn_of_rain_is_the_first_of_exactly_1008_moves():
    model, told = stage(turns=2100, rain_warning=1008), []
    mind = person(model, 1).strategy
    while model.running:
        model.step()
        told.append((mind.view.turn, mind.view.raining))
    assert told == list(enumerate([False] * 1092 + [True] * 1008))


def test_step_does_nothing_once_the_game_is_over():
    model = play(lively())
    before = history(model), model.steps
    model.step()
    model.run_model()
    assert (history(model), model.steps) == before
    assert (model.turn, model.running) == (60, False)


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("scenario", "map.json"),
        ("animal_class", Helper),
        ("helper_class", "Walker"),
        ("model_reporters", ["score"]),
        ("model_reporters", {"score": "turn"}),
        ("track_every", 0),
        ("seed", -1),
    ],
)
def test_a_bad_argument_is_named(argument, value):
    with pytest.raises(ValueError, match=f"^{argument}: "):
        lively(**{argument: value})
