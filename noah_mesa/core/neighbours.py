"""Lets a user's file import the modules beside it, and keeps those apart from any others."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from noah_mesa.core.ownership import is_installed, is_users

#: How the name of the module of a user's file begins.
FILE_MODULE = "noah_file_"

_LOCK = threading.RLock()  # the dashboard's tabs share sys.modules
_PATIENCE_SECONDS = 2  # code that is stuck must not stop the others


class _Finder:
    """The folder's module wins over the user's others of its name, and never over a library."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(self, name: str, within: object, _: object = None) -> ModuleSpec | None:
        own = None if within else PathFinder.find_spec(name, [str(self._folder)])
        usual = own and own.origin and PathFinder.find_spec(name)
        return own if usual and usual.origin and not is_installed(Path(usual.origin)) else None


@contextmanager
def on_path(folder: Path) -> Iterator[None]:
    sys.path.append(str(folder))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder := _Finder(folder))
    # Python would miss an edit that is made within a second of the last and keeps the length.
    caching, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    invalidate_caches()  # a module may have been saved since the last run
    try:
        yield
    finally:
        sys.dont_write_bytecode = caching
        sys.meta_path.remove(finder)
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(str(folder)))


@contextmanager
def importing_from(folder: Path, neighbours: dict[str, ModuleType]) -> Iterator[None]:
    """`neighbours` has the folder's modules that were imported before, and gets the new ones.

    They leave `sys.modules` afterwards, since another folder may have modules of their names.
    """
    is_mine = _LOCK.acquire(timeout=_PATIENCE_SECONDS)
    lent = {name: one for name, one in neighbours.items() if sys.modules.get(name) is not one}
    hidden = {n: sys.modules.pop(n) for n in {*_namesakes(folder), *lent} if n in sys.modules}
    before = set(sys.modules)
    sys.modules.update(lent)
    try:
        with on_path(folder):
            yield
    finally:
        new = sys.modules.keys() - before
        roots = {name.partition(".")[0] for name in new}
        beside = {
            name
            for name in roots
            if name.startswith(FILE_MODULE) or (name in new and _is_in(folder, name))
        }
        for name in sorted(name for name in new if name.partition(".")[0] in beside):
            neighbours[name] = sys.modules.pop(name)
        sys.modules.update(hidden)
        if is_mine:
            _LOCK.release()


def sources_of(neighbours: Mapping[str, ModuleType], folder: Path) -> list[tuple[str, bytes]]:
    found = []
    for name, module in neighbours.items():
        file = Path(getattr(module, "__file__", None) or "")
        if file.suffix == ".py" and file.is_relative_to(folder):
            is_by_folder = _places(neighbours.get(name.partition(".")[0])) == [folder]
            root = folder.parent if is_by_folder and not name.startswith(FILE_MODULE) else folder
            found.append((file.relative_to(root).as_posix(), file.read_bytes()))
    return found


def _namesakes(folder: Path) -> list[str]:
    """A user's modules from elsewhere, for which this folder has its own, as it may for agents."""
    # The folder is not listed, since a run would then depend on all its files.
    tops = (name for name in list(sys.modules) if "." not in name and name != "__main__")
    ends = ".py", f"{os.sep}__init__.py"
    own = (n for n in tops if any(os.access(f"{folder}{os.sep}{n}{end}", os.F_OK) for end in ends))
    names = {name for name in own if is_users(name) and not _is_in(folder, name)}
    return [name for name in list(sys.modules) if name.partition(".")[0] in names] if names else []


def _is_in(folder: Path, name: str) -> bool:
    """Whether this imported name is a module or a package directly in `folder`, or is that."""
    own = folder / name, folder / f"{name}.py", *[folder] * (name == folder.name)
    return any(place in own for place in _places(sys.modules.get(name)))


def _places(module: ModuleType | None) -> list[Path]:
    if (spec := getattr(module, "__spec__", None)) is None:
        return []
    return list(dict.fromkeys(map(Path, spec.submodule_search_locations or [spec.origin or ""])))
