"""The tables of a run are the model's own, whatever its habits."""

import json
import random
from copy import deepcopy
from pathlib import Path

import mesa
import pandas as pd
import pytest

from noah_mesa import load_results, replay, summarize, sweep
from noah_mesa.cli import main

HABITS = Path(__file__).parents[2] / "inputs" / "habits.py"


def swept(name, vary=None, steps=3, **more):
    options = {"steps": steps, "seeds": 1, "series_every": 1, "workers": 1, "out": "r.db"} | more
    return sweep(vary, model_class=f"{HABITS}:{name}", **options)


@pytest.mark.parametrize(
    ("name", "column", "steps", "values"),
    [
        ("Census", "total", [1, 2, 3], [5, 5, 5]),
        ("Twice", "total", [1, 1, 2, 2, 3, 3], [0, 1, 1, 2, 2, 3]),
        ("Early", "total", [1, 2, 3], [0, 1, 2]),
        ("Till", "sales", [1, 2, 3], [0, 3, 3]),
        ("OwnClock", "total", [2, 4, 6], [1, 2, 3]),
        ("TwoBooks", "total", [1, 2, 3], [1, 2, 3]),
    ],
)
def test_the_series_is_every_row_and_the_outcome_is_the_last(name, column, steps, values):
    row, series = swept(name).iloc[0], load_results("r.db", series=True)
    assert (list(series["step"]), list(series[column])) == (steps, values)
    assert (row[column], row["steps_played"]) == (values[-1], 3)
    means = summarize(series, y=column)["sweep"]
    assert dict(zip(means["step"], means[column], strict=True)) == dict(
        zip(steps, values, strict=True)
    )


def test_a_model_that_is_given_no_steps_is_played_until_it_ends():
    assert swept("Finishes", steps=None)["total"][0] == 3


def test_a_series_keeps_its_labels_and_a_row_its_lists():
    assert swept("Parties")["seats"][0] == {"red": 3, "blue": 7}
    swept("Minutes", tables=["log"], out="log.db")
    assert list(load_results("log.db", table="log")["heard"]) == [[1], [1, 2], [1, 2, 3]]


def test_no_run_sees_what_another_did_to_a_list(capsys):
    stock = [10, 20, 30, 40]
    assert list(swept("Pantry", stock=stock, seeds=3)["total"]) == [90] * 3
    words = ["run", f"--model={HABITS}:Pantry", f"--param=stock={stock}", "--steps=3", "--out=run"]
    assert main(words) == 0
    assert json.loads(Path("run/scenario.json").read_text())["parameters"]["stock"] == stock


def test_the_order_of_a_dict_makes_another_run():
    runs = swept("Queue", {"order": [{"a": 1, "b": 2}, {"b": 2, "a": 1}]})
    assert sorted(runs["total"]) == [4, 5]
    again = (replay(row, model_class=f"{HABITS}:Queue").total for _, row in runs.iterrows())
    assert list(again) == list(runs["total"])


ECHO = """import mesa
class Echo(mesa.Model):
    def __init__(self, given=None, listed=[1], rng=None):
        super().__init__(rng=rng)
        self.datacollector = mesa.DataCollector({"seen": lambda _, t=repr((given, listed)): t})
        if isinstance(listed, list):
            listed.append(0)
"""


@pytest.mark.parametrize(
    "given",
    [
        {1: 7},
        (1, (2, "a")),
        [(0, 1), [2]],
        {(0, 1): {"b": 1, "a": (1.5, None)}},
        {"$tuple": [1, 2], "x": 1},
        {"1": 7},
    ],
)
def test_a_value_arrives_as_it_was_given_in_a_sweep_a_replay_and_a_run_folder(given, capsys):
    Path("echo.py").write_text(ECHO)
    wanted = repr((given, (3, 4)))
    runs = sweep(model_class="echo.py", given=given, listed=(3, 4), steps=1, seeds=1, out="r.db")
    assert runs["seen"][0] == wanted
    assert main(["export", "r.db"]) == 0
    assert main(["replay", "r.csv", runs["run"][0], "--model=echo.py", "--out=run"]) == 0
    assert pd.read_csv("run/steps.csv")["seen"][0] == wanted
    capsys.readouterr()
    assert main(["run", "run", "--trust", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["seen"] == wanted


class Bag(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.coins = []


ACTS = ["collect", "collect other", "work", "work", "log", "count", "bear", "die"]


class Mixed(mesa.Model):
    """It does the acts of `opening` once, and those of `routine` in each step."""

    def __init__(self, opening=(), routine=(), every=1, rng=None):
        super().__init__(rng=rng)
        self.routine, self.every, self.total, self.calls, self.day = routine, every, 0, 0, 0
        self.heard, self.witness = [], {"steps": [], "other": [], "agents": {}, "log": []}
        self.last = {}
        Bag.create_agents(self, 2)
        reporters = {"total": "total", "heard": "heard", "calls": lambda model: model.call()}
        self.book = Witness(reporters, {"coins": "coins"}, tables={"log": ["heard"]})
        self.other = Witness({"agents": lambda model: len(model.agents)})
        self.act(opening)

    def call(self):
        self.calls += 1
        return self.calls

    def step(self):
        self.day += 1
        self.act(self.routine)

    def act(self, acts):
        for act in acts:
            if act == "collect" and self.day % self.every == 0:
                self.book.collect(self)
            elif act == "collect other":
                self.other.collect(self)
            elif act == "work":
                self.total += self.random.randint(1, 9)
                self.heard.append(self.total)
                self.random.choice(list(self.agents)).coins.append(self.total)
            elif act == "log":
                self.book.add_table_row("log", {"heard": self.heard})
                self.witness["log"].append(list(self.heard))
            elif act == "count":
                self.steps += 1
            elif act == "bear":
                Bag(self)
            elif act == "die" and len(self.agents) > 1:
                next(iter(self.agents)).remove()


class Witness(mesa.DataCollector):
    """It notes by hand what each collection saw."""

    def collect(self, model):
        super().collect(model)
        row = {"step": model.steps} | {name: values[-1] for name, values in self.model_vars.items()}
        model.witness["steps" if self.agent_reporters else "other"].append(row)
        model.last[id(self)] = model.day
        if self.agent_reporters:
            now = getattr(model, "time", model.steps) if hasattr(model, "run_for") else model.steps
            rows = [[model.steps, one.unique_id, deepcopy(one.coins)] for one in model.agents]
            model.witness["agents"][now] = rows


def test_every_table_equals_that_of_the_model_played_by_hand():
    dice = random.Random(25)
    vary = {
        "opening": [tuple(dice.choices(ACTS, k=k)) for k in (0, 2, 4)],
        "routine": [tuple(dice.choices(ACTS, k=k)) for k in (1, 2, *range(3, 8), *range(3, 8))],
        "every": [1, 3],
    }
    tables = ["steps", "agents", "log"]
    runs = sweep(vary, model_class=Mixed, steps=4, seeds=1, tables=tables, out="r.db")
    kept = {name: load_results("r.db", table=name).groupby("run") for name in tables}
    assert (len(runs), runs["error"].count()) == (72, 0)
    for run in runs.to_dict("records"):
        model = Mixed(json.loads(run["opening"]), json.loads(run["routine"]), run["every"], rng=1)
        for _ in range(4):
            model.step()
        for book in (model.book, model.other):
            if model.last.get(id(book)) != 4:
                book.collect(model)
        seen, steps = model.witness, kept["steps"].get_group(run["run"])
        for name, columns in ("steps", ["total", "heard", "calls"]), ("other", ["agents"]):
            ours = steps[["step", *columns]].dropna().to_dict("records")
            assert ours == seen[name]
            assert {one: run[one] for one in columns} | {"step": ours[-1]["step"]} == seen[name][-1]
        agents = kept["agents"].get_group(run["run"])[["step", "agent", "coins"]]
        assert agents.to_numpy().tolist() == [
            row for rows in seen["agents"].values() for row in rows
        ]
        logged = kept["log"].get_group(run["run"])["heard"] if seen["log"] else []
        assert list(logged) == seen["log"]
