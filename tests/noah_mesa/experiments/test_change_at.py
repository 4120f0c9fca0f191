"""Sweeps whose values take effect in mid-run, and the unchanged twins beside their runs."""

import inspect
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import mesa
import pandas as pd
import pytest
from matplotlib.figure import Figure
from mesa.examples import BoidFlockers, Schelling
from pandas.testing import assert_frame_equal

from noah_mesa import (
    NoahModel,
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
from noah_mesa.experiments.replay import rerun_of
from noah_mesa.library.organisms.model import OrganismsModel

TANK = '''
import os, time
from pathlib import Path

import mesa
from noah_mesa.spec import Button, Outcome, Spec


class Tank(mesa.Model):
    """It gains `rate` in each step, from a level that is its seed, and stops when it is full."""

    spec = Spec(
        outcomes={"level": Outcome("litres", limits=(0, 1000), if_failed=0)},
        buttons={"pour": "pour", "drop": Button("drop", on="cell")},
    )

    def __init__(self, rate=1, full=1000, first=0, unheld=0, fault="", seed=None):
        super().__init__(seed=seed)
        self.rate, self.full, self.first, self.fault = rate, full, first, fault
        self.grid = mesa.space.MultiGrid(5, 5, False)
        self.level = seed + first + unheld
        self.level += int.from_bytes(os.urandom(4)) if fault == "dice" else 0
        self.datacollector = mesa.DataCollector({"level": "level"})
        self.datacollector.collect(self)
        os.mkdir(f"built/{seed}-{time.time_ns()}")

    def step(self):
        assert self.rate >= 0, "it is empty"
        self.level += self.rate
        if self.steps == 8 and self.rate == 1:  # only a twin is still at that rate
            if self.fault == "file":
                self.level += int(Path("extra.txt").read_text())
            while self.fault == "hang" and not os.path.exists("mended"):
                pass
            assert self.fault != "crash" or os.path.exists("mended"), "it leaks"
        self.running = self.level < self.full
        self.datacollector.collect(self)

    def pour(self, litres=10):
        self.level += litres

    def drop(self, cell):
        self.level += 10 * cell[0] + cell[1]
'''


@pytest.fixture
def tank():
    Path("built").mkdir()
    Path("tank.py").write_text(TANK)
    return {"model_class": "tank.py", "steps": 10, "seeds": 2, "workers": 2}


def built():
    return len(list(Path("built").iterdir()))


def drawn(results, **how):
    """The axes, and the heights of each curve by its label."""
    ax = plot_sweep(results, ax=Figure().subplots(), **how)
    return ax, {line.get_label().strip(): list(line.get_ydata()) for line in ax.lines}


def rows_of(series, row, columns):
    return series[series.run == row.run][list(columns)].reset_index(drop=True)


def test_noahs_game_equals_the_change_made_by_hand(tiny):
    runs = sweep({"sight": [1, 10]}, change_at=3, series_every=1, seeds=2, out="r.db", **tiny)
    series = load_results("r.db", series=True)
    del tiny["workers"]
    assert list(runs[["sight", "change_at", "at_start.sight", "seed"]].itertuples(False)) == [
        (sight, 3, 5, seed) for sight in (1, 10) for seed in (1, 2)
    ]
    for _, row in runs.iterrows():
        model, twin = NoahModel(**tiny, seed=row.seed), NoahModel(**tiny, seed=row.seed)
        while model.running:
            if model.turn == 3:
                model.rules = replace(model.rules, sight=row.sight)
            model.step()
            twin.step()
        turns = model.tables["turns"]
        assert_frame_equal(rows_of(series, row, turns), turns, check_dtype=False)
        unchanged = rows_of(series, row, ["animals_free_unchanged"]).squeeze()
        assert list(unchanged) == list(twin.tables["turns"].animals_free)
        assert (row.score, row.score_unchanged) == (model.score, twin.score)
        assert_frame_equal(replay(row).tables["turns"], turns)
    assert (runs.distance != runs.distance_unchanged).any()

    ax, _ = drawn("r.db")
    assert ax.get_title().startswith("Mean difference in species_saved by turn")
    values = rerun_of(runs.iloc[0]).values
    assert (values["sight"], values["change_list"]) == (5, ["3: sight=1"])


def test_organisms_equal_the_change_made_by_hand(capsys):
    world = {"rounds": 12, "width": 8, "height": 8}
    options = {"change_at": 4, "series_every": 1, "seeds": 1, "out": "r.db"}
    runs = sweep({"food_appears": [0.5]}, model_class="organisms", **options, **world)
    assert capsys.readouterr().err == ""
    model = OrganismsModel(**world, seed=1)
    while model.running:
        if model.steps == 4:
            model.parameters = replace(model.parameters, food_appears=0.5)
        model.step()
    table = model.datacollector.get_model_vars_dataframe()
    series = load_results("r.db", series=True)
    assert_frame_equal(series[list(table)], table, check_dtype=False)
    assert (runs.food_appears[0], runs["at_start.food_appears"][0]) == (0.5, 0.01)
    assert runs.twin_status[0] == "differs"
    assert_frame_equal(replay(runs.iloc[0]).datacollector.get_model_vars_dataframe(), table)


@pytest.mark.parametrize(
    ("kind", "world", "name", "value", "attribute"),
    [
        (Schelling, {"width": 8, "height": 8}, "homophily", 0.9, "happy"),
        (BoidFlockers, {"population_size": 10, "vision": 40}, "vision", 1, "average_heading"),
    ],
)
def test_mesas_examples_equal_the_change_made_by_hand(kind, world, name, value, attribute):
    options = {"change_at": 1, "steps": 5, "seeds": 1, "model_reporters": {"seen": attribute}}
    [row] = sweep({name: [value]}, model_class=kind, **options, **world).itertuples()

    def by_hand(is_changed):
        if "scenario" in inspect.signature(kind).parameters:
            names = vars(inspect.getmodule(kind))
            scenario = next(names[one] for one in names if one[1:].endswith("Scenario"))
            model = kind(scenario(**world, rng=1))
        else:
            model = kind(**world, seed=1)
        while model.running and model.steps < 5:
            for holder in [model, *model.agents] * (is_changed and model.steps == 1):
                if hasattr(holder, name):
                    setattr(holder, name, value)
            model.step()
        return getattr(model, attribute)

    assert row.seen == by_hand(True) != by_hand(False) == row.seen_unchanged


def test_a_twin_serves_all_runs_of_its_seed_and_the_step_can_be_varied(tank):
    runs = sweep({"rate": [1, 5]}, change_at="0:8:8", rate=2, out="r.db", **tank)
    assert built() == len(runs) + 2 + 1 == 11  # the first twin is played again, as a check
    assert list(runs.level_unchanged) == [21, 22] * 4
    table = summarize(runs)["changes"]
    expected = [[1, 0, -10], [1, 8, -2], [5, 0, 30], [5, 8, 6]]
    assert table[["rate", "change_at", "difference"]].to_numpy().tolist() == expected
    assert drawn(runs, x="change_at")[1]["rate=5"] == [30, 6]
    assert drawn(runs, difference=False)[1]["change_at=8"] == [19.5, 27.5]

    again = sweep({"rate": [1, 5], "change_at": [0, 8]}, rate=2, out="r.db", **tank)
    assert_frame_equal(again, runs)
    assert_frame_equal(load_results("r.db"), runs)
    assert built() == 11


def test_buttons_and_a_given_list_replay_from_every_kind_of_file(tank):
    vary = {"rate": [3], "pour.litres": [5, 7], "drop.cell": "[1,2]"}
    runs = sweep(vary, change_at=4, change_list=["2: rate=2", "9: pour"], out="r.db", **tank)
    assert list(runs.level_unchanged) == [29, 30] * 2
    assert list(runs.level - runs.level_unchanged) == [6 + 5 + 12] * 2 + [6 + 7 + 12] * 2
    assert list(runs.iloc[0][["press", "pour.litres", "drop.cell"]]) == ["pour drop", 5, "[1, 2]"]
    for file in ("r.csv", "r.parquet"):
        export("r.db", file)
        back = load_results(file)
        assert replay(back.iloc[-1], model_class="tank.py").level == 55
        assert list(summarize(file)["changes"].difference) == [23, 25]


def test_the_command_and_a_file_press_a_button(tank, noah):
    Path("study.toml").write_text('change_at = 3\npress = "pour"\nseeds = 2\nsteps = 10')
    line = "sweep study.toml --model tank.py --out r.db"
    assert "Changed in every run: pour(litres=10) after step 3." in noah(line).out.replace(
        "\n", " "
    )
    out = noah(f'{line} --change-at 1:2 --press "pour(litres=4)"').out
    assert [row.split()[:3] for row in out.strip().splitlines()[-3:]] == [
        ["press", "change_at", "difference"],
        ["pour", "1", "4.000"],
        ["pour", "2", "4.000"],
    ]
    runs = load_results("r.db")
    assert list(runs.level) == [15, 16, 15, 16, 21, 22]
    assert noah(f"replay r.db {runs.run[5]} --model tank.py").out.split()[:2] == ["level", "22"]
    assert "only for a sweep" in noah.refusal("tournament greedy --change-at 5")


def test_a_run_and_its_twin_may_end_at_different_steps(tank):
    """The twin of seed 1 is full after 11 steps. One run is after 5, and the other never."""
    tank |= {"steps": 15, "seeds": 1, "full": 12}
    sweep({"rate": [0, 3]}, change_at=2, series_every=2, out="r.db", **tank)
    series = load_results("r.db", series=True)
    fast, still = series[series.rate == 3], series[series.rate == 0]
    assert (list(fast.step), list(fast.level_unchanged)) == ([0, 2, 4, 5], [1, 3, 5, 6])
    assert list(still.level_unchanged) == [1, 3, 5, 7, 9, 11, 12, 12, 12]

    export("r.db", "series.csv", series=True)
    for results in ("r.db", series, "series.csv"):
        ax, curves = drawn(results)
        assert curves["rate=3"] == [0, 0, 4, 6, 5, 3, 1, 0]
        assert curves["rate=0"] == [0, 0, -2, -4, -6, -8, -9, -9, -9]
    assert [list(one.get_xdata()) for one in ax.lines if one.get_label() == "change"] == [[2, 2]]

    runs = sweep({"rate": [0, 3]}, change_at=2, model_reporters={"k": "rate"}, out="r.db", **tank)
    assert list(runs.k_unchanged) == [1, 1]
    assert_frame_equal(load_results("r.db", series=True), series)


def test_the_difference_has_the_interval_of_the_paired_values(tiny):
    runs = sweep({"speed": [0.5]}, change_at=3, seeds=4, **tiny)
    [row] = summarize(runs, y="distance")["changes"].itertuples()
    paired = runs.distance - runs.distance_unchanged
    assert row.difference == pytest.approx(paired.mean())
    assert row.high - row.difference == pytest.approx(3.182446 * paired.sem())


def test_a_changed_run_is_never_taken_for_one_that_had_the_value_all_along(tank):
    def format_of_file():
        with closing(sqlite3.connect("r.db")) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    tank |= {"seeds": 1, "out": "r.db"}
    sweep({"rate": [3]}, **tank)
    assert format_of_file() == 2
    sweep({"rate": [3]}, change_at=5, **tank)
    sweep({"rate": [3]}, change_at=5, rate=2, **tank)
    assert format_of_file() == 3
    runs = load_results("r.db")
    assert list(summarize(runs)["sweep"].level) == [21, 26, 31]
    assert list(summarize(runs, by="rate")["sweep"].level) == [23.5, 31]
    assert list(summarize(runs)["changes"].difference) == [10, 5]
    assert [replay(row, model_class="tank.py").level for _, row in runs.iterrows()] == [21, 26, 31]
    assert drawn(runs, x="rate")[1]["change_at=start"] == [31]
    assert list(with_gain(runs[:2], **{"at_start.rate": 1}).gain) == [0, 5]
    report("r.db")
    assert "Sweep of Tank, changed after step 5" in Path("r.html").read_text()


def test_a_file_of_the_first_release_takes_changed_runs(stored, tiny):
    before = load_results(stored)
    sweep({"shared_mind": [False, True]}, change_at=5, seeds=1, out=stored, **tiny)
    runs = load_results(stored)
    assert set(runs.run[runs.change_at.isna()]) == set(before.run)
    assert list(runs.not_legal[runs.change_at == 5].fillna("")) == ["", "shared mind"]
    assert len(summarize(stored)["changes"]) == 2


@pytest.mark.parametrize(
    ("vary", "more", "words"),
    [
        ({"first": [5]}, {}, "may read first only when it is built"),
        ({"rate": [1]}, {}, "the values of rate equal those that the runs already had"),
        ({"rate": [2]}, {"change_list": ["1: rate=2"]}, "equal those that the runs already had"),
        ({"pour.litres": [0]}, {}, "pressing pour did nothing that is measured"),
        ({"rate": [2]}, {"full": 4}, "2 of 2 runs had ended before the change"),
        ({"rate": [2]}, {"fault": "dice"}, "does not repeat from its seed"),
    ],
)
def test_it_says_why_there_is_no_difference_and_says_so_again(tank, capsys, vary, more, words):
    for _ in range(2):
        runs = sweep(vary, change_at=5, **tank, **more)
        assert words in (said := capsys.readouterr().err)
        assert ("when it is built" in said) == ("first" in vary)
    assert ("level_unchanged" in runs) == ("changes" in summarize(runs)) == ("fault" not in more)
    assert words in capsys.readouterr().err


def test_one_other_past_takes_the_twins_from_all(tank, noah):
    odd = TANK.replace('if fault == "dice"', "if seed == 2")
    Path("tank.py").write_text(odd)
    runs = sweep({"rate": [2]}, change_at=5, series_every=5, out="r.db", **tank)
    assert set(runs.twin_status) == {"does not repeat"}
    assert "level_unchanged" not in load_results("r.db", series=True)
    with pytest.raises(ValueError, match="does not repeat"):
        drawn(runs, difference=True)
    assert "does not repeat" in drawn("r.db")[0].get_title()
    assert noah("report r.db").status == 0
    page = Path("r.html").read_text()
    assert "does not repeat from its seed" in page
    assert "Difference from" not in page


@pytest.mark.parametrize(
    ("fault", "error", "limit", "then"),
    [("crash", "it leaks", None, {"retry": True}), ("hang", "0.3", 0.3, {"timeout": 60})],
)
def test_a_failed_twin_costs_only_the_difference(tank, capsys, fault, error, limit, then):
    tank |= {"fault": fault, "seeds": 1, "change_at": 5, "out": "r.db", "timeout": limit}
    for _ in range(2):
        runs = sweep({"rate": [2]}, **tank)
        assert (runs.level[0], runs.error[0], built()) == (16, None, 3)
        assert "twins of 1 of 1 runs failed" in (said := capsys.readouterr().err)
        assert error in said
    Path("mended").touch()
    assert sweep({"rate": [2]}, **tank | then).level_unchanged[0] == 11


def test_a_run_that_fails_after_the_change_counts_as_its_outcome_declares(tank):
    runs = sweep({"rate": [-1, 2]}, change_at=5, series_every=5, out="r.db", **tank)
    assert list(summarize(runs)["changes"].difference) == [-11.5, 5]
    ax, curves = drawn("r.db")
    assert (curves["rate=-1"], curves["rate=2"]) == ([-1.5, -6.5, -11.5], [0, 0, 5])
    assert "2 of 4 runs failed, and count as 0" in ax.get_title()


def test_an_edit_of_a_file_that_only_the_twin_reads_plays_both_anew(tank):
    for extra in (100, 200):
        Path("extra.txt").write_text(str(extra))
        runs = sweep({"rate": [2]}, change_at=5, fault="file", out="r.db", **tank)
        assert list(runs.level_unchanged) == [11 + extra, 12 + extra]


@pytest.mark.parametrize(
    ("vary", "more", "words"),
    [
        ({}, {"change_at": 5}, "nothing to change"),
        ({"change_at": [1, 2]}, {}, "nothing to change"),
        ({"rate": [2]}, {"change_at": -1}, "change_at: must be .*0"),
        ({"rate": [2]}, {"change_at": 2.5}, "change_at: must be a whole number"),
        ({"rate": [2]}, {"change_at": []}, "change_at: has no values"),
        ({"rate": [2]}, {"change_at": [5, 10]}, "ends after 10 steps.* The latest is 9"),
        ({"rate": [2], "change_at": [1]}, {"change_at": 5}, "both given and varied"),
        ({"rate": ["fast"]}, {"change_at": 5}, "vary: rate: must be a number"),
        ({"steps": [6, 7]}, {"change_at": 5}, "steps: cannot change in mid-run: it is chosen"),
        ({"unheld": [2]}, {"change_at": 5}, "cannot change in mid-run: neither the model nor"),
        ({"pour.litres": [2]}, {}, "pour: is a button, so say when"),
        ({"pour.liters": [2]}, {"change_at": 5}, "Did you mean 'litres'"),
        ({}, {"change_at": 5, "press": "poor"}, "Did you mean 'pour'"),
        ({}, {"change_at": 5, "press": "rate=2"}, "press: must be a button"),
        ({}, {"change_at": 5, "press": "drop"}, "needs its cell"),
        ({"press": ["pour"]}, {"change_at": 5}, "press: cannot be varied"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_file(tank, vary, more, words):
    with pytest.raises(ValueError, match=words):
        sweep(vary, out="r.db", **tank | {"seeds": 20}, **more)
    assert not Path("r.db").exists()
    assert built() < 10


def test_noahs_game_and_the_other_experiments_refuse_with_a_reason():
    with pytest.raises(ValueError, match="map_size: cannot change in mid-run: the world is made"):
        sweep({"map_size": [20]}, change_at=5)
    for call in (
        lambda: tournament(["greedy"], change_at=5),
        lambda: tune("greedy", vary={"change_at": (1, 9)}),
        lambda: sensitivity(press="send_helpers"),
    ):
        with pytest.raises(ValueError, match="is only for a sweep"):
            call()


def test_a_models_own_names_stay_apart_from_ours(capsys):
    class Own(mesa.Model):
        def __init__(self, change_at=2, low=1, seed=None):
            super().__init__(seed=seed)
            self.change_at, self.low, self.total = change_at, low, 0
            reporters = {"low": "total", "high": "total", "high_unchanged": lambda _: -1}
            self.datacollector = mesa.DataCollector(reporters)

        def step(self):
            self.total += self.low * self.change_at
            self.datacollector.collect(self)

    options = {"model_class": Own, "steps": 4, "seeds": 1}
    assert list(sweep({"change_at": [1, 3]}, **options).high) == [4, 12]
    runs = sweep({"change_at": [5]}, change_at=3, series_every=1, out="r.db", **options)
    assert "change_at= is for the experiment" in capsys.readouterr().err
    names = [
        "parameters.change_at",
        "change_at",
        "high",
        "high_unchanged",
        "high_unchanged_outcome",
    ]
    assert list(runs.iloc[0][names]) == [5, 3, 11, 8, -1]
    assert replay(runs.iloc[0], model_class=Own).total == 11
    for y in ("low", "high"):
        assert list(summarize(runs, y)["changes"].difference) == [3]
        assert drawn("r.db", y=y)[1]["mean"] == [0, 0, 0, 3]


def test_lists_of_changes_can_be_varied_or_given_to_any_experiment(tank, noah):
    lists = [[], ["5: rate=3"], ["2: pour", "5: rate=3"]]
    runs = sweep({"change_list": lists}, series_every=5, out="r.db", **tank)
    assert sorted(summarize(runs)["sweep"].level) == [11.5, 21.5, 31.5]
    curves = drawn("r.db", x="step")[1]
    assert (curves["5: rate=3"], curves["change_list=none"]) == ([1.5, 6.5, 21.5], [1.5, 6.5, 11.5])

    Path("suite").mkdir()
    Path("suite/a.toml").write_text("turns = 30\nrules = { map_size = 12, rain_warning = 10 }")
    out = noah('tournament greedy --suite suite --seeds 1 --change "3: sight=1" --out t.db').out
    assert "sight=1 after step 3" in (words := " ".join(out.split()))
    assert "sight changes in mid-run" in words
    assert pd.notna(load_results("t.db").change_list[0])
