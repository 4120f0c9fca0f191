"""Reads a scenario from a JSON or TOML file, the course's map files among them."""

import json
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from agents.checks import InputError, shown, unknown
from noah_mesa.files.text import read_text
from noah_mesa.presets import PRESETS
from noah_mesa.scenario import Scenario
from noah_mesa.setup import KEYS, Setup

# Of the scenario.json in a run folder. A file without one is of format 1.
FORMAT = 1
_MAX_DEPTH = 6
_TOO_DEEP = f"is nested too deeply: at most {_MAX_DEPTH} levels are allowed"


def load_scenario(source: str | PathLike[str]) -> Scenario:
    """The world of a preset, a JSON or TOML file, or a run folder. No code is ever loaded."""
    return read_setup(source).scenario()


def read_setup(source: str | PathLike[str]) -> Setup:
    path, name = Path(source).expanduser(), str(source)
    setup = Setup()
    # A folder called `default` must not change what `noah run default` means.
    if isinstance(source, str) and name.lower() in PRESETS:
        setup.update(PRESETS[name.lower()].values, source=f"preset {name}")
        return setup
    try:
        if path.is_dir():
            path /= "scenario.json"
        elif not path.suffix and not path.exists():
            raise InputError("scenario", unknown("a file or a preset", name, PRESETS))
    except OSError as error:
        raise InputError("scenario", f"{shown(name)} cannot be read: {error.strerror}") from None

    values = _parsed(path)
    found = values.pop("format", FORMAT)
    if found != FORMAT:
        problem = (
            f"{shown(found)} is not {FORMAT}, the newest that this noah-mesa reads; upgrade it"
        )
        raise InputError(f"{path}: format", problem)
    setup.update(values, source=str(path), folder=path.parent)
    return setup


def _parsed(path: Path) -> dict[str, Any]:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(str(path), "a scenario is JSON or TOML; give a table with --species")
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        if is_json:
            values = json.loads(text, object_pairs_hook=_without_repeats)
        else:
            values = tomllib.loads("\n".join(text.splitlines()))
    except RecursionError:
        raise InputError(str(path), _TOO_DEEP) from None
    except InputError as error:
        raise InputError(f"{path}: {error.field}", error.problem) from None
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(
            str(path), f"is not valid {'JSON' if is_json else 'TOML'}: {error}"
        ) from None
    except ValueError:  # Python refuses to convert thousands of digits
        raise InputError(str(path), "holds a number with thousands of digits") from None
    if _is_deeper_than(values, _MAX_DEPTH):
        raise InputError(str(path), _TOO_DEEP)
    if not isinstance(values, dict):
        raise InputError(str(path), f"must hold names with values, out of: {', '.join(KEYS)}")
    return values


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name in values:
            raise InputError(shown(name), "is given twice; keep one")
        values[name] = value
    return values


def _is_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(item, levels - 1) for item in inside)
