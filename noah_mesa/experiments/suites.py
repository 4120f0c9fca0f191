"""The scenarios of a suite, on which tournaments and tuning play."""

import json
from os import PathLike
from zlib import crc32

from noah_mesa.core.code import CodeListParameter, CodeParameter, called
from noah_mesa.core.data import plain
from noah_mesa.core.errors import InputError, shown, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.files.text import user_path
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import DEFAULT, MODELS


def scenarios_of(suite: object, overrides: Setup) -> dict[str, Setup]:
    """Those of a named suite or of a folder, each with the overrides. No code of theirs is run."""
    spec = overrides.spec
    if suite is None:
        return {"": overrides}
    if str(suite).lower() in spec.suites:
        named = spec.suites[str(suite).lower()].scenarios()
        setups = {n: Setup(spec).changed(world, f"scenario {n}") for n, world in named.items()}
    else:
        setups = _in_folder(suite, overrides)
    worlds = {n: _without_code(setup, overrides).without_settings() for n, setup in setups.items()}
    return {name: world.under(overrides).loaded(["strategy"]) for name, world in worlds.items()}


def suite_label(suite: object, overrides: Setup) -> str:
    """Tournaments of one label are one tournament, which more entries or seeds extend."""
    name = str(suite).lower()
    if suite is None:
        name = "default"
    elif name not in overrides.spec.suites:
        name = user_path(str(suite)).resolve().name
    words = [
        f"{key}={json.dumps(plain(overrides.get(one), called)).removesuffix('.0')}"
        for key, one in sorted(overrides.spec.parameters.items())
        if key in overrides.values and key not in ("strategy", "names")
    ]
    if overrides.spec.name in MODELS.keys() - {DEFAULT}:  # two may have suites of one name
        name = f"{overrides.spec.name} {name}"
    return f"{name} with {', '.join(words)}" if words else name


def seeds_in(scenario: str, seeds: range) -> list[int]:
    """Scenarios that shared a seed would share their animals' places, and so their luck."""
    return [crc32(scenario.encode(errors="replace")) % 1_000_000 * 1000 + seed for seed in seeds]


def _without_code(setup: Setup, overrides: Setup) -> Setup:
    """A suite chooses no code. But a list of built-in players is a part of its world."""
    code = {n: one for n, one in setup.spec.parameters.items() if isinstance(one, CodeParameter)}
    lists = {n: one for n, one in code.items() if isinstance(one, CodeListParameter)}
    for name in (lists.keys() & setup.values) - overrides.origins.keys():
        if not lists[name].is_built_in(setup.values[name]):
            problem = f"a suite may name only built-in ones; give others as --param {name}=FILE.py"
            raise InputError(setup.origins[name], problem)
    return setup.without(code.keys() - lists)


def _in_folder(suite: object, overrides: Setup) -> dict[str, Setup]:
    if not (isinstance(suite, str | PathLike) and suite and user_path(suite).is_dir()):
        raise InputError("suite", unknown("a folder or a suite", str(suite), overrides.spec.suites))
    paths = [
        path
        for path in sorted(user_path(suite).iterdir())
        if path.suffix.lower() in (".json", ".toml") and not path.name.startswith(".")
    ]
    if not paths:
        raise InputError("suite", f"{shown(str(suite))} holds no .json or .toml scenario file")
    stems = [path.stem for path in paths]
    return {
        p.stem if stems.count(p.stem) == 1 else p.name: read_setup(p, overrides.spec) for p in paths
    }
