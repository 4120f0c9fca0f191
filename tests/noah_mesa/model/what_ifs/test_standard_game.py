"""Published scores rest on each seed giving the game that it always gave."""

from hashlib import sha256

import pytest

from noah_mesa import NoahModel, Rules
from tests.helpers_model import history, lively, play

WHAT_IFS = [
    {"shuffle": True},
    {"miss_probability": 0.5},
    {"mistake_probability": 0.5},
    {"stumble_probability": 0.5},
    {"herding": True},
]
UNKNOWN = {"map_size": 300, "rain_warning": 300, "chart": False}


def game(strategy="greedy", **rules):
    rules = Rules(map_size=14, rain_warning=15, **rules)
    return lively(strategy=strategy, rules=rules, populations=[2, 3, 4, 6] * 3, turns=30)


def digest(model):
    tables = play(model).tables
    rows = [tables[name].round(6).to_numpy().tolist() for name in ("events", "tracks", "animals")]
    return sha256(repr(rows).encode()).hexdigest()[:16]


def test_a_seed_gives_the_game_of_the_first_version_of_the_rules():
    assert digest(lively(track_every=1)) == "119eb335650524dd"


@pytest.mark.parametrize(
    ("rules", "populations", "released"),
    [
        (Rules(map_size=30, rain_warning=15, herding=True), [150] * 2, "cb5da41aedf1f123"),
        (Rules(**UNKNOWN, terrain="maze"), [4] * 3, "d1fd57860e23f29a"),
        (Rules(**UNKNOWN, terrain="islands"), [4] * 3, "afc575df78221e92"),
    ],
    ids=["a dense herd", "an unknown maze", "unknown islands"],
)
def test_a_seed_gives_the_released_game_where_order_matters(rules, populations, released):
    """A herd's sums, and a hasty search, come out otherwise if they are made in another order."""
    world = {"helpers": 3, "populations": populations, "rules": rules, "turns": rules.shortest_game}
    assert digest(NoahModel(**world, strategy="greedy", seed=1, track_every=1)) == released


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
