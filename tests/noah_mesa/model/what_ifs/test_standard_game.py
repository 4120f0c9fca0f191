"""Published scores rest on each seed giving the game that it always gave."""

from hashlib import sha256

import pytest

from noah_mesa import Rules
from tests.helpers_model import history, lively, play

WHAT_IFS = [
    {"shuffle": True},
    {"miss_probability": 0.5},
    {"mistake_probability": 0.5},
    {"stumble_probability": 0.5},
    {"herding": True},
]


def game(strategy="greedy", **rules):
    rules = Rules(map_size=14, rain_warning=15, **rules)
    return lively(strategy=strategy, rules=rules, populations=[2, 3, 4, 6] * 3, turns=30)


def test_a_seed_gives_the_game_of_the_first_version_of_the_rules():
    tables = play(lively(track_every=1)).tables
    rows = [tables[name].round(6).to_numpy().tolist() for name in ("events", "tracks", "animals")]
    assert sha256(repr(rows).encode()).hexdigest()[:16] == "119eb335650524dd"


@pytest.mark.parametrize("rules", WHAT_IFS, ids=str)
def test_a_what_if_starts_in_the_same_world_changes_the_game_and_repeats(rules):
    assert history(game(**rules))["animals"] == history(game())["animals"]
    first = history(play(game(**rules)))
    assert first["helpers"] != history(play(game()))["helpers"]
    assert first == history(play(game(**rules)))


def test_the_what_ifs_leave_the_models_own_generators_to_the_user():
    model = play(game(**{name: value for rules in WHAT_IFS for name, value in rules.items()}))
    assert (model.random.random(), model.rng.random()) == (
        game().random.random(),
        game().rng.random(),
    )
