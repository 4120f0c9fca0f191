"""Where people wait. `release` runs each of these in two trees, so they use only public names."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks import classroom, dashboard, live_curve
from benchmarks.measure import SIZES, STARTER, in_new_process, whole_game
from noah_mesa import NoahModel, Rules, load_scenario

#: By their titles: each number, and how to print it. Less is better, except of a rate.
Figures = dict[str, tuple[float, str]]

SECONDS = "{:.2f} s"
ALWAYS_ASKED = str(Path(__file__).with_name("always_asked.py"))
SWEEP = "sweep --vary helpers=2,8,16 --vary strategy=greedy,planner -T 2016 --report first.html"


def game(title: str, size: str, strategy: str) -> Figures:
    cost = in_new_process(whole_game, SIZES[size], strategy)
    return {f"{title}, {size}": (cost.seconds, SECONDS)}


def seconds_of(brief: dict[str, Any], whole: dict[str, Any]) -> float:
    """The brief game loads the compiled loops."""
    NoahModel(**brief, seed=1).run_model()
    started = perf_counter()
    NoahModel(**whole, seed=1).run_model()
    return perf_counter() - started


def herd() -> Figures:
    world = {"scenario": load_scenario("sheepdog"), "strategy": "sheepdog"}
    seconds = seconds_of(world | {"turns": 200}, world | {"populations": [250] * 4})
    return {"a herd of 1,000": (seconds, SECONDS)}


def unknown_map(terrain: str) -> Figures:
    rules = Rules(terrain=terrain, chart=False)
    brief = {"rules": replace(rules, map_size=300, rain_warning=300), "turns": 600}
    seconds = seconds_of(brief, {"rules": rules, "turns": 4032})
    return {f"the default game on unknown `{terrain}`": (seconds, SECONDS)}


def full_class() -> Figures:
    lesson = classroom.measured([classroom.USUAL] * 29)
    return {
        "a class of 30: turns a second": (lesson.turns, "{:.1f}"),
        "a class of 30: frames a second": (lesson.frames, "{:.1f}"),
        "a class of 30: Step": (lesson.step, SECONDS),
    }


def run_to_end() -> Figures:
    with dashboard.new_page() as page:
        watched, alone = dashboard.run_to_end_in(page, "planner")
    return {
        "Run to end, large": (watched, SECONDS),
        "Run to end, against no dashboard": (watched / alone, "{:.2f}x"),
    }


def first_band() -> Figures:
    started = perf_counter()
    seconds, ended = live_curve.first_band()
    return {
        "the first band of a live curve": (seconds, SECONDS),
        "the same, with the start of the dashboard and the browser": (ended - started, SECONDS),
    }


def sweep() -> Figures:
    started = perf_counter()
    words = [sys.executable, "-m", "noah_mesa", *SWEEP.split(), "--seeds=8"]
    subprocess.run(words, check=True, capture_output=True)
    return {"a small sweep, from command to figure": (perf_counter() - started, SECONDS)}


def memory() -> Figures:
    return {
        "peak memory, large": (
            in_new_process(whole_game, SIZES["large"], "planner").peak_mb,
            "{:.0f} MB",
        )
    }


JOBS: dict[str, Callable[[], Figures]] = {
    **{size: partial(game, "`planner`", size, "planner") for size in SIZES},
    "asked": partial(game, "a strategy that is asked in every turn", "medium", ALWAYS_ASKED),
    "starter": partial(game, "the starter", "medium", STARTER),
    "herd": herd,
    **{terrain: partial(unknown_map, terrain) for terrain in ("islands", "maze")},
    "class": full_class,
    "end": run_to_end,
    "band": first_band,
    "sweep": sweep,
    "memory": memory,
}
