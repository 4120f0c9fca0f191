"""Files that are made from results. Each replaces an older one only when it is complete."""

import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.text import user_path


def checked_output(field: str, given: object, *suffixes: str) -> Path:
    """Refuse it now, before any game is spent on it."""
    if not isinstance(given, str | os.PathLike) or Path(given).suffix.lower() not in suffixes:
        problem = f"must name a {' or '.join(suffixes)} file, not {shown(given and str(given))}"
        raise InputError(field, problem)
    path = user_path(given)
    try:
        if path.exists():
            with path.open("rb") as file:
                if file.read(6) == b"SQLite":
                    raise InputError(field, f"{path} is a database; name another file")
        existing = next(folder for folder in path.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError(field, f"cannot write to {path}: {error.strerror}") from None
    return path


def beside(source: object, ending: str, ours: bytes) -> Path | None:
    """results.db and ".csv" give results.csv. A table has no name to start from.

    The user has not named that file. So it may replace only one of ours, which the pattern finds.
    """
    if not isinstance(source, str | os.PathLike):
        return None
    path = user_path(source).parent / (Path(source).stem + ending)
    with suppress(OSError):  # there is none, or `checked_output` will say what is wrong
        if (older := path.read_bytes()) and not re.search(ours, older):
            raise InputError("out", f"{path} exists, and is left as it is; name the file to write")
    return path


def require_apart(outputs: Mapping[str, Any], inputs: Iterable[Any]) -> None:
    """No output, given by its flag, may be one of the command's inputs or another output."""
    taken = {_identity(path): "an input of this command" for path in inputs if path}
    for flag, path in outputs.items():
        if path and (use := taken.setdefault(_identity(path), flag)) != flag:
            raise InputError(flag, f"{path} is also {use}; name another file")


def _identity(given: Any) -> object:
    """The same for every spelling of a path, and for a link to it."""
    try:
        status = user_path(given).stat()
    except (OSError, ValueError):
        return os.path.normcase(user_path(given).resolve())
    return status.st_dev, status.st_ino


def cache_folder() -> Path:
    """Only its user can read it."""
    from platformdirs import user_cache_path

    folder = user_path(os.environ.get("NOAH_CACHE") or user_cache_path("noah-mesa", False))
    with suppress(OSError):  # whoever writes to it will say so
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder.absolute()


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Into a temporary folder, by names that have been checked."""
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
