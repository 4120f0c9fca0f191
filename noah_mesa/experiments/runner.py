"""Plays the runs that the store lacks, and commits each as it ends."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from hashlib import sha256
from itertools import islice
from statistics import fmean
from threading import Event
from typing import TYPE_CHECKING, Never, Self

from tqdm import tqdm

from noah_mesa.experiments import resuming
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.instruments import Instruments
from noah_mesa.experiments.job import Job, Result
from noah_mesa.experiments.pool import Pool, cores
from noah_mesa.experiments.request import Options
from noah_mesa.experiments.rows import Row
from noah_mesa.experiments.store import Store, Stored
from noah_mesa.experiments.variants import Run

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.experiments.cluster import Cluster

_CANCEL_SECONDS = 0.1


class Runner:
    """Use it in a `with`, from one thread. Any thread may read `done` and `total`, or `cancel`.

    With `isolated`, each run gets a new process.
    """

    store: Store

    def __init__(self, experiment: str, options: Options, isolated: bool = False) -> None:
        if options.scheduler is not None:
            require_extra("dask")
        self.done = self.total = 0
        self._options, self._isolated = options, isolated
        self._instruments = Instruments(options.model_class, options.model_reporters)
        self._labels = {"experiment": experiment} | self._instruments.labels
        self._cancelled = Event()
        self._workers: Pool | Cluster | None = None
        self._bar: tqdm[Never] | None = None

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            self.store = Store(self._options.out, writing=True)
            opened.callback(self.store.close)
            self._instruments.register(self.store)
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
        for run in runs:
            self._instruments.require_no_clash(run.variant.settings.every)
        if not self.done:  # a search plays many times, and once is enough to say this
            resuming.warn_of_older_runs(self.store, runs)
        missing = []
        for run in runs:
            stored = self.store.get(self.name_of(run))
            if stored and resuming.will_do(stored, self._options):
                self.done += 1
                yield stored.row()
            else:
                missing.append(run)
        for run, result in self._results(missing):
            stored = self._stored(run, result)
            self.store.add(stored)
            self.done += 1
            self._show_progress()
            yield stored.row()

    def finish(self, runs: Sequence[Run]) -> None:
        """Play them all, and keep no row in memory."""
        for _ in self.play(runs):
            pass

    def means(self, groups: Sequence[Sequence[Run]], outcome: str) -> list[float]:
        """Play each group of runs for its mean. A run that fails counts as 0."""
        distinct = {self.name_of(run): run for runs in groups for run in runs}
        self.total -= min(self.total, sum(map(len, groups)) - len(distinct))
        found = {row["run"]: row[outcome] or 0 for row in self.play(list(distinct.values()))}
        return [fmean(found[self.name_of(run)] for run in runs) for runs in groups]

    def table(self, runs: Sequence[Run]) -> pd.DataFrame:
        """The rows of those that have been played."""
        from noah_mesa.experiments.results import table_of

        return table_of(self.store.rows(dict.fromkeys(map(self.name_of, runs))))

    def name_of(self, run: Run) -> str:
        identity = json.dumps([run.variant.identity, run.seed, self._labels], sort_keys=True)
        return sha256(identity.encode()).hexdigest()[:16]

    def _stored(self, run: Run, result: Result) -> Stored:
        labels = run.variant.labels | self._labels
        parameters = run.variant.parameters | {"labels": labels, "seed": run.seed}
        stored = Stored(self.name_of(run), parameters, result, self._options.series_every)
        earlier = self.store.get(stored.run)
        return resuming.merged(stored, earlier) if earlier else stored

    def _results(self, runs: list[Run]) -> Iterator[tuple[Run, Result]]:
        playable = []
        for run in runs:
            if problem := run.variant.entry.problem:
                yield run, Result(error=problem)
            else:
                playable.append(run)
        if not playable or self._cancelled.is_set():
            return
        workers, waiting = self._workers_for(len(playable)), iter(playable)
        self._show_progress()
        playing: dict[Future[Result], Run] = {}
        while not self._cancelled.is_set():
            # Enough that no worker waits for the next, and so few that memory stays flat.
            for run in islice(waiting, 2 * workers.workers - len(playing)):
                playing[workers.submit(self._job(run))] = run
            if not playing:
                return
            for future in wait(playing, _CANCEL_SECONDS, FIRST_COMPLETED).done:
                yield playing.pop(future), workers.result(future)

    def _job(self, run: Run) -> Job:
        variant, every = run.variant, self._options.series_every
        settings, instruments = variant.settings.changed, self._instruments.parcel
        return Job(variant.scenario, variant.entry, settings, run.seed, every, instruments)

    def _workers_for(self, runs: int) -> Pool | Cluster:
        options = self._options
        if self._workers is None and options.scheduler is not None:
            from noah_mesa.experiments.cluster import Cluster

            self._workers = Cluster(options.scheduler, options.timeout)
        elif self._workers is None:
            to_come = max(runs, self.total - self.done)
            size = min(options.workers or cores(), to_come)
            self._workers = Pool(size, options.timeout, self._isolated)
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
