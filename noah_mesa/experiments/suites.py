"""Named sets of scenarios to compare strategies on. A scenario's name never changes its meaning."""

import json
from importlib.resources import files
from itertools import product
from os import PathLike
from typing import Any
from zlib import crc32

from agents.checks import InputError, shown, unknown
from noah_mesa.dotted import flattened
from noah_mesa.experiments.design import mixed
from noah_mesa.experiments.variants import plain
from noah_mesa.files.scenario_file import read_setup
from noah_mesa.files.text import user_path
from noah_mesa.scenario import Scenario
from noah_mesa.setup import Setup

Worlds = dict[str, dict[str, Any]]

_CENTRE, _SIDE, _CORNER = (500, 500), (100, 400), (990, 990)
_WORLD = ("helpers", "populations", "ark", "turns", "rules")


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


SUITES = {suite.__name__: suite for suite in (quick, marking, course20, course720)}


def load_suite(suite: object, overrides: Setup) -> dict[str, Scenario]:
    """A named suite or a folder of scenario files, each with the overrides. Loads no code."""
    scenarios = {}
    for name, setup in _setups(suite).items():
        setup.values.pop("names", None)
        for key in _WORLD:
            if key in overrides.values:
                setup.set(key, overrides.values[key], overrides.origins[key])
        scenarios[name] = setup.scenario()
    return scenarios


def suite_label(suite: Any, overrides: Setup) -> str:
    """Tournaments of one label are one tournament, which more entries or seeds extend."""
    name = suite.lower() if _is_named(suite) else user_path(suite).resolve().name
    values = {key: overrides.values[key] for key in _WORLD if key in overrides.values}
    changes = flattened(values.pop("rules", {})) | values
    words = [f"{key}={json.dumps(changes[key], default=plain)}" for key in sorted(changes)]
    return f"{name} with {', '.join(words)}" if words else str(name)


def seed_in(scenario: str, seed: int) -> int:
    """Scenarios that shared a seed would share their animals' places, and so their luck."""
    return crc32(scenario.encode(errors="replace")) % 1_000_000 * 1000 + seed


def _is_named(suite: object) -> bool:
    return isinstance(suite, str) and suite.lower() in SUITES


def _world(species: int, population: Any, helpers: int, ark: Any, turns: int) -> dict[str, Any]:
    populations = mixed(species) if population == "mixed" else [population] * species
    return {"helpers": helpers, "populations": populations, "ark": list(ark), "turns": turns}


def _setups(suite: object) -> dict[str, Setup]:
    if _is_named(suite):
        worlds = SUITES[str(suite).lower()]()
        setups = {name: Setup() for name in worlds}
        for name, setup in setups.items():
            setup.update(worlds[name], source=f"scenario {name}")
        return setups
    if not (isinstance(suite, str | PathLike) and suite and user_path(suite).is_dir()):
        raise InputError("suite", unknown("a folder or a suite", str(suite), SUITES))
    paths = [
        path
        for path in sorted(user_path(suite).iterdir())
        if path.suffix.lower() in (".json", ".toml") and not path.name.startswith(".")
    ]
    if not paths:
        raise InputError("suite", f"{shown(str(suite))} holds no .json or .toml scenario file")
    stems = [path.stem for path in paths]
    return {p.stem if stems.count(p.stem) == 1 else p.name: read_setup(p) for p in paths}
