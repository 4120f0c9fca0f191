"""The live curve, without a browser."""

import json
import multiprocessing
import sys

import psutil
import pytest

from noah_mesa import Rules, sweep
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.controls import slider
from noah_mesa.dashboard.curve.values import around
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.explore.points import points
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.limits import MAX_CURVE_WORKERS
from noah_mesa.dashboard.noah.play.orders import focus_orders
from noah_mesa.dashboard.tab import Tab
from noah_mesa.experiments.runner.pool import cores
from tests.helpers_dashboard import noah_kit

TINY = "map_size=12&rain_warning=10&turns=30&helpers=2&populations=4,10,20&seed=5"
GAME = {"helpers": 2, "populations": [4, 10, 20], "turns": 30, "seed": 5, "seeds": 8, "workers": 1}
# A worker notes each run that it begins. It waits while there is a file that names the run.
SHOP = """import multiprocessing, os, pathlib, time
import mesa, noah_mesa

HERE = pathlib.Path({folder!r})

class Shop(mesa.Model):
    spec = noah_mesa.Spec(parameters=dict(price=(1, 10), rent=(1, 10)))

    def __init__(self, price=2, rent=1, seed=None):
        super().__init__(seed=seed)
        self.profit, self.luck = 10 * price - rent, self.random.random()
        if multiprocessing.parent_process():
            with (HERE / "played").open("a") as log:
                print(price, rent, seed, os.getpid(), file=log)
            holds = f"hold seed {{seed}}", f"hold rent {{rent}}", f"hold {{price}} {{seed}}"
            while set(holds) & set(os.listdir(HERE)):
                time.sleep(0.01)
            while (HERE / f"spin {{price}} {{seed}}").exists():
                pass
            if (HERE / f"fail {{price}}").exists():
                raise ValueError("too dear")
"""
MINE = """from dataclasses import dataclass
from noah_mesa import Greedy

class Mine(Greedy):
    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        nap: int = 5

    def move(self, view, heard):
        return None if view.turn < self.briefing.settings.nap else super().move(view, heard)
"""

pytestmark = pytest.mark.usefixtures("quick_collections")


@pytest.fixture
def watch(until):
    tabs = []

    def open_(kit, query="seed=1&steps=1"):
        tabs.append(tab := Tab(kit, query))
        tab.show("watch")
        until(lambda: tab.showings["watch"].value)
        return tab

    yield open_
    for tab in tabs:
        tab.close()
    until(lambda: not multiprocessing.active_children())


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop.py").write_text(SHOP.format(folder=str(tmp_path)))
    (tmp_path / "played").touch()
    return launch_of(Setup(spec_of(str(tmp_path / "shop.py"))))


@pytest.fixture
def mine(tmp_path):
    (file := tmp_path / "mine.py").write_text(MINE)
    return launch_of(read_setup(None).changed({"strategy": str(file)}))


@pytest.fixture
def played(tmp_path):
    """The price, rent, seed and process of each run so far."""
    return lambda: [
        tuple(map(int, line.split())) for line in (tmp_path / "played").read_text().splitlines()
    ]


@pytest.fixture
def drawn(until):
    """Waits for a picture that has these entries, and by default for a finished one."""

    def wait(tab, **wanted):
        wanted = {"busy": False} | wanted
        return until(lambda: wanted.items() <= (now := tab.curve.picture.value).items() and now)

    return wait


def means(picture):
    return {point["at"]: point["mean"] for point in picture["points"]}


@pytest.mark.parametrize("control", ["helpers", "sight", "settings.nap"])
def test_its_means_are_those_of_a_sweep_on_the_same_seeds(watch, mine, drawn, tmp_path, control):
    tab = watch(mine, TINY)
    tab.change(control, "3")
    picture = drawn(tab, value=3)
    game = {name: given for name, given in GAME.items() if name != control}
    rules = Rules(map_size=12, rain_warning=10)
    runs = sweep({control: picture["values"]}, strategy=tmp_path / "mine.py", rules=rules, **game)
    column = next(name for name in runs if control.endswith(name))
    assert (picture["outcome"], picture["seeds"], len(picture["values"])) == ("score", 8, 7)
    assert means(picture) == pytest.approx(dict(runs.groupby(column)["score"].mean()))
    assert len(set(means(picture).values())) > 1


def test_any_model_gets_the_mean_of_the_outcome_that_is_chosen(
    watch, shop, drawn, played, tmp_path
):
    tab = watch(shop)
    tab.change("price", 3)
    assert means(picture := drawn(tab)) == {price: 10 * price - 1 for price in picture["values"]}
    before = played()
    tab.curve.show_outcome("luck")
    point = (picture := drawn(tab, outcome="luck"))["points"][0]
    assert played() == before

    model, reporters = str(tmp_path / "shop.py"), {"luck": "luck"}
    runs = sweep(model_class=model, model_reporters=reporters, steps=1, seeds=8, workers=1)
    assert (point["mean"], point["low"]) == (pytest.approx(runs["luck"].mean()), None)
    assert "needs more seeds" in picture["remarks"]


def test_it_begins_coarse_and_all_its_points_have_the_same_seeds(watch, shop, drawn, tmp_path):
    (hold := tmp_path / "hold seed 2").touch()
    tab, pictures = watch(shop), []
    tab.curve.picture.subscribe(pictures.append)
    tab.curve.show_outcome("luck")  # which depends on the seed alone
    tab.change("price", 4)
    first = drawn(tab, busy=True, seeds=1)
    assert set(means(first)) <= {1, 4, 7}
    assert {point["low"] for point in first["points"]} == {None}

    hold.unlink()
    assert len(means(drawn(tab, seeds=8))) == 7
    assert {len(set(means(one).values())) for one in pictures if one.get("points")} == {1}


@pytest.mark.skipif(cores() < 2, reason="needs two workers")
def test_the_values_between_do_not_delay_the_first_band(
    watch, shop, drawn, played, until, tmp_path
):
    # One worker is slow with the last coarse run, and another goes on to the values between.
    for hold in ("hold 7 2", "hold 2 2", "hold 3 2", "hold 5 2", "hold 6 2"):
        (tmp_path / hold).touch()
    tab = watch(shop)
    tab.change("price", 4)
    until(lambda: {(7, 1, 2), (2, 1, 2)} <= {run[:3] for run in played()})
    (tmp_path / "hold 7 2").unlink()
    assert set(means(drawn(tab, busy=True, seeds=2))) <= {1, 4, 7}


def test_no_run_is_played_twice_by_the_curve_or_by_explore(watch, shop, drawn, played, until):
    tab = watch(shop)
    for price in (3, 6, 3):
        tab.change("price", price)
        drawn(tab, value=price)
    tab.explorer.start(asked(tab.choices.value, tab.kit, [["price", "3,10"]], [], "8"))
    until(lambda: not tab.explorer.activity.value)
    assert len(tab.explorer.findings.runs) == 16
    tab.change("price", 10)
    drawn(tab, value=10)
    assert sorted(run[:3] for run in played()) == [
        (price, 1, seed) for price in range(1, 11) for seed in range(1, 9)
    ]


def test_after_an_edit_and_a_reset_no_run_of_the_old_file_is_shown(
    watch, mine, drawn, until, tmp_path
):
    tab, file = watch(mine, TINY), tmp_path / "mine.py"
    tab.change("helpers", 3)
    tab.curve.show_outcome("distance")
    before = drawn(tab, outcome="distance")
    assert all(means(before).values())
    file.write_text(MINE.replace("super().move(view, heard)", "None"))
    tab.player.reset()
    until(lambda: tab.curve.picture.value != before)
    assert set(means(drawn(tab, seeds=8)).values()) == {0}

    file.write_text("?")
    tab.player.reset()
    assert "mine.py" in until(lambda: tab.curve.picture.value.get("problem"))
    assert "points" not in tab.curve.picture.value


def test_runs_that_are_no_longer_wanted_are_stopped(watch, shop, drawn, played, until, tmp_path):
    (tmp_path / "hold rent 1").touch()
    tab = watch(shop)
    tab.change("price", 3)
    stuck = psutil.Process(until(played)[0][-1])
    tab.upload("dearer.json", b'{"price": 3, "rent": 2, "steps": 1}')
    assert means(drawn(tab, label="price"))[3] == 28
    until(lambda: not stuck.is_running())
    assert len([run for run in played() if run[1] == 1]) <= MAX_CURVE_WORKERS


def test_tabs_share_a_few_workers_of_low_priority_until_all_switch_it_off(
    watch, shop, drawn, played, until
):
    tabs = [watch(shop) for _ in range(MAX_CURVE_WORKERS + 1)]
    for tab in tabs:
        tab.change("price", 3)
    for tab in tabs:
        drawn(tab, seeds=8)
    workers = [psutil.Process(pid) for pid in {run[-1] for run in played()}]
    assert len(workers) <= MAX_CURVE_WORKERS
    lowest = psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19
    assert {worker.nice() for worker in workers} == {lowest}

    before = played()
    for tab in tabs:
        tab.curve.switch(False)
        tab.change("rent", 2)
    until(lambda: not any(worker.is_running() for worker in workers))
    assert played() == before
    tabs[0].curve.switch(True)
    assert means(drawn(tabs[0], label="rent"))[2] == 28


def test_a_worker_that_is_killed_between_curves_costs_no_run(watch, shop, drawn, played, until):
    tab = watch(shop)
    tab.change("price", 3)
    drawn(tab)
    for worker in [psutil.Process(pid) for pid in {run[-1] for run in played()}]:
        worker.kill()
        until(lambda worker=worker: not worker.is_running())
    tab.change("rent", 2)
    picture = drawn(tab, label="rent")
    assert (picture["problem"], picture["seeds"]) == ("", 8)


def test_a_value_that_fails_is_named_and_the_others_are_drawn(watch, shop, drawn, tmp_path):
    (tmp_path / "fail 5").touch()
    tab = watch(shop)
    tab.change("price", 3)
    picture = drawn(tab)
    assert picture["problem"].startswith("8 of 56 runs failed. At 5: ValueError: too dear")
    assert list(means(picture)) == [1, 2, 3, 4, 6, 7]


@pytest.mark.skipif(cores() < 2, reason="needs two workers")
def test_a_value_whose_runs_never_end_leaves_a_worker_for_the_others(watch, shop, drawn, tmp_path):
    for seed in range(1, 9):
        (tmp_path / f"hold 7 {seed}").touch()
    tab = watch(shop)
    tab.change("price", 3)
    picture = drawn(tab, busy=True, seeds=8, problem="")
    assert {1, 3} <= set(means(picture)) <= {1, 2, 3, 4, 5, 6}


def test_a_value_is_given_up_once_a_run_times_out(
    watch, shop, drawn, played, tmp_path, monkeypatch
):
    monkeypatch.setattr("noah_mesa.dashboard.curve.workers.MAX_CURVE_RUN_SECONDS", 1)
    for seed in range(2, 9):
        (tmp_path / f"spin 7 {seed}").touch()
    tab = watch(shop)
    tab.change("price", 3)
    picture = drawn(tab)
    assert "At 7: timed out" in picture["problem"]
    assert (list(means(picture)), picture["seeds"]) == ([1, 2, 3, 4, 5, 6], 8)
    assert len([run for run in played() if run[0] == 7]) <= 1 + MAX_CURVE_WORKERS


def test_a_helpers_eye_takes_the_curve_away_until_it_is_left(watch, drawn, until):
    tab = watch(noah_kit(), f"{TINY}&strategy=greedy")
    tab.change("helpers", 3)
    before, focus = drawn(tab), focus_orders(tab.player, side=0)["focus"]
    focus("person", 1, True)
    until(lambda: tab.curve.is_hidden.value and tab.curve.picture.value == {})
    focus("person", 1, False)
    assert drawn(tab) == before


@pytest.mark.parametrize(
    ("value", "low", "high", "values"),
    [
        (8, 1, 1000, [3, 5, 7, 8, 10, 15, 20]),
        (9, 1, 1000, [3, 5, 7, 9, 10, 15, 20]),
        (1000, 1, 1000, [100, 150, 200, 300, 500, 700, 1000]),
        (0.33, 0, 1, [0.1, 0.2, 0.3, 0.33, 0.4, 0.5, 0.6]),
        (-1, -2, 1, [-2, -1, 0, 1]),
        (5, 5, 5, [5]),
    ],
)
def test_its_values_are_round_and_within_the_sliders_range(value, low, high, values):
    assert around(slider("x", "x", value, low, high)) == values


ODD = """import mesa
class Odd(mesa.Model):
    def __init__(self, size=4, rng=None):
        super().__init__(rng=rng)
        assert size != 2 or rng != 1
        self.ratio = float("inf") if (size, rng) == (4, 1) else size * int(open("odd.txt").read())
        self.datacollector = mesa.DataCollector({"ratio": "ratio"})
"""


def test_no_mean_leaves_out_a_run_and_an_edited_file_is_played_anew(
    open_model, drawn, until, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odd.py").write_text(ODD)
    (tmp_path / "odd.txt").write_text("1")
    tab = open_model("odd.py", "seed=1&steps=1")
    tab.change("size", 6)
    picture = drawn(tab)
    assert (picture["gaps"], means(picture)[6]) == ([2, 4], 6)
    assert picture["remarks"].startswith("At 2: 1 of 8 runs failed")

    tab.explore([["size", "2,4,6"]], [], "2")
    until(lambda: not tab.explorer.activity.value)
    chart = json.loads(json.dumps(points(tab.explorer.findings, "ratio"), allow_nan=False))
    assert [one["value"] or one["instead"] for one in chart["means"]] == ["no value", "infinite", 6]
    assert "1 of 6 runs are infinite" in chart["remark"]

    (tmp_path / "odd.txt").write_text("2")
    tab.players["watch"].reset()
    until(lambda: means({"points": []} | tab.curve.picture.value).get(6) == 12)
