"""The user's cache: results files that nobody has named. The longest unused go when it is full."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from noah_mesa.core.errors import InputError, say
from noah_mesa.core.files.output import cache_folder
from noah_mesa.experiments.store.store import Store, alone_with

MOST_BYTES = 500_000_000
_TRIES = 8


def file_for(*key: object) -> Path:
    with suppress(OSError):  # whoever writes there will say so
        (cache_folder() / "runs").mkdir(0o700, exist_ok=True)
    return cache_folder() / "runs" / f"{sha256(repr(key).encode()).hexdigest()[:24]}.db"


def opened(*key: object) -> Store:
    """If its file is in use or damaged, the next one serves. An experiment never fails for this."""
    for number in range(_TRIES):
        try:
            make_room(but=(file := file_for(*key, number)))
            return Store(file, writing=True, is_cache=True)
        except InputError as error:
            problem = error
    say(f"finished runs are not kept, as {problem.field} {problem.problem}. Give out='runs.db'")
    return Store(None, writing=True)


def make_room(but: Path | None = None) -> None:
    """`but` is about to be used."""
    with suppress(OSError):  # it cannot be written, or another process is doing the same
        if but and but.exists():
            but.touch()
        size = 0
        for file in sorted(
            cache_folder().glob("runs/*.db"), key=lambda file: -file.stat().st_mtime
        ):
            size += (own := file.stat().st_size)
            if size > MOST_BYTES and file != but:
                with suppress(InputError), alone_with(file):  # one that is in use stays
                    file.unlink()
                    size -= own
