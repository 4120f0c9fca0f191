"""An honest strategy plays the very same game in a seat as in the game's own process."""

import json
from pathlib import Path

import pandas as pd
import pytest

import noah_mesa
from noah_mesa import load_results, tournament

PACKAGE = Path(noah_mesa.__file__).parent
SMALL = {"map_size": 40, "rain_warning": 60}
# It depends on all that it is told, so any difference in that changes its game.
NOSY = """
import zlib
from noah_mesa import Strategy
class Mine(Strategy):
    def __init__(self, briefing):
        super().__init__(briefing)
        self.digest = zlib.crc32(repr(briefing[:4]).encode()) + briefing.rng.getrandbits(16)
    def take(self, *told):
        self.digest = zlib.crc32(repr(told).encode(), self.digest)
        return self.digest
    def signal(self, view):
        return self.take(view, list(view.aboard or ())) % 256 or None
    def move(self, view, heard):
        number, (x, y) = self.take(view, heard), self.briefing.ark
        self.publish_note(f"digest {number}")
        reach = 0 if view.raining or view.turn % 30 > 20 else 9
        return x + 0.5 + reach * (number % 3 - 1), y + 0.5 + reach * (number // 3 % 3 - 1)
    def choose(self, encounter):
        offered = encounter.flock + encounter.here
        return offered[self.take(encounter) % 2 :][: self.briefing.rules.flock_size]
"""


def built_in(name, package="noah_mesa"):
    return f"from {package} import {name}\nclass Mine({name}): pass\n"


def same_runs(**options):
    """Those in seats, which must equal those that were played directly."""
    tables = []
    for sandbox in True, False:
        out = f"{sandbox}.db"
        tournament("class", out=out, sandbox=sandbox, series_every=1, **options)
        runs = load_results(out).sort_values(["strategy", "scenario", "seed"], ignore_index=True)
        assert "\n".join(runs.error.dropna()) == ""
        series = load_results(out, series=True)
        own = [n for n in series if n in ("run", "submission_hash") or n.endswith("seconds")]
        step = "turn" if "turn" in series else "step"
        series = series.sort_values(["strategy", "scenario", "seed", step], ignore_index=True)
        tables.append((runs.drop(columns=own, errors="ignore"), series.drop(columns=own)))
    for seated, direct in zip(*tables, strict=True):
        shared = [name for name in seated if name in direct and not name.endswith("seconds")]
        shared = [name for name in shared if name not in ("settings", "column_roles")]
        pd.testing.assert_frame_equal(seated[shared], direct[shared], check_categorical=False)
    return tables[0][0]


def suite_of(**rules):
    Path("suite").mkdir()
    for name, own in rules.items():
        world = {"helpers": 4, "animals": [2, 6, 30, 60], "turns": 200, "rules": SMALL | own}
        Path("suite", f"{name}.json").write_text(json.dumps(world))
    return {"suite": "suite", "seeds": 1}


def test_on_the_plain_with_resting_and_signals(hand_in):
    for name in "Greedy", "Planner", "Sectors", "RandomWalk":
        hand_in(name, built_in(name))
    hand_in("nosy", NOSY)
    runs = same_runs(**suite_of(usual={}, far={"sight": 15, "flock_size": 1}, fog={"sight": 1}))
    assert (runs.query("strategy == 'class/Planner/mine.py'").score > 0).all()


def test_with_what_ifs(hand_in):
    hand_in("planner", built_in("Planner"))
    hand_in("dog", built_in("Sheepdog"))
    hand_in("nosy", NOSY)
    noise = {"miss_probability": 0.3, "mistake_probability": 0.2, "stumble_probability": 0.2}
    what_ifs = {"herd": {"herding": True}, "noise": noise, "shuffled": {"shuffle": True}}
    assert len(same_runs(**suite_of(**what_ifs, shared={"shared_mind": True}))) == 12


def test_on_terrain(hand_in):
    for name in "Greedy", "Planner", "WallFollower":
        hand_in(name, built_in(name))
    hand_in("nosy", NOSY)
    known = {"terrain": "lakes", "habitats": True}
    worlds = {"known": known, "unknown": known | {"chart": False}, "queue": {"blocking": True}}
    assert len(same_runs(**suite_of(**worlds))) == 12


def test_with_rising_water_and_teleporting(hand_in):
    for name in "Greedy", "Planner":
        hand_in(name, built_in(name))
    wet = {"rising_water": 0.6}
    worlds = {"plain": wet, "unknown": wet | {"terrain": "lakes", "chart": False}}
    worlds["jumps"] = worlds["unknown"] | {"teleport": True}
    assert len(same_runs(**suite_of(**worlds))) == 6


@pytest.mark.parametrize(
    ("model", "folder", "other", "world"),
    [
        (
            "organisms",
            "brains",
            "BlackPlague",
            {"width": 6, "height": 6, "rounds": 40, "rivals": ["grazer"]},
        ),
        ("tyrrell", "minds", "Drives", {"steps": 150}),
    ],
)
def test_in_the_other_worlds(hand_in, model, folder, other, world):
    hand_in("starter", (PACKAGE / "library" / model / "starter.py").read_text())
    hand_in("other", built_in(other, f"noah_mesa.library.{model}.{folder}"))
    Path("suite").mkdir()
    Path("suite/one.json").write_text(json.dumps({"model": model}))
    assert len(same_runs(model_class=model, suite="suite", seeds=2, **world)) == 4


def test_in_the_other_worlds_with_changes(hand_in):
    source = """
from noah_mesa.library.organisms.brains import RandomWalk
class Mine(RandomWalk):
    def rules_changed(self, old):
        self.rng.getrandbits(32 * (old.move_cost + 2 * self.briefing.move_cost))
    def luck_changed(self):
        self.rng.random()
"""
    hand_in("told", source)
    hand_in("other", built_in("Grazer", "noah_mesa.library.organisms.brains"))
    Path("suite").mkdir()
    Path("suite/one.json").write_text(json.dumps({"model": "organisms"}))
    changes = ["3: move_cost=3", "5: max_energy=300", "9: luck 1", "12: cull(share=0.2)"]
    world = {"width": 5, "height": 5, "rounds": 30, "food_appears": 0.1, "change_list": changes}
    runs = same_runs(model_class="organisms", suite="suite", seeds=1, **world)
    assert (runs.own_population > 0).all()


def test_with_libraries_data_and_settings(hand_in):
    source = """
import json, logging, pathlib, dataclasses, networkx, numpy as np, pandas, scipy.stats
from noah_mesa import *
from analysis import GOAL
import numba
same = numba.njit(cache=True)(lambda number: number)
logging.basicConfig(filename="log.txt", level=logging.INFO)
STEP = json.loads(pathlib.Path(__file__).with_name("data").read_text())
class Mine(Strategy):
    @dataclasses.dataclass(frozen=True)
    class Settings:
        far: float = parameter(1.0, 0, 9)
    def move(self, view, heard):
        print("a line of debugging")
        return np.array(GOAL) + same(STEP) * self.briefing.settings.far
"""
    hand_in("ann", source, data="2", **{"analysis.py": "GOAL = 3, 4"})
    runs = same_runs(**suite_of(usual={}), settings={"far": 3})
    assert runs.distance[0] == pytest.approx(4 * ((20 - 9) ** 2 + (20 - 10) ** 2) ** 0.5)
