"""Observes which files a run reads, so that its result is reused only while they are unchanged."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from glob import glob
from hashlib import file_digest, sha256
from math import inf
from pathlib import Path
from typing import Any

from noah_mesa.core.ownership import AGENTS, ANALYSIS, PACKAGE, is_installed
from noah_mesa.seats.limits import FOLDER_PREFIX

#: The hash of each file, or None if it was missing. "data/*.csv" stands for the list of those,
#: and "data/**/*.csv" takes in the folders below.
Reads = dict[str, str | None]

_OURS = [PACKAGE, AGENTS, ANALYSIS]
_PYTHONS = [Path(one) for one in sys.path if Path(one).match("python*.zip")]
_SYSTEM = [Path(folder) for folder in ("/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")]
#: The audit events, each with how it uses its path. That of "open" says so itself.
_EVENTS = {"open": 0, "os.listdir": 0, "os.scandir": 0}
_EVENTS |= {"os.rename": os.O_WRONLY, "sqlite3.connect": os.O_RDWR}
_PROGRAMS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn"}
_SEARCHES = {"os.walk", "pathlib.Path.rglob", "pathlib.Path.glob", "glob.glob"}
#: They open files in compiled code, which raises no event. But they first expand a ~ in the path.
_READERS = {"pandas", "pyarrow", "polars", "xarray", "geopandas"}
_CACHES = "*.nb[ic]", ".matplotlib/*", ".c*/matplotlib/*", ".solara/*"
_TICK_SECONDS = 0.02  # by which a file's time may lag the clock
_ANEW = os.O_TRUNC | os.O_EXCL
_SETTLED_SECONDS = 3  # a file's times may not show a second edit that comes sooner


def changed(reads: Reads) -> list[str]:
    """Those that are not as they were."""
    return [name for name, then in reads.items() if digest(Path(name)) != then]


def digest(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        if path.name.startswith("*"):
            return sha256(repr(_matches(path)).encode()).hexdigest()
        if path.is_file():  # a pipe can be read only once
            log = Path(f"{path}-wal")  # SQLite may keep its latest changes there
            return _hash(path) + (_hash(log) if log.is_file() and log.stat().st_size else "")
    return None


def _hash(path: Path) -> str:
    now = path.stat()
    is_settled = time.time() - max(now.st_mtime, now.st_ctime) > _SETTLED_SECONDS
    state = Path.cwd(), now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns
    return (_hashed if is_settled else _hashed.__wrapped__)(path, state)


@lru_cache(10_000)
def _hashed(path: Path, state: object) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _matches(pattern: Path) -> list[str]:
    folder = pattern.parents[pattern.parent.name == "**"]
    below = str(pattern.relative_to(folder))
    found = glob(below, root_dir=folder, recursive=True)  # noqa: PTH207, for it skips hidden ones
    return sorted(one for one in found if not ("__pycache__" in one or one.endswith("-journal")))


def _times(path: Path) -> dict[Path, int]:
    """Of this file, or of those in this folder."""
    files = path.rglob("*") if path.is_dir() else [path]
    with suppress(OSError):
        return {file: file.stat().st_mtime_ns for file in files if file.is_file()}
    return {}


class Watch:
    """Of one run. It hears of each file from Python's audit events, which C code may not raise."""

    current: "Watch | None" = None

    def __init__(self, copies: Mapping[Path, Path]) -> None:
        """`copies` leads from each folder that stands in for one of the user's to that one."""
        self._copies, self._start = copies, Path.cwd()
        self._read: dict[Path, str | None] = {}
        self._listed: set[Path] = set()
        self._written: set[Path] = set()
        self._handed_over: dict[Path, list[int]] = {}  # to code that may write them unheard
        self.searches_below = False
        self.first_program = inf  # when it started one, whose writing is not heard either

    @contextmanager
    def watching(self) -> Iterator[None]:
        _listen()
        before, Watch.current = set(sys.modules), self
        try:
            yield
        finally:
            Watch.current = None
            self._forget_modules(sys.modules.keys() - before)

    def reads(self) -> dict[Path, str | None]:
        """What the run has changed or deleted by itself is its output, and is left out."""
        unheard = {
            file
            for path, then in self._handed_over.items()
            if sorted((times := _times(path)).values()) != then
            for file in times
        }
        self._written |= unheard
        found = {
            path: then
            for path, then in self._read.items()
            if (now := digest(path)) == then or (now and self._start / path not in self._written)
            if self._start / path not in unheard
            if not (now and path.stat().st_mtime > self.first_program - _TICK_SECONDS)
        }
        found |= {name: digest(name) for one in self._listed for name in self._lists(one, found)}
        return {self._original(path): then for path, then in found.items()}

    def hand_over(self, path: Path) -> None:
        if (whole := path.absolute()) not in self._handed_over and path.parts:
            self._handed_over[whole] = sorted((times := _times(path)).values())
            for file in times:
                self.hear("open", file, os.O_RDONLY)

    def hear(self, event: str, given: Any, flags: int) -> None:
        if isinstance(given, int) or given == ":memory:":  # a file that is open already, or none
            return
        name = os.fsdecode(given or ".")
        path = Path(name.removeprefix("file:").partition("?")[0] if "sqlite" in event else name)
        whole = path.absolute()
        path = path if Path.cwd() == self._start else whole
        if _is_a_librarys(whole):
            return
        if event == "open" and name in sys.path and not whole.is_file():
            return  # Python tries a missing folder of its path as a zip file, once in each worker
        if "__pycache__" in path.parts:
            if path.suffix == ".pyc":  # Python then reads the source, which may be a moment newer
                raise FileNotFoundError(name)
        elif event in ("os.listdir", "os.scandir"):
            self._listed.add(path)
        else:
            if not (flags & (_ANEW | os.O_WRONLY) or whole in self._written or path in self._read):
                self._read[path] = None  # first, since hashing it opens it again
                self._read[path] = digest(path)
            if flags & (os.O_WRONLY | os.O_RDWR):
                self._written.add(whole)

    def _lists(self, folder: Path, read: Mapping[Path, object]) -> Iterator[Path]:
        """One for each kind of file that it read there, and for any kind if it read them all."""
        names = {path.name for path in read if path.parent == folder}
        kinds = {Path(name).suffix for name in names}
        if not names or names >= set(_matches(folder / "*")):
            kinds.add("")
        whole = self._start / folder
        for kind in kinds:
            outputs = [one for one in self._written if one.name.endswith(kind)]
            if self.searches_below and not any(whole in one.parents for one in outputs):
                yield folder / "**" / f"*{kind}"
            elif not any(one.parent == whole for one in outputs):
                yield folder / f"*{kind}"

    def _original(self, path: Path) -> Path:
        for copy, folder in self._copies.items():
            if path.is_relative_to(copy):
                return folder / path.relative_to(copy)
        return path

    def _forget_modules(self, new: set[str]) -> None:
        """The user's. The next run must import them again, or it would not be seen to read them."""
        files = {name: str(getattr(sys.modules[name], "__file__", None) or "") for name in new}
        packages = {n.partition(".")[0] for n, file in files.items() if Path(file) in self._read}
        compiled = (name for name, file in files.items() if file.endswith((".so", ".pyd")))
        packages -= {name.partition(".")[0] for name in compiled}  # they cannot be imported twice
        for name in new:
            if name.partition(".")[0] in packages & new:
                del sys.modules[name]


def _is_a_librarys(path: Path) -> bool:
    return (
        any(map(path.match, _CACHES))
        or is_installed(path)
        or FOLDER_PREFIX in str(path)
        or any(map(path.is_relative_to, _OURS + _PYTHONS + _SYSTEM))
    )


@cache
def _listen() -> None:
    """Once, since a hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if not (watch := Watch.current):
            return
        if event in _PROGRAMS:
            watch.first_program = min(watch.first_program, time.time())
        elif event in _SEARCHES:
            watch.searches_below |= not event.endswith(".glob") or "**" in str(arguments)
        # An import lists each folder on the path, whatever else lies in it.
        elif event in _EVENTS and not (event == "os.listdir" and "importlib" in _caller()):
            flags = arguments[2] if event == "open" else _EVENTS[event]
            watch.hear(event, arguments[1 if event == "os.rename" else 0], flags)

    def expanduser(path: Any, expand: Any = os.path.expanduser) -> Any:
        path = expand(path)
        if Watch.current and isinstance(path, str) and _caller().partition(".")[0] in _READERS:
            with suppress(OSError, ValueError):  # it may be no path, but the text to be parsed
                Watch.current.hand_over(Path(path))
        return path

    sys.addaudithook(hook)
    os.path.expanduser = expanduser


def _caller() -> str:
    """The module from which a hook was called."""
    return str(sys._getframe(2).f_globals.get("__name__"))
