"""The score."""

import pytest

from tests.helpers_model import ARK, FEMALE, MALE, give, person, play, stage


@pytest.mark.parametrize(
    ("aboard", "score", "saved", "half_saved"),
    [
        ([], 0, 0, 0),
        ([(0, FEMALE)], 1, 0, 1),
        ([(0, MALE), (0, MALE)], 1, 0, 1),
        ([(0, MALE), (1, FEMALE)], 2, 0, 2),
        ([(0, MALE), (0, FEMALE)], 100, 1, 0),  # not 101, nor 102
        ([(0, MALE), (0, FEMALE), (1, MALE), (1, FEMALE), (2, MALE)], 201, 2, 1),
    ],
)
def test_100_for_a_pair_and_1_for_a_single(aboard, score, saved, half_saved):
    model = stage()
    for kind in aboard:
        give(person(model, 1), kind)
    play(model)
    assert (model.score, model.species_saved, model.species_half_saved) == (
        score,
        saved,
        half_saved,
    )


@pytest.mark.parametrize(("km_away", "score", "stranded"), [(1, 101, []), (1.01, 0, [2])])
def test_one_straggler_after_the_last_move_voids_the_score(km_away, score, stranded):
    model = stage(2, turns=40)
    give(person(model, 1), (0, MALE), (0, FEMALE))
    late = person(model, 2, at=(30 - km_away, 30))
    give(late, (1, MALE))
    play(model, 37)
    assert (model.turn, model.stranded) == (39, [])  # nobody is stranded before the flood
    late.strategy.goal = ARK
    play(model)
    assert (model.score, model.stranded) == (score, stranded)
    assert model.score_aboard == (score or 100)
