"""A run folder of each format that was ever written still opens. Never regenerate these."""

import json
from pathlib import Path

import pandas as pd
import pytest

from noah_mesa import load_scenario

pytestmark = pytest.mark.usefixtures("inputs", "no_figures")


def test_format_1_opens_in_python():
    scenario = load_scenario(Path(__file__).parents[2] / "inputs" / "run_format_1")
    assert (scenario.helpers, scenario.populations, scenario.ark) == (2, (2, 6, 20), (4, 7))
    assert (scenario.names, scenario.rules.map_size) == (("=1+1", "<b>lion</b>", "$zebra_$"), 12)


@pytest.mark.parametrize("source", ["run_format_1", "run_format_1/scenario.json"])
def test_format_1_repeats(noah, source):
    assert noah(f"run {source} --trust --out again").status == 0
    for name in ("turns", "species", "helpers", "animals", "events", "tracks"):
        stored = pd.read_csv(f"run_format_1/{name}.csv")
        stored = stored.drop(columns="thinking_seconds", errors="ignore")
        # Tables may gain columns.
        pd.testing.assert_frame_equal(pd.read_csv(f"again/{name}.csv")[stored.columns], stored)


def test_another_version_of_the_rules_plays_with_a_warning(noah):
    file = Path("run_format_1/scenario.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"versions": {"rules": 0}}))
    status, _, err = noah("run run_format_1 --trust")
    assert status == 0
    assert "saved with another version of rules; the game may differ" in err


def test_a_game_of_the_released_planner_plays_with_a_warning(noah):
    status, _, err = noah("run released_planner.json")
    assert status == 0
    assert "saved with another version of noah_mesa; the game may differ" in err
