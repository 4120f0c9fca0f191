"""Files that are made from results. Each replaces an older one only when it is complete."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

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


def beside(source: object, ending: str) -> Path | None:
    """results.db and ".csv" give results.csv. A table has no name to start from."""
    if not isinstance(source, str | os.PathLike):
        return None
    return Path(source).parent / (Path(source).stem + ending)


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
