"""The commands on the models of the library, and on a student's subclass or copy of one."""

import json
import shutil
from pathlib import Path

import pytest

import noah_mesa
from noah_mesa import OrganismsModel, TyrrellModel, load_results, replay

SMALL = "--model organisms --param width=6 --param height=6 --param rounds=60"
SHORT = "--model tyrrell --steps 150"
BOTH = pytest.mark.parametrize("flags", [SMALL, SHORT], ids=["organisms", "tyrrell"])
SITTER = """from noah_mesa.library.organisms import STAY, Brain, move

class Sitter(Brain):
    seen = []

    def act(self, view):
        return STAY
"""
SEASONS = """from noah_mesa import OrganismsModel

class Seasons(OrganismsModel):
    def __init__(self, summer: int = 10, **parameters):
        super().__init__(**parameters)
        self.summer = summer

    def grow_food(self, occupied):
        if self.steps <= self.summer:
            super().grow_food(occupied)
"""


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    monkeypatch.setattr("noah_mesa.drawing.figures.png_bytes", lambda simulation: {})


def succeeds(noah, line):
    result = noah(line)
    assert result.status == 0, result.err + result.out
    return result.out


def test_a_run_is_that_of_the_class(noah):
    flags = f"{SMALL} --param rivals=farmer+random --set fertile=0.4 --seed 3"
    world = {"width": 6, "height": 6, "rounds": 60, "seed": 3}
    model = OrganismsModel(rivals=["farmer", "random"], settings={"fertile": 0.4}, **world)
    model.run_model()
    last = model.datacollector.get_model_vars_dataframe().iloc[-1]
    outcome = noah.outcome(flags, rules="")
    assert [outcome[name] for name in ("own_population", "population", "food")] == [
        last[name] for name in ("own_population", "population", "food")
    ]

    animal = TyrrellModel("random", seed=2)
    animal.run_model()
    outcome = noah.outcome("--model tyrrell --strategy random --seed 2", rules="")
    assert outcome["lifetime"] == animal.lifetime
    assert outcome["cause_of_death"] == animal.cause_of_death


@BOTH
def test_a_run_folder_repeats_the_run(noah, flags):
    succeeds(noah, f"run {flags} --out first")
    succeeds(noah, "run first --out second")
    assert Path("first/steps.csv").read_bytes() == Path("second/steps.csv").read_bytes()


def test_a_run_folder_keeps_a_rivals_file(noah):
    Path("sitter.py").write_text(SITTER)
    first = noah.outcome(f"{SMALL} --param rivals=sitter.py --out kept", rules="")
    Path("sitter.py").unlink()
    assert noah.outcome("kept --trust", rules="")["population"] == first["population"]
    assert "sitter.py population" in Path("kept/steps.csv").read_text()


@pytest.mark.parametrize("model", ["organisms", "tyrrell"])
def test_the_starter_has_no_fault_and_needs_its_model(noah, model):
    assert f"noah check mine.py --model {model}" in succeeds(noah, f"new mine.py --model {model}")
    only = "tiny" if model == "organisms" else "blind"
    assert "No faults" in succeeds(noah, f"check mine.py --model {model} --only {only}")
    assert noah.refusal("run --strategy mine.py").endswith(f"written for --model {model}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return move('up')", "chose 'up'"),
        ("return STAY if view.energy > 490 else 1 / 0", "ZeroDivisionError"),
        ("self.seen.append(view.energy); return STAY", "Sitter.seen"),
    ],
)
def test_the_check_finds_a_brains_faults(noah, line, words):
    Path("sitter.py").write_text(SITTER.replace("return STAY", line))
    result = noah("check sitter.py --model organisms --only tiny")
    assert result.status == 1
    assert words in result.out


@pytest.mark.parametrize(("method", "is_idle"), [("act", False), ("step", True)])
def test_the_check_notices_a_brain_with_no_act(noah, method, is_idle):
    Path("sitter.py").write_text(SITTER.replace("def act", f"def {method}"))
    out = succeeds(noah, "check sitter.py --model organisms --only tiny")
    assert ("no act() of its own" in out) == is_idle


def test_spaces_around_the_name_of_a_model_do_not_count(noah):
    Path("pond.json").write_text('{"model": " Organisms ", "rounds": 7}')
    assert "7 rounds" in succeeds(noah, "run pond.json")
    assert "is for the model organisms" in noah.refusal("run pond.json --model tyrrell")


def test_the_suite_of_rivals_has_rivals_unless_a_flag_names_others(noah):
    tournament = f"tournament grazer farmer {SMALL} --suite rivals --seeds 1"
    assert "survived" in succeeds(noah, f"{tournament} --out field.db")
    succeeds(noah, f"{tournament} --param rivals=random --out duel.db")
    field, duel = load_results("field.db"), load_results("duel.db")
    assert set(field["rivals"]) == {"grazer+black_plague+purple_pestilence+farmer"}
    assert (field["population"] > field["own_population"]).all()
    assert set(duel["rivals"]) == {"random"}


def test_a_folder_of_scenarios_may_not_name_a_rivals_file(noah):
    Path("suite").mkdir()
    Path("suite/one.json").write_text(json.dumps({"rivals": ["sitter.py"]}))
    assert "only built-in" in noah.refusal(f"tournament grazer farmer {SMALL} --suite suite")


def test_tuning_saves_a_scenario_of_its_model(noah):
    succeeds(noah, f"tune grazer {SMALL} --trials 2 --seeds 1 --test-seeds 2 --save tuned.json")
    assert "60 rounds on 6 x 6 cells" in succeeds(noah, "run tuned.json")
    assert "is for the model organisms" in noah.refusal("run tuned.json --model tyrrell")


@pytest.mark.filterwarnings("error::pandas.errors.PerformanceWarning")
def test_an_outcome_in_words_is_exported_and_replayed_but_has_no_mean(noah):
    succeeds(noah, "sweep --model tyrrell --strategy random --vary drift=0,0.1 --seeds 1")
    succeeds(noah, "export results.db")
    runs = load_results("results.csv")
    assert runs.equals(load_results("results.db"))
    assert replay(runs.iloc[0]).cause_of_death == runs["cause_of_death"][0] != "old age"
    assert "has no mean" in noah.refusal("report results.db --outcome cause_of_death")


def test_a_subclass_adds_its_parameter_to_the_models(noah):
    Path("seasons.py").write_text(SEASONS)
    flags = "--model seasons.py --param rounds=20 --param food_appears=0.1 --seeds 1"
    succeeds(noah, f"sweep {flags} --vary summer=0,20 --vary strategy=grazer,farmer")
    food = load_results("results.db").groupby("summer")["food"]
    assert food.max()[0] == 0 < food.min()[20]


@BOTH
def test_a_copy_of_the_folder_is_a_model_of_ones_own(noah, flags):
    name = flags.split()[1]
    shutil.copytree(Path(noah_mesa.__file__).parent / "library" / name, "copy")
    ours, copied = f"{flags} --seed 1", f"{flags} --seed 1".replace(name, "copy/model.py")
    succeeds(noah, f"run {ours} --out ours")
    succeeds(noah, f"run {copied} --out same")
    for out, line in {"ours.db": ours, "same.db": copied}.items():
        succeeds(noah, f"sweep {line} --seeds 1 --series-every 1 --out {out}")
    swept = (
        load_results(one, series=True).select_dtypes("float") for one in ("ours.db", "same.db")
    )
    assert next(swept).equals(next(swept))
    file = Path("copy", "agents.py" if name == "organisms" else "body.py")
    edit = file.read_text().replace("energy -= 1", "energy -= 20").replace("0.002", "0.004")
    file.write_text(edit)
    succeeds(noah, f"run {copied} --out edited")
    tables = [Path(one, "steps.csv").read_text() for one in ("ours", "same", "edited")]
    assert tables[0] == tables[1] != tables[2]


def test_the_help_is_about_the_model_that_is_named(noah):
    assert "famine" in succeeds(noah, "check --model organisms --help")
    assert "food_doubles=0.02" in succeeds(noah, "run --help --model organisms")


def test_a_copy_of_the_folder_has_its_own_spec(noah):
    shutil.copytree(Path(noah_mesa.__file__).parent / "library" / "organisms", "pond")
    text = Path("pond/spec.py").read_text().replace('"farm": Preset', '"fen": Preset')
    more = '"cells": _Count("cells", lambda model: model.food.size),\n"food": _Count'
    Path("pond/spec.py").write_text(text.replace('"food": _Count', more))
    succeeds(noah, "sweep fen --model pond --param rounds=5 --seeds 1")
    assert load_results("results.db").loc[0, ["strategy", "cells"]].tolist() == ["farmer", 400]
