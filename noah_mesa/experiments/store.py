"""The runs of a results file. It holds only data, and nothing in it is ever run."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from agents.checks import InputError
from noah_mesa.experiments import database
from noah_mesa.experiments.job import Result
from noah_mesa.experiments.rows import Row, flat_row


class Stored(NamedTuple):
    run: str
    parameters: dict[str, Any]
    result: Result
    series_every: int | None

    def row(self) -> Row:
        return flat_row(self.run, self.parameters, self.result)


class Store:
    """One experiment at a time may write to a file. Anyone may read it meanwhile."""

    def __init__(self, path: Path | None, writing: bool = False) -> None:
        self.path = path
        with ExitStack() as opened:
            if path is not None and writing:
                database.require_results(path, may_be_new=True)
                opened.enter_context(_alone_with(path))
            self._db = database.connect(path, create=writing)
            opened.callback(self._db.close)
            if writing:
                for _ in self.rows():  # nothing is added to a file that cannot be read back
                    pass
            self.close = opened.pop_all().close

    def add(self, stored: Stored) -> None:
        """Commits at once: whatever happens next, this run is safe."""
        result = stored.result
        values = (
            stored.run,
            *map(json.dumps, (stored.parameters, result.outcomes, result.reported)),
            result.error,
            result.timeout,
            json.dumps(result.versions),
            stored.series_every,
            result.series and json.dumps(result.series),
        )
        with database.explained(self.path), self._db:
            self._db.execute("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def get(self, run: str) -> Stored | None:
        with self._reading():
            found = self._db.execute("SELECT * FROM runs WHERE run = ?", (run,)).fetchone()
            return None if found is None else _stored(found)

    def rows(self, runs: Iterable[str] | None = None, series: bool = False) -> Iterator[Row]:
        """Of these runs, or of all. With `series`, a row also has that, if it was recorded."""
        with self._reading():
            if runs is None:  # fetched first, so that a slow reader holds up no writer
                runs = [run for (run,) in self._db.execute("SELECT run FROM runs ORDER BY run")]
            for stored in filter(None, map(self.get, runs)):
                yield stored.row() | ({"series": stored.result.series} if series else {})

    def note(self, name: str) -> Any:
        with self._reading():
            found = self._db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
            return None if found is None else json.loads(found[0])

    def set_note(self, name: str, value: object) -> None:
        with database.explained(self.path), self._db:
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with database.explained(self.path):
                yield
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise database.damaged(self.path, "a run cannot be read") from None


def _stored(found: Any) -> Stored:
    result = Result(
        outcomes=json.loads(found["outcomes"]),
        reported=json.loads(found["reported"]),
        series=found["series"] and json.loads(found["series"]),
        error=found["error"],
        timeout=found["timeout"],
        versions=json.loads(found["versions"]),
    )
    return Stored(found["run"], json.loads(found["parameters"]), result, found["series_every"])


@contextmanager
def _alone_with(path: Path) -> Iterator[None]:
    """The system frees this lock when its process ends, however it ends."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        problem = "is in use by another experiment; wait for that, or name another file"
        raise InputError(str(path), problem) from None
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
