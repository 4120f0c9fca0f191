"""The runs of a results file. It holds only data, and nothing in it is ever run."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from noah_mesa.core.attachments import keep, kept
from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import DEFAULT
from noah_mesa.experiments.runner.worker import Result, Twin
from noah_mesa.experiments.store import database
from noah_mesa.experiments.store.rows import Row, row_of

_ATTACHED = "file:"  # how the name of a note begins that holds a file
_BESIDE_PARAMETERS = ("played", "recording", "reads", "place")


class Store:
    """One experiment at a time may write to a file. Anyone may read it meanwhile."""

    def __init__(self, path: Path | None, writing: bool = False, is_cache: bool = False) -> None:
        self.path, self.is_cache = path, is_cache
        with ExitStack() as opened:
            if path is not None and writing:
                database.require_results(path, may_be_new=True)
                opened.enter_context(alone_with(path))
            self._is_new = path is not None and not path.exists()
            self._db = database.connect(path, create=writing)
            opened.callback(self._db.close)
            if is_cache:  # it still outlasts this process, and no run waits for the disk
                self._db.execute("PRAGMA synchronous = OFF")
            elif writing:
                for _ in self.rows():  # nothing is added to a file that cannot be read back
                    pass
            self.close = opened.pop_all().close

    def add(self, run: str, parameters: dict[str, Any], result: Result) -> None:
        """Commits at once: whatever happens next, this run is safe. Its earlier tables stay."""
        beside = {name: getattr(result, name) for name in _BESIDE_PARAMETERS}
        values = (
            run,
            json.dumps(parameters | beside | ({"twin": vars(result.twin)} if result.twin else {})),
            *map(json.dumps, (result.outcomes, result.reported)),
            result.error,
            result.timeout,
            json.dumps(result.versions),
            result.series_every,
            result.series and json.dumps(result.series),
        )
        tables = [(run, name, json.dumps(data)) for name, data in result.tables.items() if data]
        with database.explained(self.path), self._db:
            database.upgrade(self._db, CHANGE_LIST.name in parameters.get("values", ()))
            self._db.execute("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
            self._db.executemany("REPLACE INTO run_tables VALUES (?, ?, ?)", tables)

    def get(self, run: str) -> tuple[dict[str, Any], Result] | None:
        """Its parameters and its result. Of its tables, that has only the names."""
        with self._reading():
            found = self._db.execute("SELECT * FROM runs WHERE run = ?", (run,)).fetchone()
            if found is None:
                return None
            parameters, outcomes = _parameters(found["parameters"]), json.loads(found["outcomes"])
            if "played" not in parameters:  # format 1
                parameters["played"] = {"turns": outcomes.pop("turns")} if outcomes else {}
            return parameters, Result(
                outcomes=outcomes,
                played=parameters["played"],
                recording=parameters.get("recording", ""),
                reads=parameters.get("reads"),
                place=parameters.get("place", ""),
                twin=Twin(**parameters.pop("twin")) if "twin" in parameters else None,
                tables=dict.fromkeys(name for (name,) in self._tables("name", "run", run)),
                **{name: found[name] for name in ("error", "timeout", "series_every")},
                **{
                    n: found[n] and json.loads(found[n]) for n in ("reported", "series", "versions")
                },
            )

    def versions(self, run: str) -> dict[str, tuple[dict[str, Any], Result]]:
        """By name: this run, and the same one with other files. Any that failed come last."""
        query = "SELECT run FROM runs WHERE run BETWEEN ? AND ? ORDER BY error NOT NULL"
        with self._reading():
            names = self._db.execute(query, (run, f"{run}-~")).fetchall()
        return {name: stored for (name,) in names if (stored := self.get(name))}

    def rows(self, runs: Iterable[str] | None = None) -> Iterator[Row]:
        """Of these runs, or of all in the order in which they were stored."""
        with self._reading():
            self._read_attached()
            if runs is None:  # fetched first, so that a slow reader holds up no writer
                runs = [run for (run,) in self._db.execute("SELECT run FROM runs ORDER BY rowid")]
            yield from (row_of(run, *stored) for run in runs if (stored := self.get(run)))

    def parameters(self) -> Iterator[dict[str, Any]]:
        """Those of every run."""
        with self._reading():
            yield from (
                _parameters(text) for (text,) in self._db.execute("SELECT parameters FROM runs")
            )

    def has_series(self) -> bool:
        with self._reading():
            return bool(self._db.execute("SELECT 1 FROM runs WHERE series NOT NULL").fetchone())

    def table(self, name: str) -> dict[str, Any]:
        """By run, for those that have kept it."""
        with self._reading():
            return {run: json.loads(data) for run, data in self._tables("run, data", "name", name)}

    def table_names(self) -> list[str]:
        with self._reading():
            return [name for (name,) in self._tables("DISTINCT name", "1", 1)]

    def note(self, name: str) -> Any:
        with self._reading():
            found = self._db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
            return None if found is None else json.loads(found[0])

    def notes(self, prefix: str) -> dict[str, Any]:
        """Those whose names begin so."""
        query = "SELECT name, value FROM notes WHERE name GLOB ?"
        with self._reading():
            return {
                n: json.loads(v) for n, v in self._db.execute(query, (f"{prefix}*",)).fetchall()
            }

    def remove(self, runs: Iterable[str], notes: Iterable[str]) -> None:
        """Of a file in the cache, which keeps no tables of its runs."""
        with database.explained(self.path), self._db:
            self._db.executemany("DELETE FROM runs WHERE run = ?", zip(runs))
            self._db.executemany("DELETE FROM notes WHERE name = ?", zip(notes))

    def discard_if_unused(self) -> None:
        """Before `close`: a refused experiment leaves no file that it has made and not filled."""
        if self.path and self._is_new and not any(self.parameters()):
            self._db.close()
            with suppress(OSError):
                self.path.unlink()

    def set_note(self, name: str, value: object) -> None:
        with database.explained(self.path), self._db:
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def attach(self, value: Any) -> None:
        """Keep a data file that runs were given, once for all of them."""
        if self.note(name := f"{_ATTACHED}{value}") != (text := b64encode(kept(value)).decode()):
            self.set_note(name, text)

    def _read_attached(self) -> None:
        """So that a row, which has only a file's label, can be played again."""
        for name, text in self.notes(_ATTACHED).items():
            keep(name.removeprefix(_ATTACHED), b64decode(text))

    def _tables(self, columns: str, where: str, value: object) -> list[Any]:
        if database.format_of(self._db) == 1:
            return []
        query = f"SELECT {columns} FROM run_tables WHERE {where} = ?"
        return self._db.execute(query, (value,)).fetchall()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with database.explained(self.path):
                yield
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise database.damaged(self.path, "a run cannot be read") from None


def _parameters(text: str) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(text)
    if "spec" in stored:
        return stored
    # Format 1 knew only the default model, and had no hash of its code.
    values = {name: stored[name] for name in ("strategy", "helpers", "populations", "ark", "turns")}
    hashes = {"strategy": stored["strategy_hash"], "model": None}
    return stored | {"spec": DEFAULT, "values": values | stored["rules"], "hashes": hashes}


@contextmanager
def alone_with(path: Path) -> Iterator[None]:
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
