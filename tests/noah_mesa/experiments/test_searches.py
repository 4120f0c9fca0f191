"""Tuning and sensitivity, on a strategy whose best setting is known."""

import sys
from dataclasses import dataclass

import mesa
import pytest
from pandas.testing import assert_frame_equal

from noah_mesa import Greedy, Strategy, load_results, parameter, sensitivity, summarize, sweep, tune


class Lazy(Greedy):
    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        effort: float = parameter(0.0, 0, 1)
        idle: int = parameter(0, 0, 9)

    def move(self, view, heard):
        return super().move(view, heard) if self.briefing.settings.effort > 0.5 else None


def test_tuning_finds_the_setting_and_tests_it_on_new_seeds(tiny):
    arguments = {"trials": 7, "seeds": 1, "test_seeds": 4, "settings": {"idle": 3}, **tiny}
    result = tune(Lazy, out="r.db", **arguments)
    found = result.iloc[0]
    assert found.settings["effort"] > 0.5
    assert found.settings["idle"] == 3
    assert not found.within_noise

    runs = load_results("r.db")
    seeds, shares = runs.groupby("stage").seed.agg(set), runs.groupby("stage").share.mean()
    assert seeds["before"] == seeds["after"]
    assert seeds["search"].isdisjoint(seeds["after"])
    assert found.gain == pytest.approx(shares["after"] - shares["before"])
    assert_frame_equal(tune(Lazy, **arguments | {"workers": 1}), result)
    assert_frame_equal(summarize("r.db")["tune"], result)


@pytest.mark.parametrize(("method", "samples"), [("morris", 4), ("sobol", 8)])
def test_a_parameter_that_does_nothing_has_no_effect(tiny, method, samples):
    vary = {"idle": (0, 9), "effort": "0:1"}
    table = sensitivity(vary, method=method, samples=samples, strategy=Lazy, **tiny)
    assert list(table.parameter) == ["effort", "idle"]
    assert table.effect[0] > table.effect[1] == 0


def test_morris_plays_every_value_and_gives_each_effect_its_true_size():
    class Sum(mesa.Model):
        def __init__(self, switch=False, count=1, rate=0.0, rng=None):
            super().__init__(rng=rng)
            total = 100 * switch + 10 * count - 3 * rate
            self.datacollector = mesa.DataCollector({"total": lambda _: total})

    vary = {"switch": [False, True], "count": [1, 2, 3, 4, 5], "rate": (0, 2)}
    table = sensitivity(vary, model_class=Sum, steps=1, out="r.db")
    assert list(table.parameter) == list(vary)
    assert list(table.signed_effect) == pytest.approx([100, 40, -6])
    assert set(load_results("r.db")["count"]) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tune(Strategy), "no setting to tune"),
        (lambda: tune(vary={"helpers": (0, 4)}), "helpers: must be a whole number from 1"),
        (lambda: tune(maximize="score", minimize="distance"), "give either"),
        (lambda: tune(target=3), "name the outcome"),
        (lambda: tune("greedy", vary={"patience": (0, 5000)}), "from 0 to 1,000"),
        (lambda: tune("greedy", trials=10**6), "over the limit"),
        (lambda: sensitivity(method="sobol", samples=10), "power of 2"),
        (lambda: sensitivity(method="sobol", samples=2**30), "over the limit"),
        (lambda: sensitivity({"sight": (1, 5)}), "at least two"),
        (lambda: sensitivity({"sight": (5, 1), "speed": (1, 2)}), "from low to high"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(
    ("module", "extra", "call"),
    [
        ("optuna", "tune", lambda: tune("greedy")),
        ("SALib", "sensitivity", sensitivity),
        ("distributed", "dask", lambda: sweep(scheduler="tcp://127.0.0.1:0")),
    ],
)
def test_a_missing_extra_names_its_install_command(monkeypatch, module, extra, call):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ValueError, match=rf'pip install "noah-mesa\[{extra}\]"'):
        call()
