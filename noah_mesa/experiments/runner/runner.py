"""Plays the runs that the store lacks, and commits each as it ends."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from statistics import fmean
from threading import Event
from typing import TYPE_CHECKING, Any, Never, Self

from tqdm import tqdm

from noah_mesa.core import fingerprint
from noah_mesa.core.errors import InputError, is_finite, say, unknown
from noah_mesa.core.snapshot import packed
from noah_mesa.core.versions import versions
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.worker import Result, play
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.rows import Row, row_of
from noah_mesa.experiments.store.store import Store

if TYPE_CHECKING:
    import pandas as pd

_CANCEL_SECONDS = 0.1


class Runner:
    """Use it in a `with`, from one thread. Any thread may read `done` and `total`, or `cancel`.

    With `isolated`, each run gets a new process.
    """

    store: Store

    def __init__(self, experiment: Experiment, isolated: bool = False) -> None:
        self._spec, self._options, self._isolated = experiment.spec, experiment.options, isolated
        if self._options.scheduler is not None:
            require_extra("dask")
        self.done = self.total = 0
        self._reporters = experiment.reporters
        self._packed = packed("model_reporters", self._reporters)
        self._given = {*experiment.setup.values, *map(experiment.setup.name_of, experiment.vary)}
        more = self._reporters, self._options.tables
        is_more = any(self._reporters.values()) or self._options.tables
        self._recording = fingerprint.of_object(more) if is_more else ""
        self._cancelled = Event()
        self._workers: Any = None
        self._bar: tqdm[Never] | None = None

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            self.store = Store(self._options.out, writing=True)
            opened.callback(self.store.close)
            self._hashes = self._reporter_hashes()
            opened.callback(self._stop)
            self._close = opened.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def cancel(self) -> None:
        """`play` then ends, and leaving the `with` ends the workers."""
        self._cancelled.set()

    def play(self, runs: Sequence[Run]) -> Iterator[Row]:
        """A row for each run: first those that are stored, then the others as they end."""
        self.total = max(self.total, self.done + len(runs))  # a search sets it in advance
        if not self.done:  # a search plays many times, and once is enough to say this
            self._warn_of_older_runs(runs)
        missing = []
        for run in runs:
            stored = self.store.get(run.name)
            if stored and self._will_do(stored[1]):
                self.done += 1
                yield row_of(run.name, *stored)
            else:
                missing.append(run)
        for run, result in self._results(missing):
            parameters, result = run.stored | {"seed": run.seed}, self._merged(run, result)
            for name in self._given.intersection(result.played):
                self._given.remove(name)  # once is enough
                say(f"the model set {name} by itself. To choose it, name it in the __init__")
            if self._hashes and not result.error:  # until now a faulty one could be mended
                self.store.set_note("reporters", self._hashes)
                self._hashes = {}
            self.store.add(run.name, parameters, result)
            self.done += 1
            self._show_progress()
            yield row_of(run.name, parameters, result)

    def table(self, runs: Sequence[Run], with_earlier: Sequence[Run] = ()) -> pd.DataFrame:
        """Play them all, and give their rows. None is kept in memory meanwhile."""
        from noah_mesa.experiments.store.results import table_of

        for _ in self.play(runs):
            pass
        return table_of(self.store.rows(dict.fromkeys(run.name for run in (*with_earlier, *runs))))

    def means(
        self, groups: Sequence[Sequence[Run]], outcome: str | None, if_failed: float
    ) -> tuple[str, list[float]]:
        """Play each group of runs for its mean. Without an `outcome`, it takes the first."""
        distinct = {run.name: run for runs in groups for run in runs}
        self.total -= min(self.total, sum(map(len, groups)) - len(distinct))
        found: dict[str, Any] = {}
        for row in self.play(list(distinct.values())):
            if row.record["error"] is None:
                known = [name for name, value in row.outcomes.items() if _is_number(value)]
                outcome = outcome or known[0]
                if outcome not in row.outcomes or isinstance(row.outcomes[outcome], list | str):
                    raise InputError(
                        "outcome", unknown("a number that is reported", outcome, known)
                    )
            value = row.outcomes.get(str(outcome))
            found[row.record["run"]] = value if _is_number(value) else if_failed
        if outcome is None:
            raise InputError("model", f"every run failed. The last: {row.record['error']}")
        return outcome, [fmean(found[run.name] for run in runs) for runs in groups]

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
            and self._reporters["model_reporters"].keys() <= stored.reported.keys()
            and stored.tables.keys() >= set(options.tables)
        )

    def _merged(self, run: Run, result: Result) -> Result:
        """A run that is played again loses nothing that it had."""
        _, earlier = self.store.get(run.name) or (None, Result(error="not played"))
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

    def _reporter_hashes(self) -> dict[str, str]:
        """One column or table of a file must not hold what two different reporters measured."""
        ours = dict(self._reporters["model_reporters"])
        by_table = {"agents": self._reporters["agent_reporters"]}
        by_table |= {
            kind.__name__: one for kind, one in self._reporters["agenttype_reporters"].items()
        }
        ours |= {
            f"table {name}": one for name, one in by_table.items() if name in self._options.tables
        }
        earlier = self.store.note("reporters") or {}
        for name, reporter in ours.items():
            if not fingerprint.matches(earlier.get(name, ""), reporter):
                problem = f"{name!r} differs from the reporter of that name in {self.store.path}"
                raise InputError("model_reporters", f"{problem}; rename it, or name another file")
        return {name: fingerprint.of_object(one) for name, one in ours.items()} | dict(earlier)

    def _warn_of_older_runs(self, runs: Sequence[Run]) -> None:
        now = {
            pair
            for stored in {id(run.stored): run.stored for run in runs}.values()
            for pair in _code(stored)
        }
        older = {pair for stored in self.store.parameters() for pair in _code(stored)} - now
        for name in sorted({name for name, _ in older} & {name for name, _ in now}):
            say(f"{name} differs from its older runs in {self.store.path}; those are kept apart")

    def _results(self, runs: list[Run]) -> Iterator[tuple[Run, Result]]:
        yield from ((run, Result(error=run.problem)) for run in runs if run.problem)
        playable = [run for run in runs if not run.problem]
        if not playable or self._cancelled.is_set():
            return
        workers, waiting = self._workers_for(len(playable)), iter(playable)
        record = self._packed, self._options.series_every, self._options.tables
        self._show_progress()
        playing: dict[Future[Result], Run] = {}
        while not self._cancelled.is_set():
            # Enough that no worker waits for the next, and so few that memory stays flat.
            for run in islice(waiting, 2 * workers.workers - len(playing)):
                playing[workers.call(play, run, *record)] = run
            if not playing:
                return
            for future in wait(playing, _CANCEL_SECONDS, FIRST_COMPLETED).done:
                yield playing.pop(future), workers.result(future)

    def _workers_for(self, runs: int) -> Any:
        options, preload = self._options, self._spec.preload
        if self._workers is None and options.scheduler is not None:
            from noah_mesa.experiments.runner.cluster import Cluster

            self._workers = Cluster(options.scheduler, options.timeout, preload)
        elif self._workers is None:
            size = min(options.workers or cores(), max(runs, self.total - self.done))
            self._workers = Pool(size, options.timeout, self._isolated, preload=preload)
        return self._workers

    def _show_progress(self) -> None:
        if self._bar is None:
            # In a notebook or on a terminal. A log would fill with redrawn bars.
            shown = self._options.progress and ("ipykernel" in sys.modules or sys.stderr.isatty())
            self._bar = tqdm(
                total=self.total, initial=self.done, unit="run", smoothing=0, disable=not shown
            )
        self._bar.update(self.done - self._bar.n)

    def _stop(self) -> None:
        if self._workers is not None:
            self._workers.close()
        if self._bar is not None:
            self._bar.close()


def _code(stored: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    """The name and the hash of each piece of code that plays a run."""
    model = stored["labels"].get("model", stored["spec"]).partition("@")[0]
    for name, code in stored["hashes"].items():
        yield f"the code of {model}" if name == "model" else str(stored["values"][name]), code


def _is_number(value: object) -> bool:
    return is_finite(value) or isinstance(value, bool)
