"""`calibrate`, on models that are made to have a known answer."""

from pathlib import Path

import matplotlib.pyplot as plt
import mesa
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks import calibration as benchmark
from noah_mesa import (
    NoahModel,
    Rules,
    calibrate,
    fit_intervals,
    load_results,
    plot_fit,
    sweep,
)
from noah_mesa.core.errors import InputError

STEPS = np.arange(1, 11)
LINE = """
import mesa

class Line(mesa.Model):
    def __init__(self, a=1.0, b=0.0, c=1.0, noise=1.0, bend="none", until=99, seed=None):
        super().__init__(seed=seed)
        if a < 0:
            raise ValueError("a is below 0")
        self.a, self.b, self.c, self.noise, self.bend, self.until = a, b, c, noise, bend, until
        self.y = b
        self.datacollector = mesa.DataCollector({"y": "y"})

    def step(self):
        bend = {"none": 0, "up": 1, "down": -1}[self.bend] * (self.steps - 5) ** 2
        self.y = self.a * self.c * self.steps + self.b + bend + self.rng.normal(0, self.noise)
        self.running = self.steps < self.until
        self.datacollector.collect(self)
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_the_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("line.py").write_text(LINE)


def data(y, noise=1):
    return pd.DataFrame({"step": STEPS, "y": y + np.random.default_rng(5).normal(0, noise, 10)})


def fitted(observed, vary, runs=250, **more):
    how = {"model_class": "line.py", "workers": 1, "out": False} | more
    return calibrate(observed, vary, runs=runs, **how)


def said(fit):
    return " ".join(fit.attrs["findings"])


def test_it_finds_a_posterior_that_is_known_exactly_and_raises_no_alarm(capsys):
    observed = data(STEPS + 3)
    fit = fitted(observed, {"b": (-10, 10.0)}, runs=400)
    exact = stats.norm((observed.y - STEPS).mean(), 10**-0.5)
    assert list(fit) == ["b", "weight"]
    assert fit.weight.sum() == pytest.approx(1)
    low, median, high = fit_intervals(fit).loc["b", ["low", "median", "high"]]
    assert median == pytest.approx(exact.median(), abs=0.5 * exact.std())
    assert high - low == pytest.approx(np.ptp(exact.interval(0.9)), rel=0.25)
    assert fit.attrs["findings"] == []
    assert "b is about" in capsys.readouterr().err


def test_it_says_what_the_data_cannot_tell():
    fit = fitted(data(4 * STEPS), {"a": (1.0, 4.0), "c": (1.0, 4.0), "until": (20, 90)}, runs=400)
    assert "a and c can only be known together: a higher a fits as well with a lower c" in said(fit)
    assert "do not pin until down" in said(fit)
    assert "cannot make" not in said(fit)
    assert fit.weight @ (fit.a * fit.c) == pytest.approx(4, abs=0.3)
    assert fit.until.dtype == int
    titles = [ax.get_title() for ax in plot_fit(fit).axes]
    plt.close("all")
    assert (len(titles), titles[2]) == (5, "The draws of a and c")


def test_it_says_that_the_range_is_too_narrow():
    fit = fitted(data(3 * STEPS), {"a": (0.5, 2.0)}, runs=150)
    assert "best values of a lie at the upper edge of its range, 2. Widen" in said(fit)


def test_it_says_that_the_model_cannot_make_the_data():
    fit = fitted(data(20 + 15 * np.sin(STEPS / 1.5)), {"b": (0.0, 40.0)}, runs=150)
    assert said(fit).startswith("The model cannot make such data")


def test_a_model_with_no_luck_gets_the_scatter_of_the_data():
    fit = fitted(data(2 * STEPS), {"a": (0.0, 5.0)}, noise=0.0)
    low, high = fit_intervals(fit).loc["a", ["low", "high"]]
    assert low < 2 < high
    assert 0.1 < high - low < 0.4  # least squares gives 0.17
    assert said(fit).startswith("The observed y scatters more")
    assert "cannot make" not in said(fit)


def test_choices_whole_numbers_failures_and_early_ends():
    last = np.minimum(STEPS, 7)
    observed = data(2 * last + (last - 5) ** 2, noise=0.1)
    vary = {"a": (-1.0, 4.0), "bend": ["none", "up", "down"], "until": (4, 10)}
    fit = fitted(observed, vary, runs=500, noise=0.1)
    median = fit_intervals(fit)["median"]
    assert (median["bend"], median["until"]) == ("up", 7)
    assert median["a"] == pytest.approx(2, abs=0.1)
    assert "runs failed, and count as unlike the data. The first: ValueError: a is" in said(fit)


def test_final_values_of_a_further_reporter():
    fit = fitted(
        pd.DataFrame({"twice": [50]}),
        {"a": (0.0, 5.0)},
        runs=100,
        steps=10,
        noise=0.0,
        model_reporters={"twice": lambda model: 2 * model.y},
    )
    assert fit.weight @ fit.a == pytest.approx(2.5, abs=0.01)


def test_the_command_keeps_its_budget_resumes_and_is_reported_again(noah):
    data(2 * STEPS).to_csv("seen.csv", sep=";", decimal=",")
    line = "calibrate seen.csv --model line.py --vary a=0.0:5.0 --vary b=-5.0:5.0 --runs 120"
    status, out, _ = noah(f"{line} --workers 2 --report fit.html --csv draws.csv")
    assert (status, "The data and the fit" in out) == (0, True)
    first, page = load_results("results.db"), Path("fit.html").read_text("utf-8")
    assert len(first) == first.seed.nunique() == 119  # and one, to see when it collects
    assert noah("report results.db --out fit.html")[0] == 0
    assert Path("fit.html").read_text("utf-8") == page
    assert page.count("<img") == 3

    vary = {"a": (0.0, 5.0), "b": (-5.0, 5.0)}
    resumed = fitted("seen.csv", vary, runs=120, out="results.db")
    pd.testing.assert_frame_equal(load_results("results.db"), first)  # the seconds too
    pd.testing.assert_frame_equal(resumed, fitted("seen.csv", vary, runs=120), check_exact=True)
    pd.testing.assert_frame_equal(resumed, pd.read_csv("draws.csv"))
    forecast = sweep(resumed, model_class="line.py", steps=20, seeds=1, workers=1, out=False)
    assert np.average(forecast.y, weights=forecast.weight) == pytest.approx(40, abs=4)


def test_noahs_game_with_a_setting_of_its_strategy():
    world = {"populations": [2] * 60, "turns": 12, "strategy": "greedy"}
    world["rules"] = Rules(map_size=20, rain_warning=4)
    model = NoahModel(helpers=9, **world, seed=500)
    model.run_model()
    observed = model.tables["turns"][["turn", "animals_free"]].iloc[2::2].astype(object)
    walked = {"turn": ["final"], "distance": sum(model.helpers.get("distance"))}
    observed = pd.concat([observed, pd.DataFrame(walked)])
    vary = {"helpers": (1, 40), "patience": [5, 20]}
    fit = calibrate(observed, vary, runs=80, workers=1, out=False, **world)
    assert list(fit) == ["helpers", "patience", "weight"]
    low, high = fit_intervals(fit).loc["helpers", ["low", "high"]]
    assert low <= 9 <= high < 20


class Unplayable(mesa.Model):
    def __init__(self, a=1.0, seed=None):
        raise AssertionError("a run was spent")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"observed": "absent.csv"}, "absent.csv: cannot be read"),
        ({"vary": {}}, "name the parameters to fit"),
        ({"vary": {"aa": (0, 1)}}, "Did you mean 'a'"),
        ({"vary": {"a": [1]}}, "only one value"),
        ({"runs": 5}, "runs: .*20"),
        ({"seeds": 5}, "a seed of its own"),
        ({"steps": 4}, "go on to step 10, but a run ends after 4 steps"),
        ({"runs": 20}, "every run failed. The first: AssertionError"),
    ],
)
def test_bad_input_is_named(given, words):
    usual = {"observed": data(STEPS), "vary": {"a": (0.0, 1.0)}, "model_class": Unplayable}
    with pytest.raises(InputError, match=words):
        fitted(**usual | given)


def test_a_wrong_name_costs_two_runs():
    with pytest.raises(InputError, match=r"'yy' is not a reporter of the model\. Did you mean 'y'"):
        fitted(data(STEPS).rename(columns={"y": "yy"}), {"a": (0.0, 1.0)}, out="runs.db")
    assert len(load_results("runs.db")) == 2


@pytest.mark.parametrize("name", ["epidemic", "one count"])
def test_the_intervals_hold_the_truth_and_are_narrow(name):
    problem, held, widths = benchmark.PROBLEMS[name], [], []
    for seed in range(1, 21):
        truth, values = problem.trial(seed)
        low, high = benchmark.ours(problem, values, 250, seed).interval
        held.append((low <= truth) & (truth <= high))
        widths.append((high - low) / np.ptp(list(problem.ranges.values()), axis=1))
    assert np.mean(held) >= 0.75
    assert np.mean(widths) < 0.3


@pytest.mark.parametrize("steps", [[0, 4, 8], [4, 8]])
def test_a_model_that_collects_as_a_step_begins_is_fitted_by_its_state(steps, capsys):
    collect = "        self.datacollector.collect(self)\n"
    early = LINE.replace(collect, "").replace(
        "    def step(self):\n", f"    def step(self):\n{collect}"
    )
    Path("line.py").write_text(early)
    observed = pd.DataFrame({"step": steps, "y": [2.0 * step for step in steps]})
    fit = fitted(observed, {"a": (0.0, 5.0)}, runs=120, noise=0.1, out="runs.db")
    assert fit.weight @ fit.a == pytest.approx(2, abs=0.03)  # one step off would give over 2.28
    assert "lack a number" not in said(fit)
    assert "collects as a step begins" in capsys.readouterr().err
    assert len(load_results("runs.db")) == 119


class Growth(mesa.Model):
    def __init__(self, r=0.2, room=100.0, seed=None):
        super().__init__(seed=seed)
        self.r, self.room, self.x = r, room, 5.0
        self.datacollector = mesa.DataCollector({"x": "x"})
        self.datacollector.collect(self)

    def step(self):
        self.x += self.r * self.x * (1 - self.x / self.room)
        self.datacollector.collect(self)


def test_three_rough_values_of_a_smooth_model_give_an_honest_interval():
    observed = pd.DataFrame({"step": [5, 10, 30], "x": [18.8, 42.7, 100.3]})
    fit = fitted(observed, {"r": (0.05, 1.0), "room": (50.0, 200.0)}, 300, model_class=Growth)
    room = fit_intervals(fit).loc["room"]
    assert 70 < room["low"] < 100 < room["high"] < 140
    assert "by far" not in said(fit)


def test_it_says_so_if_the_draws_have_strayed_from_the_data(monkeypatch):
    monkeypatch.setattr("noah_mesa.analysis.fitting.posterior.noises_of", lambda *_: [])
    observed = pd.DataFrame({"step": [5, 10, 30], "x": [18.8, 42.7, 100.3]})
    fit = fitted(observed, {"r": (0.05, 1.0), "room": (50.0, 200.0)}, 300, model_class=Growth)
    assert fit_intervals(fit).loc["room", "low"] > 140
    assert "miss the observed x by far" in said(fit)


def test_a_forecast_has_what_the_fit_held_and_a_part_of_it_has_its_own_interval():
    fit = fitted(data(3 * STEPS), {"a": (0.0, 5.0)}, runs=120, c=2.0)
    how = {"model_class": "line.py", "steps": 10, "seeds": 1, "workers": 1, "out": False}
    few = fit.head(8)
    assert sweep(few, **how).y.mean() == pytest.approx(30, abs=3)
    assert sweep(few, c=1.0, **how).y.mean() == pytest.approx(15, abs=3)
    with pytest.raises(InputError, match="a fit of Line; give that as model_class"):
        sweep(few)

    middle = fit_intervals(fit).loc["a", "median"]
    upper = fit[fit.a > middle]
    assert fit_intervals(upper).loc["a", "low"] > middle
    with pytest.raises(InputError, match="has other rows"):
        plot_fit(upper)
