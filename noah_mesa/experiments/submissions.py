"""Finds a class's strategies in a folder, and tries to load each where it can do no harm."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from agents.checks import InputError
from agents.strategies import BUILT_IN
from noah_mesa.experiments.entries import Entry, entry_for
from noah_mesa.experiments.fingerprint import of_sources
from noah_mesa.experiments.job import Result, described
from noah_mesa.experiments.pool import Pool, cores
from noah_mesa.experiments.request import Options
from noah_mesa.experiments.variants import Settings, settings_for
from noah_mesa.files.text import read_bytes, user_path
from noah_mesa.strategy_loader import load_strategy, strategy_file

Player = tuple[Entry, Settings]

_NOT_WORK = re.compile(r"\..*|__.*|venv|site-packages")


def entrants(strategies: Any) -> list[Any]:
    """Folders give way to their files, each named by its path."""
    is_one = isinstance(strategies, str) or not isinstance(strategies, Iterable)
    found: list[Any] = []
    for given in [strategies] if is_one else strategies:
        if not isinstance(given, str | PathLike) or str(given).lower() in BUILT_IN:
            found.append(given)
        elif str(given) and user_path(given).is_dir():
            found += [path.as_posix() for path in _submissions_in(user_path(given))]
        elif (file := strategy_file(str(given), Path())) and file.is_file():
            found.append(user_path(given).as_posix())
        else:
            load_strategy(given)  # it says what is wrong with the name
    if not found:
        raise InputError("strategies", "name at least one")
    return found


def _submissions_in(folder: Path) -> list[Path]:
    """The strategy files that lie in it, and that of each folder in it.

    A folder with none stands for itself, so that its student still gets a row.
    """
    inside = [path for path in sorted(folder.iterdir()) if not _NOT_WORK.fullmatch(path.name)]
    loose = [path for path in inside if path.suffix.lower() == ".py" and path.is_file()]
    found = _not_imported(loose)
    for student in filter(Path.is_dir, inside):
        files = [
            path
            for path in sorted(student.rglob("*.[pP][yY]"))
            if not any(map(_NOT_WORK.fullmatch, path.relative_to(student).parts))
        ]
        named = [path for path in files if path.name.lower() == "mine.py"]
        mains = _not_imported(files)
        with_class = [path for path in mains if re.search(rb"(?m)^class ", _text(path))]
        found += named or with_class or mains[:1] or [student]
    if all(map(Path.is_dir, found)):
        raise InputError(str(folder), "holds no Python file")
    return found


def examined(names: Sequence[str], given: Mapping[str, Any], options: Options) -> list[Player]:
    """A file may hang or crash as it loads, so each is loaded in a process of its own."""
    if not names:
        return []
    size = min(options.workers or cores(), len(names))
    with closing(Pool(size, options.timeout, isolated=True)) as pool:
        futures = [pool.call(_examine, name, given) for name in names]
        answers = [pool.result(future) for future in futures]
    return [
        _unplayable(name, f"strategy {name} could not be loaded: {answer.error}")
        if isinstance(answer, Result)
        else answer
        for name, answer in zip(names, answers, strict=True)
    ]


def _examine(name: str, given: Mapping[str, Any]) -> Player:
    if Path(name).is_dir():
        return _unplayable(name, f"{name} holds no Python file")
    try:
        strategy = load_strategy(name)
        return entry_for(strategy), settings_for(strategy, given)
    except BaseException as error:
        return _unplayable(name, described(error))


def _unplayable(name: str, problem: str) -> Player:
    source = _text(strategy_file(name, Path()) or Path(name))
    return Entry(name, of_sources([source, problem.encode()]), problem=problem), Settings({}, {})


def _not_imported(files: list[Path]) -> list[Path]:
    imports = re.compile(rb"(?m)^\s*(?:from|import) +(\w+)")
    imported = {
        file.parent / module.decode()
        for file in files
        for module in imports.findall(_text(file))
        if module.decode() != file.stem and module.decode() not in sys.stdlib_module_names
    }
    return [file for file in files if imported.isdisjoint([file.with_suffix(""), *file.parents])]


def _text(path: Path) -> bytes:
    with suppress(InputError):  # loading it will say what is wrong
        return read_bytes(path)
    return b""
