"""The ways in which a scenario file may spell its fields and values."""

import json

import pytest

from noah_mesa import Rules, Scenario, load_scenario
from noah_mesa.core.files.scenario_file import read_setup


@pytest.fixture
def file(tmp_path):
    def write(values):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(values))
        return path

    return write


@pytest.mark.parametrize(
    ("values", "meaning"),
    [
        ({" HELPERS ": "3"}, {"helpers": 3}),
        ({"Num Helpers": 4}, {"helpers": 3}),
        ({"numHelpers": 4.0}, {"helpers": 3}),
        ({"num-helpers": 1001}, {"helpers": 1000}),
        ({"helpers": 3, "num_helpers": 4}, {"helpers": 3}),
        ({"T": "4,032"}, {"turns": 4032}),
        ({"animals": ["2", "1 200"]}, {"populations": [2, 1200]}),
        ({"animals": {"ant": 9, "bee": 2}}, {"populations": [9, 2], "names": ["ant", "bee"]}),
        ({"ark": {"Y": 2, "X": 1}}, {"ark": (1, 2)}),
        ({"rules": {"Map Size": "2e2", "sight": "2,5"}}, {"rules": Rules(map_size=200, sight=2.5)}),
        ({"helpers": None, "rules": {"sight": None}}, {}),
    ],
)
def test_other_spellings_mean_the_same(file, values, meaning):
    assert load_scenario(file(values)) == Scenario(**meaning)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"Animals": [1]}, "Animals: the first entry"),
        ({"num_helpers": 1002}, "num_helpers: must be a whole number from 2 to 1,001"),
        ({"T": 5}, "T: must be"),
        ({"rules": {"speed": 0}}, "rules: speed: must be a number from 0.01 to 100"),
        ({"rules": [1]}, "rules: must be"),
        ({"ark": {"x": 1}}, "ark: must be a list"),
        ({"helpers": "2.000"}, "helpers: '2.000' is ambiguous"),
        ({"animals": [2], "populations": [3]}, "animals and populations disagree"),
        ({"seed": "x"}, "seed: must be"),
        ({"strategy": 5}, "strategy: must be"),
        ({"settings": [1]}, "settings: must be"),
    ],
)
def test_an_error_names_the_file_and_the_field_as_written(file, values, words):
    def read():
        setup = read_setup(file(values))
        return setup.seed(), setup.arguments()

    with pytest.raises(ValueError, match=f"game.json: {words}"):
        read()


def test_spaces_around_a_strategy_do_not_count(file):
    assert read_setup(file({"strategy": " Greedy "})).arguments()["strategy"].name == "greedy"
