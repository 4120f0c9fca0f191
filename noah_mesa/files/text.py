"""A user's file as bytes or as text, within the size limit."""

from pathlib import Path

from agents.checks import InputError

MAX_FILE_BYTES = 1_000_000

# Unicode as any program saves it, and what Excel and Notepad write on a Western Windows.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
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
    match = from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=1e9).best()
    if match is None or "\0" in str(match):
        raise InputError(str(path), "is not a text file; save it as UTF-8")
    text = str(match).lstrip("\ufeff")
    if not text.strip():
        raise InputError(str(path), "is empty")
    return text
