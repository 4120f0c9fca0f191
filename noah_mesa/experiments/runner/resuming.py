"""How an experiment treats the runs that its results file already holds."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from noah_mesa.analysis.twin_columns import FAILED
from noah_mesa.core import fingerprint
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.tables import agent_tables
from noah_mesa.core.versions import versions
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.reads import changed
from noah_mesa.experiments.runner.worker import Result, Twin
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.rows import Row, row_of
from noah_mesa.experiments.store.store import Store


class StoredRuns:
    """What one experiment has in a store, and what it adds.

    A run that is played again after an edit of a file that it reads is stored beside the older one,
    as NAME-1f0c22ab.
    """

    def __init__(self, experiment: Experiment, store: Store) -> None:
        self._store, self._spec, self._experiment = store, experiment.spec, experiment
        self._columns = experiment.reporters["model_reporters"]
        self._recording = recording_of(experiment)
        self._said: set[str] = set()

        # One column or table of a file must not hold what two different reporters measured.
        noted, reporters = store.note("reporters") or {}, _reporters(experiment)
        for name, reporter in reporters.items():
            if name in noted and not fingerprint.matches(noted[name], reporter):
                problem = f"{name!r} differs from the reporter of that name in {store.path}"
                raise InputError("model_reporters", f"{problem}; rename it, or name another file")
        new = {n: fingerprint.of_object(one) for n, one in reporters.items() if n not in noted}
        self._to_note = new | noted

    def done(self, run: Run) -> Row | None:
        """Its row, unless it is missing or must be played again."""
        for name, (parameters, result) in self._store.versions(run.name).items():
            if result.holds_for(run) and self._will_do(result):
                return row_of(name, parameters, result)
        return None

    def add(self, run: Run, result: Result) -> Row:
        if self._to_note and not result.error:  # until now a faulty reporter could be mended
            self._store.set_note("reporters", self._to_note)
            self._to_note = {}
        name, earlier = self._place_for(run, result)
        parameters, result = run.stored | {"seed": run.seed}, self._merged(name, earlier, result)
        self._store.add(name, parameters, result)
        return row_of(name, parameters, result)

    def warn_of_older_runs(self, runs: Sequence[Run]) -> None:
        distinct = {id(run.stored): run.stored for run in runs}.values()
        now = {pair for stored in distinct for pair in _code(stored)}
        older = {pair for stored in self._store.parameters() for pair in _code(stored)} - now
        for name in sorted({name for name, _ in older} & {name for name, _ in now}):
            self._say_kept_apart(name)

    def _say_kept_apart(self, name: str) -> None:
        if name not in self._said and not self._store.is_cache:
            self._said.add(name)
            say(f"{name} differs from its older runs in {self._store.path}; those are kept apart")

    def _place_for(self, run: Run, result: Result) -> tuple[str, Result]:
        """The name under which it is stored, and the result that it replaces there."""
        versions = {name: old for name, (_, old) in self._store.versions(run.name).items()}
        for name, old in versions.items():
            is_same = old.reads == result.reads
            if old.reads is None:  # an older release did not note what a run read
                is_same = not result.reads and result.agrees_with(old, self._spec)
            if is_same or old.error or (old.holds_for(run) and result.holds_for(run)):
                return name, old
        for old in versions.values():
            for file in changed(old.reads or {})[:1]:
                self._say_kept_apart(file)
        files = sha256(json.dumps(result.reads, sort_keys=True).encode()).hexdigest()
        return f"{run.name}-{files[:8]}" if versions else run.name, Result(error="not played")

    def _will_do(self, stored: Result) -> bool:
        """A stored run is not played again, unless more time is allowed or more is to be kept."""
        options, twin = self._experiment.options, stored.twin
        if twin and twin.status.startswith(FAILED):
            failure = Result(error=twin.status, timeout=twin.timeout)
            if not self._will_do(failure):
                return False
        if stored.error is not None and (options.retry or self._store.is_cache):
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

    def _merged(self, name: str, earlier: Result, result: Result) -> Result:
        """A run that is played again loses nothing that it had."""
        if result.error and not (earlier.error or self._store.is_cache):
            say(f"run {name} failed when played again to record more; its row is unchanged")
            return earlier
        with_series = earlier if result.series is None else result
        if earlier.reads and result.reads is not None and not earlier.error:  # for its reporters
            result = replace(result, reads=earlier.reads | result.reads)
        return replace(
            result,
            reported={} if result.error else earlier.reported | result.reported,
            series=with_series.series,
            series_every=with_series.series_every,
            twin=_twin_of(earlier, result, with_series),
            recording=self._recording if result.error else "",
            versions=result.versions or versions(self._spec.rules_version),
        )


def recording_of(experiment: Experiment) -> str:
    """A hash of the reporters and tables that it asks for, if any."""
    more = _reporters(experiment), experiment.options.tables
    return fingerprint.of_object(more) if any(more) else ""


def _twin_of(earlier: Result, result: Result, with_series: Result) -> Twin | None:
    """Its values stay with those of the run that they stand beside."""
    if not (result.twin and result.twin.outcomes and earlier.twin and with_series.twin):
        return result.twin
    outcomes, kept = earlier.twin.outcomes | result.twin.outcomes, with_series.twin
    return replace(result.twin, outcomes=outcomes, series=kept.series, later=kept.later)


def _reporters(experiment: Experiment) -> dict[str, Any]:
    tables = {f"table {name}": one for name, one in agent_tables(**experiment.reporters).items()}
    return experiment.reporters["model_reporters"] | tables


def _code(stored: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    """The name and the hash of each piece of code that plays a run."""
    model = stored["labels"].get("model", stored["spec"]).partition("@")[0]
    for name, code in stored["hashes"].items():
        yield f"the code of {model}" if name == "model" else str(stored["values"][name]), code
