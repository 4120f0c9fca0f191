"""A sweep over a table of points, or over a Latin hypercube."""

from pathlib import Path

import mesa
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from noah_mesa import export, load_results, plot_sweep, replay, report, summarize, sweep, tune
from noah_mesa.cli import main
from noah_mesa.core.errors import InputError


class Growth(mesa.Model):
    def __init__(self, rate: float = 1.0, start: int = 0, paused: bool = False, rng=None):
        super().__init__(rng=rng)
        self.rate, self.paused, self.size, self.luck = rate, paused, start, self.random.random()
        self.datacollector = mesa.DataCollector({"size": "size", "luck": "luck"})
        self.datacollector.collect(self)

    def step(self):
        self.size += 0 if self.paused else self.rate
        self.datacollector.collect(self)


GROWTH = {"model_class": Growth, "steps": 4, "workers": 1}
# The first two are equal, and together they have the weight that the median needs.
FIT = pd.DataFrame({"rate": [1.0, 1.0, 2.0, 3.0, 9.0], "weight": [30, 25, 15, 27, 3]})
SPREAD = ["5%", "50%", "95%"]


def axes():
    return Figure().subplots()


def band(collection, step):
    corners = collection.get_paths()[0].vertices
    return sorted(set(corners[corners[:, 0] == step, 1]))


def test_a_forecast_pools_the_draws_by_weight():
    runs = sweep(FIT, seeds=2, series_every=1, out="f.db", **GROWTH)
    assert list(runs.weight) == list(FIT.weight.repeat(2))
    assert list(runs.point) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert runs.luck.is_unique
    export("f.db", "f.csv")
    mean = 4 * np.average(FIT.rate, weights=FIT.weight)
    for results in ("f.db", "f.csv", runs.drop(index=[0, 9])):  # however many runs a point has
        [row] = summarize(results)["sweep"].to_dict("records")
        assert (row["size"], row["points"]) == (pytest.approx(mean), 5)
        assert [row[name] for name in SPREAD] == [4, 4, 12]

    ax = plot_sweep("f.db", ax=axes())
    assert [list(line.get_ydata()) for line in ax.lines] == [[0, 1, 2, 3, 4]]
    assert band(ax.collections[0], 2) == [2, 6]
    heights = [bar.get_height() for bar in plot_sweep(runs, ax=axes()).containers[0]]
    assert [one for one in heights if one] == pytest.approx([0.55, 0.15, 0.27, 0.03])
    assert replay(runs.iloc[-1], model_class=Growth).luck == runs.luck.iloc[-1]

    # More seeds keep the runs that there are. Another fit in the file stands apart.
    assert set(runs.run) < set(sweep(FIT, seeds=3, out="f.db", **GROWTH).run)
    sweep(FIT.assign(weight=[0, 0, 0, 0, 1]), seeds=1, out="f.db", **GROWTH)
    assert sorted(summarize("f.db")["sweep"]["size"]) == pytest.approx([mean, 36])


def test_a_change_in_mid_run_starts_at_each_point():
    asked = {"points": FIT, "change_at": 1, "seeds": 1, "series_every": 1, "out": "c.db"}
    runs = sweep({"rate": [0.0]}, **asked, **GROWTH)
    assert list(runs["size"]) == list(FIT.rate)
    assert list(runs.size_unchanged) == list(4 * FIT.rate)
    assert summarize(runs)["changes"][SPREAD].to_numpy().tolist() == [[-9, -3, -3]]
    assert band(plot_sweep("c.db", ax=axes()).collections[0], 3) == [-6, -2]
    unchanged, changed = plot_sweep("c.db", ax=axes(), difference=False).collections
    assert (band(unchanged, 4), band(changed, 4)) == ([4, 12], [1, 3])
    assert len(report("c.db", outcome="size")) == 1
    assert "Sweep of Growth over 5 points" in Path("c.html").read_text("utf-8")


def test_a_grid_shares_the_luck_of_each_point_and_many_points_get_few_seeds():
    points = pd.DataFrame({"rate": np.linspace(0, 1, 201), "weight": 1.0})
    runs = sweep({"paused": [False, True]}, points=points, **GROWTH)
    assert (len(runs), runs.luck.nunique()) == (402, 201)
    table = summarize(runs)["sweep"]
    assert list(table["size"]) == pytest.approx([2, 0])
    assert table[SPREAD].iloc[0].tolist() == pytest.approx([0.2, 2, 3.8])
    assert table.high[0] == pytest.approx(2 + 1.972 * 4 * points.rate.sem(), abs=1e-3)


def test_a_hypercube_has_one_point_in_each_slice_of_each_range():
    ranges = {"rate": (0.0, 1.0), "start": (1, 4)}
    runs = sweep(ranges, samples=28, **GROWTH)
    assert sorted((runs.rate * 28).astype(int)) == list(range(28))
    assert sorted(runs.start) == sorted([1, 2, 3, 4] * 7)
    tables = summarize(runs)
    assert list(tables["sweep"].columns[:3]) == ["rate", "start", "size"]
    assert tables["pooled"]["size"][0] == pytest.approx(runs["size"].mean())
    dots = plot_sweep(runs, ax=axes()).collections[0].get_offsets()
    assert sorted(map(tuple, dots)) == sorted(zip(runs.rate, runs["size"], strict=True))
    # Without `samples` a pair is two values.
    assert len(sweep(ranges, seeds=1, **GROWTH)) == 4


def test_a_spreadsheet_is_named_by_a_flag_or_an_experiment_file(capsys):
    Path("in").mkdir()
    Path("in/p.csv").write_text(
        "My teams\n\nHelpers;speed;strategy\n1;1,125;greedy\n3;1,5;random\n"
    )
    world = "turns = 12\nseeds = 1\nrules = { map_size = 12, rain_warning = 5 }\n"
    Path("in/study.toml").write_text(f'{world}points = "p.csv"')
    runs = sweep("in/study.toml", workers=1)
    wanted = [[1, 1.125, "greedy"], [3, 1.5, "random"]]
    assert runs[["helpers", "speed", "strategy"]].to_numpy().tolist() == wanted
    runs[["helpers", "speed"]][:1].to_excel("p.xlsx")
    assert not main(["sweep", "in/study.toml", "--points", "p.xlsx", "--workers", "1"])
    assert list(load_results("results.db").speed) == [1.125]
    with pytest.raises(InputError, match="points: is only for a sweep"):
        tune("greedy", scenario="in/study.toml")


def test_strategies_are_not_pooled_though_only_one_has_the_points_setting(tiny):
    fit = pd.DataFrame({"patience": [0, 10], "weight": [1, 3]})
    runs = sweep({"strategy": ["greedy", "random"]}, points=fit, seeds=1, **tiny)
    means = [np.average(own, weights=[1, 3]) for _, own in runs.groupby("strategy").score]
    assert list(summarize(runs)["sweep"].score) == pytest.approx(means)


def test_a_table_cannot_run_code_unless_it_is_trusted(strategy_file):
    Path("p.csv").write_text(
        f"strategy\n{strategy_file('mine.py', top='open(chr(120), chr(119))')}"
    )
    with pytest.raises(InputError, match="trust"):
        sweep(points="p.csv")
    assert not Path("x").exists()


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"points": FIT.rename(columns={"rate": "rat"})}, "'rat' is not a parameter.*rate"),
        ({"points": FIT.assign(rate=[1, None, 1, 1, 1])}, "row 2: has no value for rate"),
        ({"points": FIT.assign(start=[1, 2, 2.5, 1, 1])}, "row 3: start: must be a whole"),
        ({"points": FIT.assign(weight=-1)}, "row 1: weight: must be"),
        ({"points": FIT.assign(weight=0)}, "add up to 0"),
        ({"points": FIT[:0]}, "has no rows"),
        ({"points": [1, 2]}, "must be a DataFrame"),
        ({"points": FIT, "rate": 2}, "rate: is also a column"),
        ({"points": FIT, "vary": {"rate": [1]}}, "both varied and a column"),
        ({"points": FIT, "samples": 5}, "either it or points"),
        ({"samples": 5, "vary": {"rate": [1, 2]}}, "needs a range"),
        ({"samples": 5, "vary": {"rate": (1, 2)}, "change_at": 1}, "nothing to change"),
    ],
)
def test_bad_points_are_refused_before_any_run(asked, message):
    with pytest.raises(InputError, match=message):
        sweep(**asked, **GROWTH, out="r.db")
    assert not Path("r.db").exists()


class Named(mesa.Model):
    def __init__(self, points=0, samples=0, precision=0, outcome=0, weight=0, rng=None):
        super().__init__(rng=rng)
        self.total = points + samples + precision + outcome + weight
        self.datacollector = mesa.DataCollector({"total": "total"})


def test_a_model_keeps_its_own_parameters_of_those_names():
    asked = {"model_class": Named, "steps": 1, "seeds": 1, "workers": 1}
    own = {"points": 1, "samples": 20, "precision": 300, "outcome": 4000}
    assert list(sweep({"weight": [0]}, **own, **asked).total) == [4321]
    table = pd.DataFrame({"weight": [10, 20], "points": [1, 2], "point_weight": [3, 1]})
    runs = sweep(table, **asked)
    assert (list(runs.weight), list(runs.point_weight)) == ([10, 20], [3, 1])
    assert summarize(runs)["sweep"].total[0] == (3 * 11 + 22) / 4
    with pytest.raises(InputError, match="the points' weights or the model's own"):
        sweep(table[["weight"]], **asked)
    assert len(sweep({"samples": (1, 9)}, sweep_samples=3, **asked)) == 3
