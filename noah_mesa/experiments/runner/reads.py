"""Observes which files a run reads, so that its result is reused only while they are unchanged."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from noah_mesa.core.ownership import OUR_PACKAGES, ROOT, is_installed

#: The hash of each file, or None if it was missing. "data/*.csv" stands for the list of those.
Reads = dict[str, str | None]

_OURS = [ROOT / package for package in OUR_PACKAGES]
_PYTHONS = [Path(one) for one in sys.path if Path(one).match("python*.zip")]
_SYSTEM = [Path(folder) for folder in ("/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")]
#: The audit events, each with how it uses its path. That of "open" says so itself.
_EVENTS = {"open": 0, "os.listdir": 0, "os.scandir": 0}
_EVENTS |= {"os.rename": os.O_WRONLY, "sqlite3.connect": os.O_RDWR}
_ANEW = os.O_TRUNC | os.O_EXCL
_SETTLED_SECONDS = 3  # a file's times may not show a second edit that comes sooner


def changed(reads: Reads) -> list[str]:
    """Those that are not as they were."""
    return [name for name, then in reads.items() if digest(Path(name)) != then]


def digest(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        if path.name.startswith("*"):
            names = sorted(filter(_is_listed, (one.name for one in path.parent.iterdir())))
            return sha256(
                repr([n for n in names if n.endswith(path.name[1:])]).encode()
            ).hexdigest()
        if path.is_file():  # a pipe can be read only once
            status = path.stat()
            is_settled = time.time() - max(status.st_mtime, status.st_ctime) > _SETTLED_SECONDS
            state = (
                Path.cwd(),
                status.st_ino,
                status.st_size,
                status.st_mtime_ns,
                status.st_ctime_ns,
            )
            return (_hashed if is_settled else _hashed.__wrapped__)(path, state)
    return None


@lru_cache(10_000)
def _hashed(path: Path, state: object) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _is_listed(name: str) -> bool:
    return not (name.startswith((".", "__pycache__")) or name.endswith("-journal"))


class Watch:
    """Of one run. It hears of each file from Python's audit events, which C code may not raise."""

    current: "Watch | None" = None

    def __init__(self, copies: Mapping[Path, Path]) -> None:
        """`copies` leads from each folder that stands in for one of the user's to that one."""
        self._copies, self._start = copies, Path.cwd()
        self._read: dict[Path, str | None] = {}
        self._listed: set[Path] = set()
        self._written: set[Path] = set()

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
        found = {
            path: then
            for path, then in self._read.items()
            if (now := digest(path)) == then or (now and self._start / path not in self._written)
        }
        written_in = {path.parent for path in self._written}
        for folder in (one for one in self._listed if self._start / one not in written_in):
            kinds = {path.suffix for path in found if path.parent == folder} or {""}
            found |= {(name := folder / f"*{kind}"): digest(name) for kind in kinds}
        return {self._original(path): then for path, then in found.items()}

    def hear(self, event: str, given: Any, flags: int) -> None:
        if isinstance(given, int) or given == ":memory:":  # a file that is open already, or none
            return
        name = os.fsdecode(given or ".")
        path = Path(name.removeprefix("file:").partition("?")[0] if "sqlite" in event else name)
        whole = path.absolute()
        path = path if Path.cwd() == self._start else whole
        if _is_a_librarys(whole):
            return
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
    is_settings = not {"matplotlib", ".matplotlib", "numba"}.isdisjoint(path.parts)
    return (
        is_settings
        or is_installed(path)
        or any(map(path.is_relative_to, _OURS + _PYTHONS + _SYSTEM))
    )


@cache
def _listen() -> None:
    """Once, since a hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or not (watch := Watch.current):
            return
        if event == "os.listdir" and "importlib" in sys._getframe(1).f_code.co_filename:
            return  # an import lists each folder on the path, whatever else lies in it
        flags = arguments[2] if event == "open" else _EVENTS[event]
        watch.hear(event, arguments[1 if event == "os.rename" else 0], flags)

    sys.addaudithook(hook)
