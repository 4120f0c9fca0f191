"""The flags that describe a game, and how they override a file."""

import json
from pathlib import Path

import pytest

from noah_mesa import NoahModel

IN_FILE = {
    "helpers": 3,
    "populations": [4, 5],
    "names": ["lion", "zebra"],
    "ark": [1, 2],
    "turns": 44,
    "strategy": "greedy",
    "seed": 5,
}


@pytest.fixture
def file(noah):
    Path("game.json").write_text(json.dumps(IN_FILE))
    return "game.json"


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("", {}),
        ("--helpers 2", {"helpers": 2}),
        ("--num_helpers 3", {"helpers": 2}),
        ("--num_helpers 3 --helpers 2", {"helpers": 2}),
        ("--animals 9", {"populations": [9], "names": ["species 0"]}),
        ("--species two.csv", {"populations": [7, 8], "names": ["ant", "bee"]}),
        ("--ark 0 29", {"ark": [0, 29]}),
        ("-T 41", {"turns": 41}),
        ("--turns=42", {"turns": 42}),
        ("--strategy RANDOM", {"strategy": "random"}),
        ("--seed 0", {"seed": 0}),
        (f"--seed {2**100 + 1}", {"seed": 2**100 + 1}),
    ],
)
def test_a_flag_overrides_its_field_of_the_file_and_no_other(noah, file, flags, changes):
    Path("two.csv").write_text("species,population\nant,7\nbee,8\n")
    game = noah.outcome(f"{file} {flags}")
    assert {key: game[key] for key in IN_FILE} == IN_FILE | changes


def test_rule_flags_are_added_to_the_rules_of_the_file(noah):
    Path("game.toml").write_text("[rules]\nsight = 2\nspeed = 3\n")
    rules = noah.outcome("game.toml --rule 'Sight = 1,5' --rule flock-size=2")["rules"]
    assert (rules["sight"], rules["speed"], rules["flock_size"]) == (1.5, 3, 2)


def test_a_flag_can_mend_a_bad_value_of_the_file(noah):
    Path("game.toml").write_text("ark = [500, 500]")
    assert "game.toml: ark: " in noah.refusal("run game.toml --rule map_size=30")
    assert noah.outcome("game.toml --ark 3 4")["ark"] == [3, 4]


def test_the_courses_command_line_works(noah):
    game = noah.outcome("--num_helpers 3 --animals 2 4 --ark 10 20 -T 50 --seed 4444")
    found = [game[key] for key in ("helpers", "populations", "ark", "turns", "seed")]
    assert found == [2, [2, 4], [10, 20], 50, 4444]


@pytest.mark.parametrize(
    ("words", "populations"),
    [
        ("2,6,20", [2, 6, 20]),
        ("2, 6, 20", [2, 6, 20]),
        ("[2, 6, 20]", [2, 6, 20]),
        ("'2 6 20'", [2, 6, 20]),
        ("2 1,200", [2, 1200]),
        ("2.0 1e2", [2, 100]),
    ],
)
def test_populations_as_people_type_them(noah, words, populations):
    assert noah.outcome(f"--animals {words}")["populations"] == populations


@pytest.mark.parametrize(
    ("flags", "start", "words"),
    [
        ("--helpers 0", "--helpers: ", "from 1 to 1,000, not 0"),
        ("--helpers 1001", "--helpers: ", "from 1 to 1,000, not 1001"),
        ("--helpers eight", "--helpers: ", "not 'eight'"),
        ("--helpers 2.5", "--helpers: ", "whole number"),
        ("--num_helpers 1", "--num_helpers: ", "counts Noah"),
        ("--num_helpers 3 --helpers 3", "--helpers: ", "disagrees with --num_helpers"),
        ("--animals 2 -6", "--animals: ", "the second entry"),
        ("--animals 2,100", "--animals: ", "write 2100 for one species, or 2 100 for 2"),
        ("--animals 2.000", "--animals: ", "could be 2 or 2000"),
        ("--animals 2,20,100", "--animals: ", "ambiguous"),
        ("--animals 2 999999", "--animals: ", "limit of 1,000,000 animals"),
        pytest.param("--animals" + " 2" * 10_001, "--animals: ", "10,000 species", id="species"),
        ("--ark -1 5", "--ark: ", "from 0 to 999, not -1"),
        ("--ark 5 1000", "--ark: ", "from 0 to 999, not 1000"),
        ("-T 100", "--turns: ", "lower the rule rain_warning"),
        ("-T 1000001", "--turns: ", "from 2,016 to 1,000,000"),
        ("--seed -1", "--seed: ", "at least 0"),
        ("--strategy gredy", "--strategy: ", "Did you mean 'greedy'?"),
        ("--strategy missing.py", "missing.py: ", "cannot be read"),
        ("--rule sight", "--rule: ", "NAME=VALUE"),
        ("--rule sigt=3", "--rule: ", "Did you mean 'sight'?"),
        ("--rule sigt=null", "--rule: ", "Did you mean 'sight'?"),
        ("--rule sight=nan", "--rule: sight: ", "from 0 to 100"),
        ("--rule map_size=1e9", "--rule: map_size: ", "from 2 to 5,000"),
        ("--strategy random --set lag=3", "--set: ", "Did you mean 'leg'?"),
        ("--strategy random --set leg=0", "--set: leg: ", "from 1 to 1,000"),
        ("--strategy random --set leg=[1,", "--set: leg: ", "not a JSON list"),
        ("--track-every 5", "--track-every: ", "without --out"),
        ("--track-every 0 --out run", "--track-every: ", "at least 1"),
        ("--keep-tables notes", "--keep-tables: ", "without --out"),
        ("--keep-tables note --out run", "--keep-tables: ", "Did you mean 'notes'?"),
        ("corner --map_path map.json", "--map_path: ", "only one"),
        ("few_helpers", "scenario: ", "Did you mean 'few-helpers'?"),
        ("missing.json", "missing.json: ", "cannot be read"),
        ("'~$open.json'", "~$open.json: ", "cannot be read"),
        ("--species '~$open.xlsx'", "~$open.xlsx: ", "cannot be read"),
        ("--species .", ".: ", "is a folder"),
        (".", ".: ", "no scenario.json"),
    ],
)
def test_bad_input_names_the_flag_and_what_is_allowed(noah, flags, start, words):
    message = noah.refusal(f"run {flags}")
    assert message.startswith(start)
    assert words in message


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--helpers 1001", {"helpers": 1001}),
        ("--animals 2 1", {"populations": [2, 1]}),
        ("--ark 5 1000", {"ark": (5, 1000)}),
        ("-T 100", {"turns": 100}),
        ("--seed -1", {"seed": -1}),
        ("--strategy gredy", {"strategy": "gredy"}),
        ("--strategy random --set leg=0", {"strategy": "random", "settings": {"leg": 0}}),
    ],
)
def test_python_callers_get_the_same_words(noah, flags, arguments):
    field = list(arguments)[-1]
    _, problem = noah.refusal(f"run {flags}").split(": ", 1)
    with pytest.raises(ValueError, match=field) as caught:
        NoahModel(**arguments)
    assert str(caught.value) == f"{field}: {problem}"


def test_a_bad_name_in_a_table_is_blamed_on_the_table(noah):
    Path("twice.csv").write_text("species,population\nlion,2\nlion,6\n")
    assert noah.refusal("run --species twice.csv").startswith("twice.csv: species: 'lion' stands 2")


def test_the_courses_random_player_is_ours_and_its_others_are_explained(noah):
    assert noah.outcome("--player r --seed 3") == noah.outcome("--strategy random --seed 3")
    assert "noah new mine.py" in noah.refusal("run --player 3 --num_helpers 9")
    assert "give only one" in noah.refusal("run --player r --strategy greedy")


def test_the_courses_gui_flag_opens_that_game_in_the_dashboard(noah, monkeypatch):
    served = []
    monkeypatch.setattr("noah_mesa.cli.run.DEFAULT_PORT", 0)
    monkeypatch.setattr(
        "noah_mesa.cli.dashboard.serve",
        lambda listener, launch, open_browser, **access: served.append(
            (launch.first_choices(), open_browser)
        ),
    )
    assert noah("run --gui --player r --num_helpers 4 --animals 2 6 --seed 7").status == 0
    ((game, opens),) = served
    assert (game.strategy, game.world.scenario.helpers, game.seed, opens) == ("random", 3, 7, True)
    assert "no other output" in noah.refusal("run --gui --json")
