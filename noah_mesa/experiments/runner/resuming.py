"""How an experiment treats the runs that its results file already holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from noah_mesa.core import fingerprint
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.tables import agent_tables
from noah_mesa.core.versions import versions
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.rows import Row, row_of
from noah_mesa.experiments.store.store import Store


class StoredRuns:
    """What one experiment has in a store, and what it adds."""

    def __init__(self, experiment: Experiment, store: Store) -> None:
        self._store, self._spec, self._options = store, experiment.spec, experiment.options
        self._columns = experiment.reporters["model_reporters"]
        tables = agent_tables(**experiment.reporters)
        reporters = self._columns | {f"table {name}": one for name, one in tables.items()}
        more = reporters, self._options.tables
        self._recording = fingerprint.of_object(more) if any(more) else ""

        # One column or table of a file must not hold what two different reporters measured.
        noted = store.note("reporters") or {}
        for name, reporter in reporters.items():
            if name in noted and not fingerprint.matches(noted[name], reporter):
                problem = f"{name!r} differs from the reporter of that name in {store.path}"
                raise InputError("model_reporters", f"{problem}; rename it, or name another file")
        new = {n: fingerprint.of_object(one) for n, one in reporters.items() if n not in noted}
        self._to_note = new | noted

    def done(self, run: Run) -> Row | None:
        """Its row, unless it is missing or must be played again."""
        stored = self._store.get(run.name)
        return row_of(run.name, *stored) if stored and self._will_do(stored[1]) else None

    def add(self, run: Run, result: Result) -> Row:
        if self._to_note and not result.error:  # until now a faulty reporter could be mended
            self._store.set_note("reporters", self._to_note)
            self._to_note = {}
        parameters, result = run.stored | {"seed": run.seed}, self._merged(run, result)
        self._store.add(run.name, parameters, result)
        return row_of(run.name, parameters, result)

    def warn_of_older_runs(self, runs: Sequence[Run]) -> None:
        distinct = {id(run.stored): run.stored for run in runs}.values()
        now = {pair for stored in distinct for pair in _code(stored)}
        older = {pair for stored in self._store.parameters() for pair in _code(stored)} - now
        for name in sorted({name for name, _ in older} & {name for name, _ in now}):
            say(f"{name} differs from its older runs in {self._store.path}; those are kept apart")

    def _will_do(self, stored: Result) -> bool:
        """A stored run is not played again, unless more time is allowed or more is to be kept."""
        options = self._options
        if stored.error is not None and options.retry:
            return False
        if stored.timeout is not None:
            return options.timeout is not None and options.timeout <= stored.timeout
        if stored.error is not None:
            return stored.recording in ("", self._recording)
        return (
            options.series_every in (None, stored.series_every)
            and self._columns.keys() <= stored.reported.keys()
            and stored.tables.keys() >= set(options.tables)
        )

    def _merged(self, run: Run, result: Result) -> Result:
        """A run that is played again loses nothing that it had."""
        _, earlier = self._store.get(run.name) or (None, Result(error="not played"))
        if result.error and not earlier.error:
            say(f"run {run.name} failed when played again to record more; its row is unchanged")
            return earlier
        with_series = earlier if result.series is None else result
        return replace(
            result,
            reported=earlier.reported | result.reported,
            series=with_series.series,
            series_every=with_series.series_every,
            recording=self._recording if result.error else "",
            versions=result.versions or versions(self._spec.rules_version),
        )


def _code(stored: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    """The name and the hash of each piece of code that plays a run."""
    model = stored["labels"].get("model", stored["spec"]).partition("@")[0]
    for name, code in stored["hashes"].items():
        yield f"the code of {model}" if name == "model" else str(stored["values"][name]), code
