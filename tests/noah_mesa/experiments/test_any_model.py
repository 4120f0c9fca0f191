"""Mesa's own examples, and models of a student's, in every experiment."""

import inspect
import random
from datetime import date
from enum import Enum
from pathlib import Path
from typing import Protocol

import mesa
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from mesa.examples import BoidFlockers, BoltzmannWealth, Schelling, WolfSheep
from numpy.typing import NDArray
from scipy import stats

from noah_mesa import (
    export,
    load_results,
    plot_sweep,
    replay,
    report,
    sensitivity,
    summarize,
    sweep,
    tournament,
    tune,
    with_gain,
)

HEADING = {"heading": "average_heading"}


def by_hand(kind, seed, steps, **values):
    """As the manual of this version of Mesa would."""
    arguments, step = inspect.signature(kind).parameters, lambda: model.step()
    if "scenario" in arguments:
        names = vars(inspect.getmodule(kind))
        scenario = next(names[name] for name in names if name[1:].endswith("Scenario"))
        model = kind(scenario(**values, rng=seed))
    elif "simulator" in arguments:
        simulator = mesa.experimental.devs.ABMSimulator()
        model, step = kind(**values, seed=seed, simulator=simulator), lambda: simulator.run_for(1)
    else:
        model = kind(**values, seed=seed)
    while model.running and model.steps < steps:
        step()
    return model


class Tank(mesa.Model):
    """Fills at a rate, until it is full.

    Args:
        rate: litres a step
    """

    def __init__(self, rate=1, size: float = 6, noise=0.0, strategy="plain", rng=None):
        super().__init__(rng=rng)
        self.rate, self.size, self.noise, self.level = rate, size, noise, 0
        self.rate *= {"plain": 1, "double": 2, "broken": None}[strategy]
        self.log = mesa.DataCollector({"level": "level", "size": lambda model: model.size + 0.5})
        self.log.collect(self)

    def step(self):
        self.level = min(self.size, self.level + self.rate + self.noise * self.random.random())
        self.running = self.level < self.size
        self.log.collect(self)


@pytest.mark.parametrize(
    ("kind", "vary", "fixed"),
    [
        (Schelling, {"homophily": [0.3, 0.7]}, {"density": 0.7, "width": 8}),
        (BoltzmannWealth, {"n": [10, 30]}, {"width": 4}),
        (WolfSheep, {"initial_wolves": [3, 9]}, {"grass_regrowth_time": 3, "width": 8}),
        (BoidFlockers, {"speed": [1, 2.5]}, {"population_size": 10}),
    ],
)
def test_a_row_is_the_model_built_by_hand_with_its_seed(kind, vary, fixed, capsys):
    reporters = HEADING if kind is BoidFlockers else None
    arguments = {"steps": 8, "seeds": 2, "model_reporters": reporters, "out": "r.db", **fixed}
    runs = sweep(vary, model_class=kind, series_every=1, **arguments)
    series, (name,) = load_results("r.db", series=True), vary
    assert list(runs.columns[:2]) == [name, "seed"]
    assert list(runs.error) == [None] * 4
    for row in runs.to_dict("records"):
        model = by_hand(kind, row["seed"], 8, **fixed, **{name: row[name]})
        again = replay(row, model_class=kind)
        if reporters:
            assert row["heading"] == model.average_heading == again.average_heading
            continue
        steps = model.datacollector.get_model_vars_dataframe()
        assert {column: row[column] for column in steps} == steps.iloc[-1].to_dict()
        assert again.datacollector.get_model_vars_dataframe().equals(steps)
        own = series[series.run == row["run"]]
        assert list(own.step) == list(range(model.steps + 1))
        assert own[steps.columns].to_numpy().tolist() == steps.to_numpy().tolist()
    assert capsys.readouterr().err == ""
    resumed = sweep(vary, model_class=kind, **arguments)
    assert list(resumed.seconds) == list(runs.seconds)


def test_the_source_names_none_of_them():
    files = (Path(__file__).parents[3] / "noah_mesa").rglob("*.py")
    text = "".join(file.read_text("utf-8") for file in files)
    kinds = Schelling, BoltzmannWealth, WolfSheep, BoidFlockers
    assert [kind for kind in kinds if kind.__name__ in text] == []


class Demanding(Tank):
    def __init__(self, depth, **tank):
        super().__init__(size=depth, **tank)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"model_class": Tank, "rate": 0}, "had not ended after 10,000 steps. Give steps="),
        ({"model_class": BoidFlockers, "steps": 2}, "reports nothing.*average_heading"),
        ({"model_class": Demanding}, "depth: has no default"),
        ({"model_class": Tank, "rat": 1}, "Did you mean 'rate'"),
        ({"model_class": Tank, "vary": {"rat": [1]}}, "Did you mean 'rate'"),
        ({"model_class": Tank, "vary": {"rate": "fast"}}, "rate: must be a number, not 'fast'"),
        ({"model_class": Tank, "helpers": 2}, "'helpers' is not a"),
        ({"model_class": Tank, "tables": ["step"], "out": "r.db"}, "Did you mean 'steps'"),
        ({"model_class": "mesa.examples:Schellin"}, "Did you mean 'Schelling'"),
        ({"model_class": "no_such.module:Model"}, "there is no module no_such.module"),
        ({"model_class": Tank, "model_reporters": {"x": "levl"}}, "Did you mean 'level'"),
        ({"model": Tank}, "Did you mean 'model_class'"),
        ({"model_class": Tank()}, "Give the class itself"),
    ],
)
def test_a_model_that_cannot_be_played_is_told_what_to_add(arguments, words):
    with pytest.raises(ValueError, match=words):
        sweep(seeds=1, **arguments)


def test_names_that_clash_keep_a_column_each(capsys):
    class Firm(Tank):
        def __init__(self, workers=1, steps=5, error=0, **tank):
            super().__init__(rate=workers, size=steps + error, **tank)

    own = {"steps": 7, "error": 1}
    runs = sweep({"workers": [2, 4]}, model_class=Firm, parameters=own, steps=3, seeds=1)
    assert list(zip(runs.workers, runs.level, strict=True)) == [(2, 6), (4, 8)]
    row = runs.iloc[0]
    assert (row["steps"], row["parameters.steps"], row["parameters.error"]) == (3, 7, 1)
    assert (row["error"], row["size"], row["size_outcome"]) == (None, 8, 8.5)
    tank = sweep(model_class=Tank, seeds=1).iloc[0]
    assert (tank["size"], tank["size_outcome"]) == (6, 6.5)
    assert "steps= is for the experiment" in capsys.readouterr().err
    assert replay(row, model_class=Firm).size == 8


def test_values_of_any_type_reach_the_model_as_they_are_and_replay():
    class Shape(Enum):
        ROUND, FLAT = 1, 2

    class Odd(Tank):
        def __init__(self, shape=Shape.ROUND, corner=(0, 0), cap=3, rule=abs, code="007", rng=None):
            super().__init__(rng=np.random.default_rng(rng))
            self.seen = repr((shape.name, corner, cap, rule(-2), code, random.random() < 2))

    vary = {"rule": [lambda x: x * 5, lambda x: x * 7], "cap": [None, 4]}
    given = {"shape": Shape.FLAT, "corner": (1, 2), "code": "010"}
    runs = sweep(vary, model_class=Odd, seeds=1, model_reporters={"seen": "seen"}, **given)
    wanted = {repr(("FLAT", (1, 2), cap, n, "010", True)) for cap in (None, 4) for n in (-10, -14)}
    assert (set(runs.seen), runs.rule.nunique()) == (wanted, 2)
    for _, row in runs[runs.seen.str.contains("-10")].iterrows():
        code = {"rule": vary["rule"][0], "shape": Shape.FLAT}
        assert replay(row, model_class=Odd, **code).seen == row.seen
        with pytest.raises(ValueError, match="the rule's source was"):
            replay(row, model_class=Odd, **code | {"rule": vary["rule"][1]})
        with pytest.raises(ValueError, match="never loads code"):
            replay(row, model_class=Odd)


@pytest.mark.parametrize("line", ["from agents import Ant", "from .agents import Ant"])
def test_a_model_in_mesas_usual_two_files_is_played_and_its_edits_count(line, capsys):
    Path("ants").mkdir()
    Path("ants/model.py").write_text(
        f"import mesa\n{line}\nclass Nest(mesa.Model):\n"
        "    def __init__(self, n=2, rng=None):\n"
        "        super().__init__(rng=rng)\n"
        "        Ant.create_agents(self, n)\n"
        "        self.data = mesa.DataCollector({'legs': lambda m: sum(m.agents.get('legs'))})"
    )
    for legs in (6, 8):
        Path("ants/agents.py").write_text(f"import mesa\nclass Ant(mesa.Agent): legs = {legs}")
        runs = sweep(model_class="ants/model.py", steps=1, seeds=1, out="r.db")
        assert list(runs.legs) == [2 * legs]
    assert "the code of Nest differs from its older runs" in capsys.readouterr().err
    assert sorted(summarize("r.db")["sweep"].legs) == [12, 16]


def test_a_run_that_raises_fails_alone_and_is_reported():
    runs = sweep({"strategy": ["plain", "broken"]}, model_class=Tank, seeds=1, out="r.db")
    assert list(runs.error.notna()) == [True, False]
    assert list(report("r.db").failures) == [1, 0]
    sweep(model_class=Tank, strategy="broken", seeds=1, out="bad.db")
    assert "TypeError" in report("bad.db").error[0]


def test_curves_over_time_keep_the_last_value_of_a_run_that_has_ended():
    arguments = {"model_class": Tank, "noise": 3.0, "size": 12, "seeds": 6, "out": "r.db"}
    runs = sweep({"rate": [0.5, 1]}, series_every=2, **arguments)
    assert runs.groupby("rate").steps_played.nunique().min() > 1
    table = summarize(load_results("r.db", series=True))["sweep"]
    for row in table.itertuples():
        levels = []
        for seed in range(1, 7):
            model = Tank(row.rate, 12, 3.0, rng=seed)
            while model.running and model.steps < row.step:
                model.step()
            levels.append(model.level)
        assert (row.level, row.runs) == (pytest.approx(np.mean(levels)), 6)
    assert list(table.groupby("rate").step.max()) == list(runs.groupby("rate").steps_played.max())

    ax = plot_sweep("r.db", x="step", ax=Figure().subplots())
    assert [line.get_label() for line in ax.lines] == ["rate=0.5", "rate=1"]
    assert list(ax.lines[1].get_ydata()) == list(table.query("rate == 1").level)
    assert len(ax.collections) == 2
    assert "keeps its last value" in ax.get_title()


@pytest.mark.parametrize("labels", [("dry", "wet"), (0.1, 0.2), (False, True)])
def test_a_column_that_the_user_added_keeps_treatments_apart(labels):
    runs = sweep({"rate": [1, 2]}, model_class=Tank, noise=0.5, steps=2, seeds=3)
    treated = runs.assign(level=runs.level + 10)
    both = pd.concat([runs.assign(soil=labels[0]), treated.assign(soil=labels[1])])
    both["twice"] = 2 * both.level  # an outcome of the user's, and no treatment
    table = summarize(both)["sweep"]
    assert list(table.columns[:3]) == ["rate", "soil", "level"]
    assert list(table.level) == pytest.approx(list(both.groupby(["rate", "soil"])["level"].mean()))
    assert list(summarize(both, y="twice", by="soil")["sweep"].runs) == [6, 6]
    assert len(plot_sweep(both, ax=Figure().subplots()).lines) == 2
    assert list(with_gain(both, soil=labels[0]).gain) == pytest.approx([0] * 6 + [10] * 6)


def test_treatments_on_other_seeds_or_in_the_index_are_kept_apart_too():
    runs = sweep({"rate": [1, 2]}, model_class=Tank, noise=0.5, steps=2, seeds=5)
    first, second = runs.query("seed < 3"), runs.query("seed >= 3")
    for both in (
        pd.concat([first.assign(dose=False), second.assign(dose=True)]).reset_index(),
        pd.concat([first.assign(dose=0), second.assign(dose=1.5)]),
        pd.concat({"a": first, "b": second}, names=["dose"]),
    ):
        table = summarize(both)["sweep"]
        assert (list(table.columns[:2]), list(table.runs)) == (["rate", "dose"], [2, 3, 2, 3])
    high = runs.assign(high=runs.level > runs.level.median())
    assert list(summarize(high, y="high")["sweep"].high_outcome) == [0, 1]


class Count(mesa.Model):
    def __init__(self, given=None, rng=None):
        super().__init__(rng=rng)
        self.n, self.given = 0, given
        self.datacollector = mesa.DataCollector({"n": "n", "seconds": "steps"})


class First(Count):
    def step(self):
        self.datacollector.collect(self)
        self.n += 10


class Sometimes(Count):
    def step(self):
        self.n += 10
        if self.steps % 2 == 0:
            self.datacollector.collect(self)


class Reset(Count):
    def step(self):
        self.n += 7
        self.datacollector.collect(self)
        self.n = 0
        stop_at_three(self)


def stop_at_three(model):
    model.running = model.steps < 3


@pytest.mark.parametrize(
    ("kind", "steps", "wanted"),
    [
        (First, 3, {1: 0, 2: 10, 3: 20}),
        (Sometimes, 3, {2: 20, 3: 30}),
        (Reset, None, {1: 7, 2: 7, 3: 7}),
        (Count, 3, {3: 0}),
    ],
)
def test_a_series_ends_on_the_outcome_whenever_the_model_collects(kind, steps, wanted):
    runs = sweep(model_class=kind, steps=steps, seeds=1, series_every=1, out="r.db")
    table = summarize(load_results("r.db", series=True))["sweep"]
    assert dict(zip(table.step, table.n, strict=True)) == wanted
    assert (runs.n[0], runs.seconds_outcome[0]) == (wanted[3], 3)


@pytest.mark.parametrize(
    ("values", "measure"),
    [
        ([nx.path_graph(2), nx.path_graph(5)], lambda graph: len(graph.edges)),
        ([stats.norm(1), stats.norm(2)], lambda normal: normal.mean()),
        ([date(2020, 1, 1), date(2021, 1, 1)], lambda day: day.year),
        ([min, max], lambda pick: pick(1, 2)),
        (["none", "007"], lambda text: len(text)),
    ],
)
def test_two_objects_of_one_type_are_two_values(values, measure):
    reporters = {"found": lambda model: measure(model.given)}
    arguments = {"model_class": Count, "steps": 1, "seeds": 1, "model_reporters": reporters}
    runs = sweep({"given": values}, out="r.db", **arguments)
    assert sorted(runs.found) == sorted(map(measure, values))
    assert list(sweep({"given": values}, out="r.db", **arguments).seconds) == list(runs.seconds)


def test_an_annotation_that_cannot_be_checked_is_no_obstacle():
    class Rule(Protocol):
        def apply(self): ...

    class Typed(Count):
        def __init__(
            self, rule: Rule = None, grid: NDArray[np.int64] = None, mode="auto", rng=None
        ):
            super().__init__((rule(-1), int(grid.sum()), mode), rng)

    given = {"rule": abs, "grid": np.arange(4), "mode": 5, "model_reporters": {"seen": "given"}}
    assert sweep(model_class=Typed, steps=1, seeds=1, **given).seen[0] == [1, 6, 5]


def test_a_reporter_that_failed_can_be_mended():
    arguments = {"model_class": Tank, "seeds": 1, "out": "r.db"}
    assert "division by zero" in sweep(model_reporters={"x": lambda m: 1 / 0}, **arguments).error[0]
    assert sweep(model_reporters={"x": lambda m: 1 / 2}, **arguments).x[0] == 0.5


def test_a_table_with_no_agents_is_empty():
    sweep(model_class=Tank, seeds=1, agent_reporters={"n": "n"}, out="r.db")
    assert load_results("r.db").error[0] is None
    assert len(load_results("r.db", table="agents")[["step", "agent", "n"]]) == 0


def test_a_scenario_that_is_the_default_gives_the_defaults():
    scenarios = pytest.importorskip("mesa.experimental.scenarios", reason="Mesa 3.5 has them")

    class Weather(scenarios.Scenario):
        rain: float = 0.5
        wind: int = 1

    wet = Weather(rain=0.9)

    class Field(mesa.Model):
        def __init__(self, scenario=wet):
            super().__init__(scenario=scenario)
            self.wet = scenario.rain * scenario.wind

    runs = sweep(model_class=Field, wind=2, steps=1, seeds=1, model_reporters={"wet": "wet"})
    assert (runs.rain[0], runs.wet[0]) == (0.9, 1.8)


def test_its_agents_reach_pandas_and_a_file():
    arguments = {"model_class": BoltzmannWealth, "n": 5, "steps": 3, "seeds": 2, "out": "r.db"}
    sweep(tables=["agents"], **arguments)
    agents = export("r.db", table="agents")
    assert list(agents.columns[:4]) == ["seed", "step", "agent", "Wealth"]
    assert agents.groupby(["seed", "step"]).Wealth.sum().to_dict() == {
        (seed, step): 5 for seed in (1, 2) for step in range(4)
    }
    assert list(pd.read_csv("r-agents.csv").Wealth) == list(agents.Wealth)


def test_two_models_share_a_file(tiny):
    sweep(seeds=2, strategy="greedy", out="r.db", **tiny)
    sweep({"density": [0.3, 0.6]}, model_class=Schelling, width=5, steps=2, seeds=2, out="r.db")
    runs = load_results("r.db")
    assert list(runs.population_outcome.notna()) == list(runs.spec_name == "mesa")
    report("r.db")
    assert Path("r.html").read_text("utf-8").count("<h2>Sweep") == 2


@pytest.mark.parametrize(
    ("goal", "low", "high"),
    [
        ({"maximize": "level"}, 8, 10),
        ({"minimize": "level"}, 0, 0.9),
        ({"minimize": "level", "target": 12}, 3.5, 4.5),
        ({"minimize": "miss", "model_reporters": {"miss": lambda m: abs(m.level - 21)}}, 6.5, 7.5),
    ],
)
def test_tuning_takes_any_outcome_over_any_parameter(goal, low, high):
    fixed = {"size": 99, "steps": 3, "trials": 21, "seeds": 1, "test_seeds": 2}
    found = tune(model_class=Tank, vary={"rate": (0.0, 10.0)}, **fixed, **goal).iloc[0]
    assert low < found.parameters["rate"] < high
    assert found.gain > 0


def test_a_default_outside_the_range_does_not_win():
    arguments = {"minimize": "level", "steps": 1, "trials": 3, "seeds": 1, "test_seeds": 2}
    found = tune(model_class=Tank, vary={"rate": (4, 6)}, **arguments).iloc[0]
    assert 4 <= found.parameters["rate"] == found.level_after <= 6


def test_a_trial_that_fails_never_wins():
    vary = {"strategy": ["double", "broken"]}
    found = tune(model_class=Tank, vary=vary, minimize="level", steps=2, trials=5, test_seeds=2)
    assert (found.parameters[0], found.level_after[0]) == ({"strategy": "double"}, 4)


def test_sensitivity_ranks_its_parameters():
    vary = {"size": (50, 60), "rate": (1, 5)}
    table = sensitivity(vary, model_class=Tank, steps=2, samples=2)
    assert (list(table.parameter), table.effect[1]) == (["rate", "size"], 0)
    table = sensitivity(vary, model_class=Tank, steps=2, samples=2, outcome="size")
    assert list(table.parameter) == ["size", "rate"]


def test_a_tournament_takes_a_model_with_strategies():
    table = tournament(["plain", "double", "broken"], model_class=Tank, steps=2, seeds=2)
    assert list(table.loc[0, ["strategy", "level", "failures"]]) == ["double", 4, 0]
    assert table.set_index("strategy").failures["broken"] == 2
    with pytest.raises(ValueError, match="Schelling has no strategies"):
        tournament(["plain"], model_class=Schelling)


SHALLOW = {"size": 3}


class Basin(mesa.Model):
    def __init__(self, depth, size=10, log=[], rng=None):  # noqa: B006
        super().__init__(rng=rng)
        log.append(size)
        self.volume, self.logged = size * depth, len(log)
        self.datacollector = mesa.DataCollector({"volume": "volume", "logged": "logged"})


class Puddle(Basin):
    def __init__(self, rain=1, **basin):
        super().__init__(2 * rain, **SHALLOW, **basin)


class Pool(Basin):
    def __init__(self, **basin):
        super().__init__(**basin)


def test_a_row_has_what_a_subclass_passed_on_by_itself_and_replays():
    runs = sweep({"rain": [1, 2]}, model_class=Puddle, steps=1, seeds=2, workers=1)
    assert runs[["depth", "size", "volume", "logged"]].drop_duplicates().values.tolist() == [
        [2, 3, 6, 1],
        [4, 3, 12, 1],
    ]
    assert set(runs["set_by_model"]) == {"depth size"}
    export(runs, "puddles.csv")
    for table in (runs, load_results("puddles.csv")):
        model = replay(table.iloc[-1], model_class=Puddle)
        assert (model.volume, model.logged) == (12, 1)

    [row] = sweep(model_class=Pool, depth=5, steps=1, seeds=1).to_dict("records")
    assert (row["size"], row["volume"], "set_by_model" in row) == (10, 50, False)
