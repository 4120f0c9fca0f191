"""An interval stays within what can happen, and never has no width."""

import mesa
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from benchmarks.intervals import DICE, OUTCOMES, coverage, false_leads
from noah_mesa import (
    NoahModel,
    load_results,
    plot_sweep,
    report,
    summarize,
    sweep,
    tournament,
    tune,
    with_gain,
)


def runs_with(scores, **more):
    return pd.DataFrame(
        {"strategy": "a", "helpers": 2, "species": 4, "seed": seed, "score": score, **more}
        | {"experiment": "sweep", "run": str(seed), "spec_name": "noah", "error": None}
        for seed, score in enumerate(scores)
    )


def ends(runs, y="score"):
    row = summarize(runs, y=y)["sweep"].iloc[0]
    return row.low, row.high


def test_with_two_seeds_the_interval_and_its_band_end_at_the_possible_scores():
    runs = runs_with([100, 400])
    assert ends(runs) == (0, 400)
    ax = plot_sweep(pd.concat([runs, runs.assign(helpers=3)]), ax=Figure().subplots())
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (band.min(), band.max()) == (0, 400)


def test_equal_scores_get_the_exact_interval_of_a_share():
    exact = stats.binomtest(10, 10).proportion_ci()
    assert ends(runs_with([400] * 10)) == pytest.approx((400 * exact.low, 400))
    assert ends(runs_with([1] * 10, won=True), "won") == pytest.approx((exact.low, 1))


def test_equal_values_with_no_known_limits_get_no_interval():
    assert all(map(pd.isna, ends(runs_with([1, 2, 3], km=0.1), "km")))


def test_a_changed_game_that_scores_more_is_not_held_to_the_usual_limit():
    expected = stats.ttest_1samp([500, 520], 0).confidence_interval()
    assert ends(runs_with([500, 520])) == pytest.approx(tuple(expected))


def test_a_parameter_and_an_outcome_may_be_called_low_and_high():
    both = [runs_with([1, 2], high=high).rename(columns={"helpers": "low"}) for high in (5, 7)]
    runs = pd.concat([both[0], both[1].assign(low=3)])
    table = summarize(runs, y="high", by="low")["sweep"]
    assert (list(table.low_parameter), list(table.high_outcome)) == ([2, 3], [5, 7])
    [line] = plot_sweep(runs, x="low", y="high", ax=Figure().subplots()).lines
    assert line.get_xydata().tolist() == [[2, 5], [3, 7]]


def test_real_sweeps_series_and_standings_stay_within_their_limits(tiny):
    sweep({"sight": [0, 5]}, strategy="random", seeds=2, series_every=5, out="r.db", **tiny)
    for results in ("r.db", load_results("r.db", series=True)):
        table = summarize(results, y="species_saved")["sweep"]
        assert ((table.low >= 0) & (table.low < table.high) & (table.high <= 3)).all()
    table = tournament(["random", "greedy"], seeds=2, ark=(3, 3), **tiny)
    assert ((table.low >= 0) & (table.low < table.high) & (table.high <= 1)).all()


@pytest.mark.parametrize("name", [name for name in OUTCOMES if "on top of" not in name])
@pytest.mark.parametrize("seeds", [10, 30, 100])
def test_an_interval_of_a_users_outcome_holds_nine_times_in_ten_or_is_not_given(name, seeds):
    DICE.bit_generator.state = np.random.default_rng(1).bit_generator.state
    given, held = coverage(*OUTCOMES[name], seeds, None)
    assert given == 0 if seeds < 30 else given > 0.7 and held >= 0.9


def test_too_few_seeds_are_named_as_the_reason(capsys):
    runs = runs_with(range(30), km=1.0).assign(km=lambda runs: runs.seed % 7)
    assert all(map(pd.isna, ends(runs[:29], "km")))
    assert "more seeds are needed: 30" in capsys.readouterr().err
    assert "more seeds" in plot_sweep(runs[:29], y="km", ax=Figure().subplots()).get_title()
    assert ends(runs, "km")[0] < runs.km.mean() < ends(runs, "km")[1]


def test_a_score_may_jump_by_a_species_that_no_seed_has_shown():
    low, high = ends(runs_with([1, 2] * 5))
    assert (low, high) == (
        0,
        pytest.approx(1.5 + 100 * stats.binomtest(0, 10).proportion_ci().high),
    )


def test_a_share_of_true_gets_the_exact_interval():
    runs = runs_with(range(10)).assign(won=lambda runs: runs.seed < 3)
    assert ends(runs, "won") == pytest.approx(tuple(stats.binomtest(3, 10).proportion_ci()))


def test_among_six_equal_entries_a_lead_seldom_seems_real():
    assert false_leads(6, 3, np.random.default_rng(1).random, trials=60) <= 0.1


def test_a_failed_game_counts_as_0_and_leaves_other_outcomes_with_no_mean(tiny, strategy_file):
    class Flaky(NoahModel):
        def step(self):
            assert len(self.helpers) == 1 or self.seed % 2
            super().step()

    asked = {"model_class": Flaky, "strategy": "greedy", "seeds": 4, "series_every": 10}
    runs = sweep({"helpers": [1, 2]}, **asked, out="r.db", **tiny)
    means = list(runs.groupby("helpers").score.sum() / 4)
    assert means[1] > 0
    assert list(summarize(runs)["sweep"].score) == means
    assert list(summarize(with_gain(runs, helpers=1), "gain")["sweep"].gain) == [
        0,
        means[1] - means[0],
    ]
    assert list(summarize(runs, "distance")["sweep"].distance.isna()) == [False, True]
    ax = plot_sweep(runs, ax=Figure().subplots())
    assert list(ax.lines[0].get_ydata()) == means
    assert "2 of 8 runs failed, and count as 0" in ax.get_title()

    series = load_results("r.db", series=True)
    assert list(summarize(series)["sweep"].query("turn == 29").score) == means
    saved = summarize(series, "species_saved")["sweep"]
    assert list(saved.species_saved.isna()) == list(saved.helpers == 2)


def test_an_infinite_outcome_has_an_infinite_mean_and_says_so(tmp_path):
    runs = runs_with([1, 2, 3]).assign(ratio=[1, np.inf, 2])
    runs = pd.concat([runs, runs.assign(helpers=3, ratio=1.0)])
    assert list(report(runs, "r.html", outcome="ratio").ratio) == [np.inf, 1]
    assert "1 of 6 runs are infinite" in (tmp_path / "r.html").read_text("utf-8")


class Ratio(mesa.Model):
    def __init__(self, size: int = 1, rng=None):
        super().__init__(rng=rng)
        self.ratio = {1: 1, 2: None, 3: np.inf}[size]
        self.datacollector = mesa.DataCollector({"ratio": "ratio"})


def test_tuning_takes_an_infinite_outcome_for_the_highest():
    asked = {"model_class": Ratio, "steps": 1, "seeds": 1, "test_seeds": 2, "trials": 20}
    assert tune(vary={"size": (1, 3)}, maximize="ratio", **asked).parameters[0] == {"size": 3}


def test_a_tournament_says_that_it_counts_games_without_a_value(tiny, tmp_path):
    tournament(["greedy"], seeds=1, ark=(3, 3), out="r.db", **tiny)
    report(load_results("r.db").assign(distance=[None, None, 2, 3]), "r.html", outcome="distance")
    assert "2 of 4 games have no distance" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(("seeds", "is_asked_for"), [(29, True), (30, False)])
def test_a_baseline_is_no_reason_to_ask_for_more_seeds(capsys, seeds, is_asked_for):
    runs = runs_with(range(seeds))
    runs = pd.concat([runs, runs.assign(helpers=3)], ignore_index=True)
    runs["own"] = np.random.default_rng(1).normal(size=len(runs))
    summarize(with_gain(runs, "own", helpers=3), "gain")
    assert ("more seeds" in capsys.readouterr().err) == is_asked_for
