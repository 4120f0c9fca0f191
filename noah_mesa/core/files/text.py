"""A user's file as bytes or as text, within the size limit."""

import os
from pathlib import Path

from noah_mesa.core.errors import InputError

MAX_FILE_BYTES = 1_000_000

# Unicode as any program saves it, and what Excel and Notepad write on a Western Windows.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]


def user_path(given: str | os.PathLike[str]) -> Path:
    # Path.expanduser raises on a name such as Excel's ~$species.xlsx.
    return Path(os.path.expanduser(given))  # noqa: PTH111


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except IsADirectoryError:
        raise InputError(str(path), "is a folder; name a file in it") from None
    except (OSError, ValueError) as error:
        raise InputError(
            str(path), f"cannot be read: {getattr(error, 'strerror', error)}"
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(str(path), "is over the limit of 1 MB for a file")
    return data


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes  # not needed for `noah --help`

    # With so few candidates, text that looks odd (as a table of numbers does) is still text.
    matches = from_bytes(
        read_bytes(path), cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False
    )
    # In our order: the library ranks by language, and takes short UTF-8 for something else.
    ranked = sorted(matches, key=lambda match: _ENCODINGS.index(match.encoding))
    texts = [str(match) for match in ranked if "\0" not in str(match)]
    if not texts:
        raise InputError(str(path), "is not a text file; save it as UTF-8")
    text = texts[0].lstrip("\ufeff")
    if not text.strip():
        raise InputError(str(path), "is empty")
    return text
