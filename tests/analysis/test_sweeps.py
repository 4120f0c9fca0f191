from itertools import product

import pandas as pd
import pytest
from matplotlib.figure import Figure
from noah_mesa.analysis.columns import varied
from noah_mesa.analysis.sweep_figures import plot_curves, plot_heat_map
from noah_mesa.analysis.sweeps import paired_gain, summary
from scipy import stats


@pytest.fixture
def runs():
    return pd.DataFrame(
        {"strategy": name, "helpers": helpers, "turns": 50 + seed, "sight": sight, "leg": len(name)}
        | {"seed": seed, "score": 100.0 * helpers + sight + seed**2}
        | {"stranded": 0, "error": None, "turns_drawn": True}
        for name, helpers, sight, seed in product(["a", "bb"], [1, 4], [2, 6], range(3))
    )


def test_what_only_follows_from_the_seed_or_the_strategy_is_not_varied(runs):
    assert varied(runs) == ["strategy", "helpers", "sight"]


def test_the_interval_is_students_and_counts_each_seed_once(runs):
    row = summary(runs, ["helpers"]).iloc[0]
    expected = stats.ttest_1samp([104, 105, 108], 0).confidence_interval()
    assert (row.low, row.high, row.runs) == pytest.approx((*expected, 12))


def test_a_gain_is_over_the_baseline_with_the_same_seed_and_other_parameters(runs):
    assert list(paired_gain(runs, {"helpers": 1})) == list(100 * (runs.helpers - 1))
    both = paired_gain(runs, {"helpers": 4, "sight": 2})
    assert list(both) == list(100 * (runs.helpers - 4) + runs.sight - 2)


def test_a_run_with_no_baseline_of_its_own_has_no_gain(runs):
    runs = runs.query("strategy == 'bb' or helpers == 1")
    assert list(paired_gain(runs, {"strategy": "a"}).isna()) == list(runs.helpers == 4)


def test_a_baseline_that_lacks_a_setting_serves_for_all_its_values(runs):
    runs = runs.query("strategy == 'bb' or sight == 2").rename(columns={"sight": "hope"})
    runs = runs.assign(hope=runs.hope.where(runs.strategy == "bb"))
    assert list(paired_gain(runs, {"strategy": "a"})) == list(runs.hope.fillna(2) - 2)


def test_each_curve_has_its_means_and_its_band(runs):
    runs = runs[runs.sight == 2]
    ax, table = plot_curves(runs, ax=Figure().subplots()), summary(runs)
    assert [line.get_label().strip() for line in ax.lines] == ["a", "bb"]
    assert list(ax.lines[0].get_ydata()) == list(table.score[:2])
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (band.min(), band.max()) == (table.low[0], table.high[1])


def test_a_failure_shows_in_the_table_and_the_figures(runs):
    runs.loc[0, ["score", "error"]] = None, "boom"
    assert list(summary(runs).failures) == [1] + [0] * 7
    assert "1 of 24 runs failed" in plot_curves(runs, ax=Figure().subplots()).get_title()
    heat = plot_heat_map(runs, "helpers", "sight", ax=Figure().subplots())
    assert [text.get_text() for text in heat.texts] == ["1 failed", "108", "404", "408"]
    assert heat.images[0].get_array().round().tolist() == [[None, 404], [108, 408]]
