"""A saved round, which is given as the strategy."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from noah_mesa import NoahModel, load_scenario, sweep
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.tab import Tab

SAVED = Path(__file__).parents[2] / "inputs" / "round"


@pytest.fixture
def saved(noah):
    """Its score and its table of answers."""
    shutil.copytree(SAVED, "round")
    return pd.read_csv("round/turns.csv")["score"].iloc[-1], pd.read_csv("round/answers.csv")


def test_a_round_of_this_format_replays_in_every_tool(noah, saved, until):
    score, _ = saved
    assert noah.outcome("round", rules="")["score"] == score > 100
    model = NoahModel(scenario=load_scenario("round"), strategy="round/answers.csv", seed=3)
    model.run_for(20)
    model.branch(1).run_for(1)
    model.run_model()
    assert model.score == score
    runs = sweep({"speed": [1.0]}, scenario="round", seed=3, seeds=1, out=False, workers=1)
    assert runs["score"].tolist() == [score]

    tab = Tab(launch_of(read_setup("round")), "")
    tab.show("watch")
    showing = tab.showings["watch"]
    until(lambda: showing.value)
    tab.player.run_to_end()
    until(lambda: showing.value.at_end)
    assert tab.player.table("turns")["score"].iloc[-1] == score
    tab.close()


def test_it_replays_after_a_spreadsheet_has_sorted_and_saved_it(noah, saved):
    score, answers = saved
    answers = answers.sort_values("helper").assign(remark="fine")
    answers.to_csv("round/answers.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    assert noah.outcome("round", rules="")["score"] == score


@pytest.mark.parametrize(
    ("change", "flags", "words"),
    [
        (lambda table: table, "--seed 4", "has the answers of another game"),
        (lambda table: table, "--helpers 4", "has the answers of another game"),
        (lambda table: table[table["turn"] < 9], "", "no answer in answers.csv for turn 9"),
        (lambda table: table.drop(columns="keep"), "", "is no table of this model's answers"),
        (lambda table: table.assign(goal_x="far"), "", "line 2: 'far' cannot stand in the column"),
        (lambda table: table.assign(goal_x=None), "", "two finite numbers"),
        (lambda table: table.assign(byte=300), "", "0 to 255"),
        (lambda table: table.assign(keep="[9]"), "", "different places"),
        (lambda table: pd.concat([table, table.assign(byte=1)]), "", "given twice"),
    ],
)
def test_answers_that_do_not_fit_are_refused(noah, saved, change, flags, words):
    change(saved[1]).to_csv("round/answers.csv", index=False)
    status, out, err = noah(f"run round {flags}")
    assert (bool(status), out) == (True, "")
    assert words in err
    assert "RelayedError" not in err


def test_a_room_in_a_saved_world_needs_a_strategy(noah, saved):
    assert "Name a strategy" in noah.refusal("host round --port 0")
