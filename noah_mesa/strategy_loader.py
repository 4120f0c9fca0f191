"""Finds the strategy that a user names: a built-in one, a Python file, or a callable."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType

from agents.checks import InputError, shown, unknown
from agents.strategies import BUILT_IN
from agents.strategy import Strategy, StrategyError, StrategyMaker
from noah_mesa.files.text import read_bytes, user_path
from noah_mesa.ownership import OUR_PACKAGES

_BUILT_IN_NAMES = {id(strategy): name for name, strategy in BUILT_IN.items()}


@dataclass(frozen=True)
class LoadedStrategy:
    name: str
    make: StrategyMaker
    #: For a user's file: its text, then that of the modules beside it which it imported.
    sources: tuple[tuple[str, bytes], ...] = ()
    file: Path | None = None


def load_strategy(given: object, folder: Path = Path()) -> LoadedStrategy:
    """`folder` is where a relative path starts from."""
    if isinstance(given, LoadedStrategy):
        return given
    if isinstance(given, str | os.PathLike):
        name = str(given)
        if name.lower() in BUILT_IN:
            return LoadedStrategy(name.lower(), BUILT_IN[name.lower()])
        if file := strategy_file(name, folder):
            return _from_file(name, file, split_file_and_class(name)[1])
        if os.path.isfile(folder / f"{name}.py"):  # noqa: PTH113 (it takes any text, however long)
            raise InputError(
                "strategy", f"{shown(name)} is not a strategy. Did you mean {name}.py?"
            )
        raise InputError(
            "strategy", f"{unknown('a strategy', name, BUILT_IN)}, or path/to/file.py[:Class]"
        )
    if callable(given):
        own_name = getattr(given, "__name__", type(given).__name__)
        return LoadedStrategy(_BUILT_IN_NAMES.get(id(given), own_name), given)
    problem = f"must be a name, a file or a subclass of Strategy, not {shown(given)}"
    if isinstance(given, Strategy):
        problem += ". Give the class itself: each person needs its own"
    raise InputError("strategy", problem)


def strategy_file(name: str, folder: Path) -> Path | None:
    file, _ = split_file_and_class(name)
    return folder / user_path(file) if file.lower().endswith(".py") else None


def relative_to(folder: Path, name: str) -> str:
    """The strategy's name, as a scenario file in this folder must spell it."""
    file, member = strategy_file(name, Path()), split_file_and_class(name)[1]
    if file is None:
        return name
    with suppress(ValueError):  # on another drive it stays as it is
        file = Path(os.path.relpath(file, folder))
    return with_class(file.as_posix(), member)


def with_class(file: str, member: str) -> str:
    return f"{file}:{member}" if member else file


def split_file_and_class(name: str) -> tuple[str, str]:
    file, _, member = name.rpartition(":")
    # Not every colon starts a class: see C:\mine.py.
    return (file, member) if file.lower().endswith(".py") else (name, "")


def _from_file(name: str, path: Path, member: str) -> LoadedStrategy:
    """Run the file afresh, so that an edit counts and no state is left from another game."""
    source = read_bytes(path)
    # Not the file's own name, which may be agents.py or random.py.
    module = ModuleType(f"noah_strategy_{sha256(os.fsencode(path.resolve())).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    try:
        with _importing_from(path.resolve().parent) as neighbours:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise StrategyError(
            f"strategy {name} could not be loaded: {type(error).__name__}: {error}"
        ) from error
    make = _named(module, path, member) if member else _only_strategy(module, path)
    return LoadedStrategy(name, make, ((path.name, source), *neighbours), path)


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[tuple[str, bytes]]]:
    """Let a strategy import the modules beside it. Afterwards the list holds their sources."""
    before = set(sys.modules)
    sources: list[tuple[str, bytes]] = []
    sys.path.append(str(folder))  # last, so that nothing in it can shadow a library
    invalidate_caches()  # a module may have been saved since the last game
    try:
        yield sources
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(str(folder)))
        new = sys.modules.keys() - before
        beside = {name for name in new - OUR_PACKAGES if _is_in(folder, name)}
        for name in sorted(name for name in new if name.partition(".")[0] in beside):
            module = sys.modules.pop(name)  # another folder may have a module of this name
            file = Path(getattr(module, "__file__", None) or "")
            if file.suffix == ".py" and file.is_relative_to(folder):
                sources.append((file.relative_to(folder).as_posix(), file.read_bytes()))


def _is_in(folder: Path, name: str) -> bool:
    """Whether this imported name is a module or a package directly in `folder`."""
    spec = getattr(sys.modules[name], "__spec__", None)
    if spec is None or "." in name:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place) in (folder / name, folder / f"{name}.py") for place in places)


def _named(module: ModuleType, path: Path, member: str) -> StrategyMaker:
    make: StrategyMaker | None = getattr(module, member, None)
    if not callable(make):
        known = [strategy.__name__ for strategy in _strategies_in(module)]
        raise InputError(str(path), unknown("a strategy in this file", member, known))
    return make


def _only_strategy(module: ModuleType, path: Path) -> StrategyMaker:
    found = _strategies_in(module)
    if not found:
        raise InputError(str(path), "defines no subclass of noah_mesa.Strategy")
    if len(found) > 1:
        names = ", ".join(strategy.__name__ for strategy in found)
        example = f"{path}:{found[-1].__name__}"
        raise InputError(str(path), f"defines several strategies ({names}); name one, as {example}")
    return found[0]


def _strategies_in(module: ModuleType) -> list[type[Strategy]]:
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    return [c for c in classes if issubclass(c, Strategy) and c.__module__ == module.__name__]
