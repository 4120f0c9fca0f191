"""Finds a class's strategies in a folder, and tries to load each where it can do no harm."""

import re
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from noah_mesa.core.code import CodeParameter, code_file
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.text import read_bytes, user_path
from noah_mesa.core.fingerprint import of_sources
from noah_mesa.core.snapshot import Snapshot, snapshot_of
from noah_mesa.core.spec import spec_named
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.imports import built_ins_imported
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.worker import Result, described
from noah_mesa.experiments.runs import Player, player_of

_NOT_WORK = re.compile(r"\..*|__.*|venv|site-packages")


def entrants(strategies: Any, parameter: CodeParameter) -> list[Any]:
    """Folders give way to their files, each named by its path."""
    is_one = isinstance(strategies, str) or not isinstance(strategies, Iterable)
    found: list[Any] = []
    for given in [strategies] if is_one else strategies:
        if not isinstance(given, str | PathLike) or str(given).lower() in parameter.built_in:
            found.append(given)
        elif str(given) and user_path(given).is_dir():
            found += [path.as_posix() for path in _submissions_in(user_path(given))]
        elif (file := code_file(str(given))) and file.is_file():
            found.append(user_path(given).as_posix())
        else:
            parameter.load(given)  # it says what is wrong with the name
            found.append(given)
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


def players_of(named: list[Any], experiment: Experiment) -> list[Player]:
    """A file may hang or crash as it loads, so each is loaded in a process of its own."""
    spec, options, strategy = experiment.spec, experiment.options, experiment.setup.strategy
    files = [one for one in named if isinstance(one, str) and one.lower() not in strategy.built_in]
    settings, at_hand = experiment.setup.settings, [one for one in named if one not in files]
    players = [experiment.maker.player(strategy.load(one), settings) for one in at_hand]
    if files:
        size = min(options.workers or cores(), len(files))
        with closing(Pool(size, options.timeout, isolated=True, preload=spec.preload)) as pool:
            futures = {name: pool.call(_examined, spec.name, name, settings) for name in files}
            for name, future in futures.items():
                if isinstance(answer := pool.result(future), Result):
                    answer = _unplayable(
                        name, f"strategy {name} could not be loaded: {answer.error}"
                    )
                players.append(answer)
    return players


def _examined(spec: str, name: str, settings: dict[str, Any]) -> Player:
    if Path(name).is_dir():
        return _unplayable(name, f"{name} holds no Python file")
    try:
        parameter: Any = spec_named(spec).parameters["strategy"]
        strategy = parameter.load(name)
        player = player_of(snapshot_of("strategy", strategy), strategy, settings)
        return player._replace(imports=built_ins_imported(strategy, parameter))
    except BaseException as error:
        return _unplayable(name, described(error))


def _unplayable(name: str, problem: str) -> Player:
    source = _text(code_file(name) or Path(name))
    return Player(Snapshot(name, of_sources([source, problem.encode()])), {}, {}, problem)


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
