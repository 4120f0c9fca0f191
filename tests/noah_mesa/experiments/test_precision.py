"""A sweep that adds seeds until its intervals are narrow, and the seeds that settle a lead."""

from functools import partial
from pathlib import Path

import mesa
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

from benchmarks.intervals import (
    DICE,
    OUTCOMES,
    reseed,
    settled_leads,
    stopped_coverage,
    usual_reach,
)
from noah_mesa import load_results, report, summarize, sweep, with_gain
from noah_mesa.cli import main
from noah_mesa.core.errors import InputError


class Noisy(mesa.Model):
    def __init__(self, noise: float = 1.0, base: float = 0.0, rng=None):
        super().__init__(rng=rng)
        self.noise, self.value = noise, base * self.random.gauss(1, 1)
        self.datacollector = mesa.DataCollector({"value": "value"})

    def step(self):
        assert self.noise >= 0 or self.random.random() < 0.5
        self.value += self.noise * self.random.gauss(1, 1)


NOISY = {"model_class": Noisy, "steps": 1, "workers": 1}


def reach(table, y):
    return np.maximum(table.high - table[y], table[y] - table.low)


def test_each_point_gets_the_seeds_that_it_needs_whatever_has_been_played():
    asked = NOISY | {"vary": {"noise": [0.1, 4]}, "outcome": "value", "precision": 1}
    runs = sweep(**asked, out="a.db")
    table = summarize(runs)["sweep"]
    assert table.runs[0] == 30
    assert 45 < table.runs[1] < 130  # (2 * 4 / 1) ** 2 is 64
    assert (reach(table, "value") <= 1).all()

    sweep({"noise": [4]}, seeds=41, out="b.db", **NOISY)  # as if it had been interrupted
    again = sweep(**asked | {"workers": 2}, out="b.db")
    assert_frame_equal(again.drop(columns="seconds"), runs.drop(columns="seconds"))

    # A summary of the file has all its seeds, so those count.
    sweep({"noise": [0.1]}, seeds=35, out="a.db", **NOISY)
    assert_frame_equal(sweep(**asked, out="a.db"), load_results("a.db"))

    # The point with more seeds counts for no more in a mean over both, and gains are paired.
    assert summarize(runs, by=[])["sweep"].value[0] == pytest.approx(table.value.mean())
    gains = summarize(with_gain(runs, noise=0.1), "gain")["sweep"]
    assert gains.gain[1] == pytest.approx(39 * table.value[0])


def test_it_says_where_and_why_it_falls_short(capsys):
    runs = sweep({"noise": [-1, 0, 50]}, precision=1, max_seeds=70, **NOISY)
    assert list(runs.groupby("noise").size()) == [10, 60, 70]
    failed, equal, capped = capsys.readouterr().err.splitlines()
    assert "noise=-1. A run there failed" in failed
    assert "noise=0. All the runs there gave one value" in equal
    assert "noise=50 (± 1" in capped
    assert "cap of 70 seeds" in capped


def test_with_a_change_it_is_the_difference_that_counts():
    asked = NOISY | {"base": 1000, "steps": 2, "change_at": 1, "precision": 1}
    table = summarize(sweep({"noise": [1, 1.5, 5]}, **asked))["changes"]
    assert list(table.runs[:2]) == [10, 30]  # the first changes nothing
    assert 45 < table.runs[2] < 130
    assert (reach(table[1:], "difference") <= 1).all()


def test_the_draws_of_a_fit_are_one_mean():
    fit = pd.DataFrame({"noise": [1, 2, 3], "weight": [1, 1, 4]})
    runs = sweep(fit, precision=0.7, **NOISY)
    assert runs.groupby("point").size().nunique() == 1
    assert 0.35 < reach(summarize(runs)["sweep"], "value")[0] <= 0.7


def test_the_command_spends_nothing_on_a_score_that_is_precise_enough(capsys):
    world = "turns = 12\nanimals = [4, 6]\nseeds = 4\nrules = { map_size = 12, rain_warning = 5 }"
    Path("s.toml").write_text(f"{world}\nprecision = 200")
    command = ["sweep", "s.toml", "--vary", "helpers=1,2", "--workers", "1"]
    assert not main(command)
    assert len(load_results("results.db")) == 8
    assert not main([*command, "--precision", "0.01", "--max-seeds", "6"])
    assert len(load_results("results.db")) == 12
    assert "score is not within ± 0.01 at 2 of 2 points" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"precision": 0}, "above 0"),
        ({"outcome": "value"}, "only with a precision"),
        ({"precision": 1, "seeds": 20, "max_seeds": 10}, "below the 20 seeds"),
        ({"precision": 1, "outcome": "valu"}, "not an outcome.*value"),
    ],
)
def test_a_bad_target_is_refused(asked, message):
    with pytest.raises(InputError, match=message):
        sweep({"noise": [1]}, **asked, **NOISY)


def test_a_mean_over_points_with_different_seeds_has_the_noise_of_each():
    values = [np.arange(4.0), 100 + np.arange(8.0)]
    runs = pd.DataFrame(
        {"strategy": "a", "helpers": 2 + place, "species": 4, "seed": 10 * place + seed}
        | {"score": 100 + one / 100, "distance": one}
        | {"experiment": "sweep", "run": f"{place}{seed}", "spec_name": "noah", "error": None}
        for place, own in enumerate(values)
        for seed, one in enumerate(own)
    )
    runs["seed"] %= 10
    row = summarize(runs, "distance", by=["species"])["sweep"].iloc[0]
    assert row.distance == 52.5
    each = [stats.sem(own) * stats.t.ppf(0.975, len(own) - 1) / 2 for own in values]
    assert max(each) < row.high - 52.5 < sum(each)


@pytest.mark.parametrize("name", ["normal", "lognormal, sigma 2.5", "two peaks, 9 to 1"])
def test_stopping_early_keeps_the_coverage(name):
    reseed()
    draw, mean = OUTCOMES[name]
    held, seeds = stopped_coverage(draw, mean, None, usual_reach(draw, 60, None), trials=500)
    assert held >= 0.9
    assert seeds < 150


def test_a_rare_score_of_0_is_waited_for():
    reseed()
    scores = np.r_[np.repeat([1100, 1200, 1300], 3), 0]
    draw, bounds = partial(DICE.choice, scores), (0, 1600, 100)
    assert stopped_coverage(draw, scores.mean(), bounds, 100, trials=500)[0] >= 0.9


def test_the_seeds_that_a_tournament_asks_for_mostly_settle_a_real_lead():
    assert settled_leads(0.7, 3, partial(np.random.default_rng(1).normal, 0, 1), 60)[0] >= 0.6


def test_a_tournament_says_how_many_more_seeds():
    leads = 0.02 + 0.1 * stats.zscore(np.arange(20), ddof=1)
    runs = pd.DataFrame(
        {"suite": "s", "scenario": "a", "strategy": name, "seed": seed, "score": 0, "share": share}
        | {"experiment": "tournament", "run": f"{name}{seed}", "spec_name": "noah", "error": None}
        for name, shares in {"first": 0.5 + leads, "second": 0.5 + 0 * leads}.items()
        for seed, share in enumerate(shares)
    )
    runs.insert(6, "species_saved", 0)
    # A t test needs 199 pairs to find a fifth of a standard deviation four times in five.
    assert list(summarize(runs)["differences"].more_seeds) == [180]
    report(runs, "r.html")
    assert "further seeds would settle it" in Path("r.html").read_text("utf-8")
