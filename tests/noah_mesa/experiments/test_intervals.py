"""An interval stays within what can happen, and never has no width."""

import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from noah_mesa import load_results, plot_sweep, summarize, sweep, tournament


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
