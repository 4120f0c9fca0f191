"""Opens a results file, having made sure that it is one. docs/results.md describes the format."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from noah_mesa.core.errors import InputError

FORMAT = 3
SQLITE = b"SQLite format 3\0"

_APPLICATION = b"Noah"
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {int.from_bytes(_APPLICATION)};
PRAGMA user_version = 1;
CREATE TABLE runs (
    run TEXT PRIMARY KEY, parameters TEXT NOT NULL, outcomes TEXT NOT NULL,
    reported TEXT NOT NULL, error TEXT, timeout REAL, versions TEXT NOT NULL,
    series_every INTEGER, series TEXT
);
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
COMMIT;
"""
# Only a writer does this. The runs of format 1 stay as they are, and `Store` reads both kinds.
_TO_FORMAT_2 = """
BEGIN;
CREATE TABLE run_tables (run TEXT, name TEXT, data TEXT NOT NULL, PRIMARY KEY (run, name));
PRAGMA user_version = 2;
COMMIT;
"""
_WAIT_AT_FIRST_SECONDS, _WAIT_LATER_SECONDS = 2, 60
_DAMAGED = "is damaged ({}), and was left as it is. Restore a copy, or name another file"


def connect(path: Path | None, create: bool) -> sqlite3.Connection:
    """Without a path, the results stay in memory."""
    if path is not None:
        require_results(path, may_be_new=create)
    # Even a reader needs "rw": it may have to undo the half-written run of a killed writer.
    mode = "rwc" if create else "rw"
    address = f"{address_of(path.absolute())}?mode={mode}" if path else ":memory:"
    with explained(path):
        db = sqlite3.connect(address, timeout=_WAIT_AT_FIRST_SECONDS, uri=True)
        try:
            _prepare(db, create)
        except BaseException:
            db.close()
            raise
    return db


def address_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so that of \\\\server\\share stays a part of the path."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def require_results(path: Path, may_be_new: bool) -> None:
    """Judge by the header alone, since SQLite may write to a file that it opens."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        if may_be_new and isinstance(error, FileNotFoundError):
            return
        raise InputError(str(path), f"cannot be read: {error.strerror}") from None
    if not header:
        if not may_be_new:
            raise InputError(str(path), "is empty")
    elif not header.startswith(SQLITE) or header[68:72] != _APPLICATION:
        raise InputError(str(path), "is not a results file of noah-mesa, and was left as it is")
    elif (found := int.from_bytes(header[60:64])) > FORMAT:
        problem = f"is of format {found}, not {FORMAT}. A newer noah-mesa wrote it; upgrade"
        raise InputError(str(path), f"{problem} to read it")


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns SQLite's errors into ones that say what to do."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            problem = "is in use by another program; close that, or name another file"
        elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            problem = (
                f"cannot be written ({error}). Finished runs are safe: "
                "make room on the disk, and the same command does the rest"
            )
        elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            problem = f"cannot be written: {error}"
        else:
            problem = _DAMAGED.format(error)
        raise InputError(str(path), problem) from None


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection, has_changes: bool) -> None:
    """For a new run. An older release would replay one with changes as if it had none."""
    if format_of(db) == 1:
        db.executescript(_TO_FORMAT_2)
    if has_changes and format_of(db) == 2:
        db.execute("PRAGMA user_version = 3")


def damaged(path: Path | None, why: str) -> InputError:
    return InputError(str(path), _DAMAGED.format(why))


def _prepare(db: sqlite3.Connection, create: bool) -> None:
    db.execute("PRAGMA trusted_schema = OFF")
    kinds = dict(db.execute("SELECT name, type FROM sqlite_master").fetchall())
    if create and not kinds:
        db.executescript(_SCHEMA)
    elif not kinds.get("runs") == kinds.get("notes") == "table":
        raise sqlite3.DatabaseError("a table is missing")
    elif db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("SQLite's own check fails")
    if create:  # learn now, and not after the first game, if another program is writing
        db.executescript("BEGIN IMMEDIATE; ROLLBACK;")
    db.execute(f"PRAGMA busy_timeout = {1000 * _WAIT_LATER_SECONDS}")
    db.row_factory = sqlite3.Row
