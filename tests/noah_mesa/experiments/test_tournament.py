"""Tournaments, their suites, and marking a class."""

import json
from functools import cached_property
from pathlib import Path

import pytest

from noah_mesa import Strategy, load_results, summarize, tournament
from noah_mesa.model.presets import SUITES


@pytest.fixture
def suite():
    Path("suite").mkdir()
    for name, helpers in {"few": 1, "many": 3}.items():
        rules = {"map_size": 12, "rain_warning": 10}
        world = {"helpers": helpers, "animals": [4, 10, 20], "turns": 40, "rules": rules}
        Path(f"suite/{name}.json").write_text(json.dumps(world | {"strategy": "never_loaded.py"}))
    return "suite"


def test_all_play_the_same_games(suite):
    table = tournament([Strategy, "greedy"], suite=suite, seeds=2, out="r.db")
    assert list(zip(table.strategy, table["rank"], table.wins, strict=True)) == [
        ("greedy", 1, 2),
        ("Strategy", 2, 0),
    ]
    seeds = load_results("r.db").groupby("strategy").seed.agg(set)
    assert seeds["greedy"] == seeds["Strategy"]
    assert len(seeds["greedy"]) == 4
    assert set(table.rules) == {"map_size=12, rain_warning=10"}


def test_overrides_make_another_tournament_in_the_same_file(suite):
    tournament("greedy", suite=suite, seeds=1, out="r.db")
    tournament("random", suite=suite, seeds=1, out="r.db", helpers=2, rules={"sight": 1})
    assert list(summarize("r.db")["standings"].suite) == ["suite", "suite with helpers=2, sight=1"]
    own = load_results("r.db").query("strategy == 'random'")
    assert set(zip(own.helpers, own.sight, own.map_size, strict=True)) == {(2, 1, 12)}


def test_each_student_gets_a_row_whatever_they_hand_in(suite, strategy_file):
    strategy_file("class/ann/mine.py", "assert util.WHO == 'ann'", top="import util")
    Path("class/ann/util.py").write_text("WHO = 'ann'")
    strategy_file("class/bob/mine.py", "def oops(")
    strategy_file("class/cat/mine.py", top="os._exit(0)")
    # Dan changes a class of ours, and fails if he ever finds it changed.
    meddling = "assert not hasattr(Greedy, 'mark'); Greedy.mark = 1"
    strategy_file("class/dan/src/entry.py", "assert util.WHO == 'dan'", f"import util; {meddling}")
    Path("class/dan/src/util.py").write_text("WHO = 'dan'")
    Path("class/eve").mkdir()
    Path("class/__MACOSX").mkdir()

    table = tournament("class", suite=suite, seeds=1, workers=2).set_index("strategy")
    assert table.failures.to_dict() == {
        "class/ann/mine.py": 0,
        "class/dan/src/entry.py": 0,
        "class/bob/mine.py": 2,
        "class/cat/mine.py": 2,
        "class/eve": 2,
    }
    assert list(table["rank"]) == [1, 1, 3, 3, 3]
    assert "SyntaxError" in table.error["class/bob/mine.py"]
    assert "No file" in table.error["class/eve"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"strategies": ["gredy"]}, "Did you mean 'greedy'"),
        ({"strategies": ["absent.py"]}, "absent.py: cannot be read"),
        ({"strategies": ["."]}, "holds no student's folder"),
        ({"strategies": []}, "at least one"),
        ({"strategies": ["greedy"], "suite": "course21"}, "Did you mean 'course20'"),
        ({"strategies": ["greedy"], "suite": "."}, "no .json or .toml"),
        ({"strategies": ["greedy"], "settings": {"leg": 3}}, "'leg' is not a setting"),
        ({"strategies": ["greedy"], "suite": "course720", "seeds": 2000}, "over the limit"),
    ],
)
def test_bad_input(arguments, words):
    with pytest.raises(ValueError, match=words):
        tournament(**arguments)


def test_course20_is_a_part_of_the_720():
    part, whole = (
        {json.dumps(world, sort_keys=True) for world in SUITES[name].scenarios().values()}
        for name in ("course20", "course720")
    )
    assert (len(part), len(whole)) == (20, 720)
    assert part < whole


def test_a_class_with_a_cached_property_can_be_entered(suite):
    class Walker(Strategy):
        @cached_property
        def goal(self):
            return self.briefing.ark

        def move(self, view, heard):
            return self.goal

    assert list(tournament([Walker], suite=suite, seeds=1).failures) == [0]
