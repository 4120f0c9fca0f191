"""A table of runs keeps its meaning, whatever pandas has done to it."""

import io
from pathlib import Path

import mesa
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from noah_mesa import export, load_results, replay, report, summarize, sweep

INPUTS = Path(__file__).parents[2] / "inputs"


class Pond(mesa.Model):
    def __init__(self, rain: int = 1, depth: int = 3, rng=None):
        super().__init__(rng=rng)
        self.rain, self.level = rain, depth
        self.datacollector = mesa.DataCollector({"level": "level", "depth": lambda m: -m.level})

    def step(self):
        self.level += self.rain + self.random.randrange(3)
        self.datacollector.collect(self)


def through_csv(runs):
    return pd.read_csv(io.StringIO(runs.to_csv()))


def through_export(runs):
    export(runs, "runs.csv")
    return load_results("runs.csv")


def merged(runs):
    notes = pd.DataFrame({"run": runs["run"].unique()})
    return notes.assign(cost=notes.index * 0.37).merge(runs)


CHANGES = {
    "reversed": lambda runs: runs.iloc[:, ::-1],
    "sorted": lambda runs: runs.sort_index(axis="columns"),
    "merged": merged,
    "cut and joined": lambda runs: pd.concat([runs[1::2].iloc[:, ::-1], runs[::2]]),
    "reversed, saved and read": lambda runs: through_csv(runs.iloc[:, ::-1]),
    "sorted, exported and loaded": lambda runs: through_export(runs.sort_index(axis="columns")),
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("pond") / "pond.db"
    vary = {"rain": [1, 5], "depth": [3, 9]}
    sweep(vary, model_class=Pond, steps=4, seeds=3, series_every=2, workers=1, out=file)
    return file


@pytest.mark.parametrize("series", [False, True])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_summary_stays_the_same(file, change, series):
    runs = load_results(file, series=series)
    wanted = summarize(runs)["sweep"]
    assert list(wanted.columns[: 3 + series]) == ["rain", "depth", *["step"] * series, "level"]
    assert_frame_equal(summarize(change(runs))["sweep"], wanted)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_row_still_replays(file, change):
    row = change(load_results(file)).query("rain == 5 and depth == 9").iloc[0]
    assert replay(row, model_class=Pond).level == row["level"]


def test_an_outcome_is_not_replayed_as_the_parameter_of_its_name(tiny):
    runs = sweep(strategy="random", seeds=1, model_reporters={"steps": lambda model: 2}, **tiny)
    assert replay(runs.iloc[0].iloc[::-1]).steps > 2


def test_joined_tables_keep_the_parameters_and_outcomes_that_only_one_has(tiny):
    first = sweep(strategy="random", seeds=2, **tiny)
    second = sweep({"patience": [1, 9]}, strategy="greedy", seeds=2, **tiny)
    table = summarize(pd.concat([first, second]).iloc[:, ::-1])["sweep"]
    assert list(table.columns[:3]) == ["strategy", "patience", "score"]
    assert list(table["runs"]) == [2, 2, 2]


def test_a_parameter_may_be_renamed(file):
    runs = load_results(file)
    table = summarize(runs.rename(columns={"depth": "cm"}))["sweep"]
    assert_frame_equal(table, summarize(runs)["sweep"].rename(columns={"depth": "cm"}))


def test_an_exported_series_names_the_roles_once_for_each_run(file):
    series = export(file, "series.csv", series=True)
    assert pd.read_csv("series.csv")["column_roles"].count() == series["run"].nunique()
    late = load_results("series.csv").query("step == 4").iloc[:, ::-1]
    assert list(summarize(late)["sweep"].level) == list(summarize(file)["sweep"].level)


def test_an_export_of_the_last_release_opens_whole_and_may_be_reordered():
    runs = load_results(INPUTS / "export_0.2.csv")
    assert (list(runs["word"]), list(runs["said"])) == (["", "-a", "007", "7", "True"],) * 2
    table = report(runs.iloc[:, ::-1], "runs.html")
    assert (list(table.columns[:2]), list(table["size"])) == (["word", "size"], [0, 2, 3, 1, 4])


def test_damaged_roles_are_refused_with_the_cause(file):
    with pytest.raises(ValueError, match="the column column_roles has been changed"):
        summarize(load_results(file).assign(column_roles="{"))
