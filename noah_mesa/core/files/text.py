"""A user's file as bytes or as text, within the size limit."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noah_mesa.core.errors import InputError

MAX_FILE_BYTES = 1_000_000

# Unicode, and what Excel and Notepad write on a Western, Russian, Chinese or Japanese Windows.
# With Windows-1250 among them, many French tables would be taken for Czech.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1251", "gb18030", "cp932"]


def user_path(given: str | os.PathLike[str]) -> Path:
    # Path.expanduser raises on a name such as Excel's ~$species.xlsx.
    return Path(os.path.expanduser(given))  # noqa: PTH111


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except IsADirectoryError:
        raise InputError(str(path), "is a folder; name a file in it") from None
    except (OSError, ValueError) as error:
        raise InputError(
            str(path), f"cannot be read: {getattr(error, 'strerror', error)}"
        ) from None
    if len(data) > most:
        raise InputError(str(path), f"is over the limit of {most / 1e6:g} MB for a file")
    return data


def decoded(data: bytes, sample: int = MAX_FILE_BYTES) -> str | None:
    """None if it is no text. Its first `sample` bytes decide the encoding."""
    import chardet  # not needed for `noah --help`

    found = chardet.detect(data, max_bytes=sample, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "").lstrip("\ufeff")
    except (LookupError, UnicodeError):
        return None


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    if (text := decoded(read_bytes(path, most))) is None:
        raise InputError(str(path), "is not a text file; save it as UTF-8")
    if not text.strip():
        raise InputError(str(path), "is empty")
    return text


@contextmanager
def as_file(name: str, data: bytes, most: int, suffix: str) -> Iterator[Path]:
    """An upload, under a name of our own. The user's name for it is only for messages."""
    if len(data) > most:
        raise InputError(name, f"is over the limit of {most / 1e6:g} MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            field, problem = (text.replace(str(path), name) for text in error.args)
            raise InputError(field, problem) from None
