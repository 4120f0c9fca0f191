"""Named scenarios, each of which poses a different problem, and suites of them to compare on.

A scenario's name never changes its meaning.
"""

import json
from importlib.resources import files
from itertools import product
from random import Random
from typing import Any

from noah_mesa.agents.rules import StandardRules
from noah_mesa.core.declaration import Preset, Suite
from noah_mesa.core.spec import Values
from noah_mesa.model.lectures import LECTURES
from noah_mesa.model.scenario import spread
from noah_mesa.model.what_ifs import WHAT_IFS

Worlds = dict[str, Values]

_CENTRE, _SIDE, _CORNER = (500, 500), (100, 400), (990, 990)
_MIXED = (2, 6, 20, 100)
# Helpers meet often, and one wrong animal wastes a whole trip. docs/planner.md has the figures.
_TALK = {
    "helpers": 12,
    "populations": [16] * 24,
    "ark": [100, 100],
    "turns": 400,
    "rules": {"map_size": 200, "sight": 30, "flock_size": 1, "rain_warning": 150},
}

PRESETS = {
    "default": Preset("8 helpers, and 16 species from rare to common", {}),
    "few-helpers": Preset(
        "2 helpers and 100 species, all common: carrying is the limit",
        {"helpers": 2, "populations": [100] * 100, "turns": 4032},
    ),
    "all-rare": Preset(
        "24 helpers, and one pair of each species: searching is the limit",
        {"helpers": 24, "populations": [2] * 32, "turns": 7056},
    ),
    "corner": Preset(
        "8 helpers, and the Ark in a corner: a fifth of the map is out of safe reach",
        {"ark": [990, 990], "turns": 4032},
    ),
    "short-notice": Preset(
        "24 helpers, 100 species, and the earliest possible flood",
        {"helpers": 24, "populations": list(spread(100, 2, 100)), "turns": 2016},
    ),
    "large": Preset(
        "59 helpers and 10,000 animals: the course's largest game",
        {"helpers": 59, "populations": [100] * 100, "turns": 7056},
    ),
    "talk-pays": Preset(
        "12 helpers who see far on a small map, and lead one animal each: signals pay", _TALK
    ),
    **{name: lecture.preset for name, lecture in LECTURES.items()},
    **{name: preset for what_if in WHAT_IFS for name, preset in what_if.presets.items()},
}


def course20() -> Worlds:
    worlds: Worlds = json.loads(files(__package__).joinpath("course20.json").read_text("utf-8"))
    return worlds


def course720() -> Worlds:
    every = product(
        (4, 16, 32, 100),
        (2, 6, 20, 100, "mixed"),
        (1, 8, 24, 59),
        (_CENTRE, _SIDE, _CORNER),
        (2016, 4032, 7056),
    )
    return {
        f"s{s}-{n if n == 'mixed' else f'n{n}'}-h{h}-x{ark[0]}-t{t}": _world(s, n, h, ark, t)
        for s, n, h, ark, t in every
    }


def quick() -> Worlds:
    return {
        "pair": _world(16, 100, 2, _CENTRE, 2016),
        "mixed": _world(16, "mixed", 6, _SIDE, 2016),
        "rare": _world(32, 6, 8, _CENTRE, 2016),
        "corner": _world(16, 20, 4, _CORNER, 3024),
    }


def marking() -> Worlds:
    """Many species in each, so that a share moves in small steps and luck evens out."""
    return {
        "carrying": _world(32, 100, 3, _CENTRE, 2016),
        "searching": _world(48, 12, 10, _CENTRE, 2016),
        "choosing": _world(32, "mixed", 8, _CENTRE, 2520),
        "side": _world(32, 30, 6, _SIDE, 2520),
        "far-corner": _world(32, 60, 6, _CORNER, 2520),
    }


def marking_rules() -> Worlds:
    """Each has rules of its own, so a strategy must read them. In the first two, signals pay."""
    small = {"map_size": 300, "rain_warning": 300}
    return {
        "talk-pays": _TALK,
        "lookouts": _world(32, 20, 24, (150, 150), 600)
        | {"rules": small | {"sight": 40, "flock_size": 1}},
        "fog": _world(32, 10, 8, (150, 150), 900) | {"rules": small | {"sight": 2}},
        "drovers": _world(48, 20, 2, (30, 120), 900) | {"rules": small | {"flock_size": 16}},
    }


def _another_flood(world: Values, dice: Random) -> Values:
    """Anybody can read a suite, and no helper may know the date."""
    turns, warning = (
        world["turns"],
        world.get("rules", {}).get("rain_warning", StandardRules.rain_warning),
    )
    return {"turns": dice.randint(max(2 * warning, turns - turns // 4), turns + turns // 4)}


SUITES = {
    "quick": Suite(quick, 60, _another_flood),
    "marking": Suite(marking, 60, _another_flood),
    "marking-rules": Suite(marking_rules, 60, _another_flood),
    "course20": Suite(course20, secrets=_another_flood),
    "course720": Suite(course720, secrets=_another_flood),
}


def mixed(species: int) -> list[int]:
    """As in the course: a quarter of the species each of 2, 6, 20 and 100 animals."""
    return [_MIXED[i * len(_MIXED) // species] for i in range(species)]


def _world(species: int, population: Any, helpers: int, ark: Any, turns: int) -> dict[str, Any]:
    populations = mixed(species) if population == "mixed" else [population] * species
    return {"helpers": helpers, "populations": populations, "ark": list(ark), "turns": turns}
