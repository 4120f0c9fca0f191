"""Scenario files: JSON or TOML, the course's map files among them."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from noah_mesa.core.attachments import FileParameter, file_names
from noah_mesa.core.code import Code, name_from
from noah_mesa.core.data import is_data, nested, plain
from noah_mesa.core.errors import InputError, pointing_at, shown, unknown
from noah_mesa.core.files.numbers import number_if_text
from noah_mesa.core.files.text import read_text, user_path
from noah_mesa.core.parameters import OWN
from noah_mesa.core.setup import EXTRAS, Setup
from noah_mesa.core.spec import MODEL, MODELS, BoundSpec, Values, spec_of

# Of the scenario.json in a run folder. A file without one is of format 1.
FORMAT = 1
_MAX_DEPTH = 20
_TOO_DEEP = f"is nested too deeply: at most {_MAX_DEPTH} levels are allowed"
# tomllib takes quadratic time over a.b.c... No species name can have this many dots.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')[ \t]*+){101}""")
_OTHER_KINDS = {
    **dict.fromkeys([".csv", ".tsv", ".xlsx", ".xls", ".ods"], "; give a table with --species"),
    **dict.fromkeys([".yaml", ".yml"], ", not YAML"),
    ".zip": "; unpack it, and name the folder",
    ".py": "; give a strategy with --strategy",
}


def read_setup(
    source: Any,
    spec: BoundSpec | None = None,
    extras: Collection[str] = EXTRAS,
    opens_files: bool = True,
    trust: bool = False,
) -> Setup:
    """From a file, a run folder, a preset, a suite's scenario, a model's `Scenario`, or None.

    Without a `spec` and with `trust`, this loads the model that a file names. Or it runs no code.
    """
    setup = Setup(spec or spec_of(), opens_files=opens_files, is_trusted=trust)
    if source is None:
        return setup
    values, where, folder = _found(setup.spec, source)
    keys = {key.strip().lower(): key for key in values}
    model = values.get(keys.get("model", ""))
    named = str(model).strip().lower()
    if model and spec is None:
        if not trust:
            MODEL.require_built_in(MODEL.read(model), f"{where}: model")
        with pointing_at({"model": f"{where}: model"}):
            setup = replace(setup, spec=spec_of(model, folder))
    elif named != setup.spec.name and {named, setup.spec.name} <= {*MODELS}:
        raise InputError(where, f"is for the model {named}, and not for {setup.spec.name}")
    elif model and not setup.spec.model:
        values.pop(keys.get(OWN, ""), None)  # they are those of a model that is not played
    setup = setup.changed(values, where, extras)
    return replace(setup, from_file=frozenset(setup.values), folder=folder)


def scenario_json(
    spec: BoundSpec, values: Values, folder: Path | None = None, **extras: Any
) -> bytes:
    """A file that `read_setup` reads, with one field a line. Code is named from `folder`."""
    fields: Values = {"format": FORMAT, "model": spec.model or spec.flag}
    for name, value in (values | file_names(spec.parameters, values)).items():
        group = spec.parameters[name].group if name in spec.parameters else ""
        if group:
            is_own = group == OWN and is_data(value)
            own = spec.parameters[name].stored(value) if is_own else value
            fields.setdefault(group, {})[name.removeprefix(f"{OWN}.")] = own
        else:
            fields[name] = value
    if "rules" in fields:
        fields["rules"] = nested(fields["rules"])

    def written(value: object) -> object:
        return name_from(folder, value) if isinstance(value, Code) else plain(value, str)

    lines = (
        f"  {json.dumps(name)}: {json.dumps(value, ensure_ascii=False, default=written)}"
        for name, value in (fields | extras).items()
        if value is not None
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _found(spec: BoundSpec, source: Any) -> tuple[Values, str, Path]:
    """Its values, the words for where they stand, and the folder that their paths start from."""
    if not isinstance(source, str | PathLike) or source == "":
        if "scenario" not in (values := spec.spelled_out("scenario", source)):
            return values, "scenario", Path()
        raise InputError("scenario", f"must be a file, a folder or a preset, not {shown(source)}")
    path, name = user_path(source), str(source)
    # A folder called `default` must not change what `noah run default` means.
    if isinstance(source, str) and name.lower() in spec.presets:
        return dict(spec.presets[name.lower()].values), f"preset {name}", Path()
    try:
        if path.is_dir():
            path /= "scenario.json"
            if not path.exists():
                raise InputError(name, "is a folder with no scenario.json; name a file in it")
        elif not path.suffix and not path.exists():
            return _in_a_suite(spec, name), f"scenario {name}", Path()
    except OSError as error:
        raise InputError("scenario", f"{shown(name)} cannot be read: {error.strerror}") from None

    try:
        values = _parsed(path)
    except InputError:
        for one in spec.parameters.values():
            if (
                isinstance(one, FileParameter)
                and path.suffix.lower() == one.suffix
                and path.exists()
            ):
                raise InputError(name, f"is not a scenario; give it with --{one.name}") from None
        raise
    found = number_if_text(f"{path}: format", values.pop("format", FORMAT))
    if found != FORMAT:
        problem = f"must be {FORMAT}, not {shown(found)}"
        if isinstance(found, int) and found > FORMAT:
            problem += ". A newer noah-mesa wrote this file; upgrade to read it"
        raise InputError(f"{path}: format", problem)
    return values, str(path), path.parent


def _in_a_suite(spec: BoundSpec, name: str) -> Values:
    """As "course20/n2-h1", or as "n2-h1" from the first suite that has one of this name."""
    wanted, _, scenario = name.lower().replace(":", "/").rpartition("/")
    for suite in [wanted] if wanted in spec.suites else () if wanted else spec.suites:
        if scenario in (scenarios := spec.suites[suite].scenarios()):
            return scenarios[scenario]
        if wanted:
            raise InputError(
                "scenario", unknown(f"a scenario of {suite}", scenario, list(scenarios)[:20])
            )
    if name.lower() in MODELS:
        raise InputError("scenario", f"{shown(name)} is a model; give it as --model {name.lower()}")
    raise InputError("scenario", unknown("a file or a preset", name, spec.presets))


def _parsed(path: Path) -> dict[str, Any]:
    if advice := _OTHER_KINDS.get(path.suffix.lower()):
        raise InputError(str(path), f"a scenario is JSON or TOML{advice}")
    text = re.sub(r"\r\n?", "\n", read_text(path))
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    if not is_json and _ENDLESS_KEY.search(text):
        raise InputError(str(path), _TOO_DEEP)
    try:
        if is_json:
            values = json.loads(text, object_pairs_hook=_without_repeats)
        else:
            values = tomllib.loads(text)
    except RecursionError:
        raise InputError(str(path), _TOO_DEEP) from None
    except InputError as error:
        raise InputError(f"{path}: {error.field}", error.problem) from None
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        problem = f"is not valid {'JSON' if is_json else 'TOML'}: {_fault(text, error, is_json)}"
        raise InputError(str(path), problem) from None
    except ValueError:  # Python refuses to convert thousands of digits
        raise InputError(str(path), "holds a number with thousands of digits") from None
    if _is_deeper_than(values, _MAX_DEPTH):
        raise InputError(str(path), _TOO_DEEP)
    if not isinstance(values, dict):
        raise InputError(str(path), 'must hold names with values, as {"helpers": 8}')
    return values


def _fault(text: str, error: Exception, is_json: bool) -> str:
    """A parser says what it expected. This says what stands there instead, and shows the place."""
    place = re.search(r"line (\d+),? column (\d+)", str(error))  # tomllib gives it only in words
    if place is None:
        return str(error)
    lines, column = text.split("\n")[int(place[1]) - 1 :], int(place[2])
    near = f", near {lines[0][max(0, column - 25) : column + 25]!r}" if lines[0] else ""
    rest = "\n".join(lines)[column - 1 :]
    at = len(text) - len(rest)
    if not rest[:1].isascii() and not rest[0].isalnum():
        found = unicodedata.name(rest[0], "control character").lower()
        cause = f"a {found}. Type it again with the plain keys"
    elif is_json and rest.startswith(("//", "/*", "#")):
        cause = "a comment, which JSON does not allow. Delete it, or write the file as TOML"
    elif is_json and rest.startswith("'"):
        cause = "a single quote, where JSON needs a double one"
    elif is_json and any(m.start() <= at < m.end() for m in re.finditer(r",\s*[]}]", text)):
        cause = "a comma before a closing bracket, which JSON does not allow"
    else:
        return f"{error}{near}"
    return f"line {place[1]}{near}, has {cause}"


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
