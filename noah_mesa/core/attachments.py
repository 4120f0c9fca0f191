"""A parameter whose value may be a user's data file, which is then saved with the results.

The value that is read from such a file has a `name`. As `str` it is its label, which is that name
with a hash, such as city.map@1f0c22ab9be0. As `bytes` it is the file.
"""

import os
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any, SupportsBytes

from noah_mesa.core.errors import InputError, pointing_at, shown, unknown
from noah_mesa.core.files.text import read_text, user_path
from noah_mesa.core.parameters import Parameter

_LABEL = re.compile(r"(.+)@[0-9a-f]{12}")
_MOST_KEPT = 100_000_000  # bytes

# A row of results or a link has only a label. These are the files, compressed, that this process
# has read from anywhere, newest last. Each has the label that it claims, which may be false.
_kept: dict[tuple[str, bytes], None] = {}
_lock = Lock()


@dataclass(frozen=True)
class FileParameter(Parameter):
    built_in: tuple[str, ...] = ()  # the values that are only a name
    suffix: str = ""
    most_bytes: int = 0
    #: The class of a file's value, and the function of (text, name) that makes one. Both are
    #: given by name, as they are slow to import.
    made: str = ""
    parser: str = ""

    def read(self, given: Any) -> Any:
        return self.load(given, None)

    def load(self, given: Any, folder: Path | None = Path()) -> Any:
        """`folder` is where a relative path starts from. Without one, no file is opened."""
        if not isinstance(given, str | os.PathLike):
            if not isinstance(given, resolve_name(self.made)):
                raise InputError(self.name, f"must be {self.doc}, not {shown(given)}")
            return given
        name = str(given).strip()
        if isinstance(given, str) and name.lower() in self.built_in:
            return name.lower()
        if _LABEL.fullmatch(name):
            return self._recalled(name)
        is_file = folder is not None and os.path.isfile(folder / user_path(name))  # noqa: PTH113
        if not (is_file or re.search(r"[./\\]", name)):
            problem = unknown(f"a {self.suffix} file or a built-in name", name, self.built_in)
            raise InputError(self.name, problem)
        if folder is None:
            raise InputError(self.name, f"{shown(name)} is a file. Upload that first, by itself")
        return self.read_file(folder / user_path(name))

    def read_file(self, given: Any, name: str = "") -> Any:
        if not isinstance(given, str | os.PathLike):
            raise InputError("path", f"must name a {self.suffix} file, not {shown(given)}")
        path = user_path(given)
        text = read_text(path, self.most_bytes)
        with pointing_at({"": str(path)}):
            return resolve_name(self.parser)(text, self.file_name(name or path.name))

    def file_name(self, name: str) -> str:
        """One that is safe in any folder, and that no other file of a run folder has."""
        stem = re.sub(r"[^\w .-]", "_", name.removesuffix(self.suffix)).strip(". -")[:80]
        return (stem or self.name) + self.suffix

    def _recalled(self, label: str) -> Any:
        name = label.rpartition("@")[0]
        with _lock:
            claims = [data for claimed, data in _kept if claimed == label]
        if not claims:
            advice = "Give that file again, or open the results file that holds it"
            raise InputError(self.name, f"{shown(name)} is not at hand. {advice}")
        for data in claims:
            with suppress(ValueError, zlib.error):
                text = zlib.decompressobj().decompress(data, self.most_bytes).decode()
                if str(value := resolve_name(self.parser)(text, name)) == label:
                    return value
        raise InputError(self.name, f"the stored copy of {shown(name)} is damaged; give that file")


def attached(parameters: Mapping[str, Parameter], values: Mapping[str, Any]) -> dict[str, Any]:
    """Of checked values, those that came from a file."""
    return {
        name: value
        for name, value in values.items()
        if isinstance(parameters.get(name), FileParameter) and not isinstance(value, str)
    }


def file_names(parameters: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, str]:
    """For those that came from a file: what that is called in a run folder."""
    return {n: parameters[n].file_name(one.name) for n, one in attached(parameters, values).items()}


def label_of(value: Any) -> str:
    """Text that stands for it in this process, as in a link."""
    kept(value)
    return str(value)


def kept(value: Any) -> bytes:
    """Its file, compressed. From now on its label stands for it."""
    return keep(str(value), _compressed(value))


def keep(label: str, compressed: bytes) -> bytes:
    with _lock:
        _kept.pop((label, compressed), None)
        _kept[label, compressed] = None
        size = sum(len(data) for _, data in _kept)
        while size > _MOST_KEPT:
            del _kept[oldest := next(iter(_kept))]
            size -= len(oldest[1])
    return compressed


@lru_cache(4)
def _compressed(value: SupportsBytes) -> bytes:
    return zlib.compress(bytes(value), 1)
