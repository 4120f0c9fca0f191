"""Plays the runs that the store lacks, and commits each as it ends."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from contextvars import ContextVar
from importlib import import_module
from itertools import islice
from math import inf
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Never, Self, TypeVar, cast

from tqdm import tqdm

from noah_mesa.core.attachments import attached
from noah_mesa.core.errors import InputError, ModelError, is_finite, say, unknown
from noah_mesa.core.pickling import packed
from noah_mesa.core.versions import versions
from noah_mesa.experiments.experiment import Experiment, Options
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.resuming import StoredRuns, recording_of
from noah_mesa.experiments.runner.spot_checks import SpotChecks
from noah_mesa.experiments.runner.twins import Twins
from noah_mesa.experiments.runner.worker import Result, play
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store import cache
from noah_mesa.experiments.store.rows import Row
from noah_mesa.experiments.store.store import Store

if TYPE_CHECKING:
    import pandas as pd

#: Work that would be due after the runs. It is done while the workers start, on an idle core.
MEANWHILE: ContextVar[Callable[[], object]] = ContextVar(
    "meanwhile", default=lambda: import_module("noah_mesa.experiments.store.results")
)
_Item = TypeVar("_Item")
_CANCEL_SECONDS = 0.1


class Runner:
    """Use it in a `with`, from one thread. Any thread may read `done` and `total`, or `cancel`.

    With `isolated`, each run gets a new process.
    """

    store: Store

    def __init__(self, experiment: Experiment, isolated: bool = False) -> None:
        self._experiment, self._spec, self._isolated = experiment, experiment.spec, isolated
        if self._options.scheduler is not None:
            require_extra("dask")
        self.done = self.total = 0
        #: Whether more runs may follow than `total` says, so that every worker is worth starting.
        self.may_grow = False
        self._reporters = packed("model_reporters", experiment.reporters)
        given = (name for name, value in experiment.setup.values.items() if value is not None)
        at_start = () if experiment.moments else experiment.vary
        self._given = {*given, *map(experiment.setup.name_of, at_start)}
        self._cancelled = Event()
        self._names: dict[str, str] = {}  # of each run that has its row: the name of that
        self._said: set[str] = set()
        self._workers: Any = None
        self._bar: tqdm[Never] | None = None

    @property
    def _options(self) -> Options:
        """A fit may learn from its first runs which steps it must keep."""
        return self._experiment.options

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            if self._experiment.is_cached:
                self.store = cache.opened(*self._cache_key())
            else:
                self.store = Store(self._options.out, writing=True)
            opened.callback(self.store.close)
            self._checks = SpotChecks(self._spec, self.store, self._results)
            self._stored = StoredRuns(self._experiment, self.store)
            opened.callback(self._stop)
            self._close = opened.pop_all().close
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, ModelError):
            self.store.discard_if_unused()
        self._close()
        if self.store.is_cache and error is None:
            cache.make_room()
        elif self.store.is_cache and isinstance(error, KeyboardInterrupt):
            error.add_note("Finished runs are kept. The same call does the rest.")

    def cancel(self) -> None:
        """`play` then ends, and leaving the `with` ends the workers."""
        self._cancelled.set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def has(self, run: Run) -> bool:
        """Whether the store holds it, so that it need not be played."""
        return self._stored.done(run) is not None

    def name_of(self, run: Run) -> str:
        """In the column `run`, once it has its row."""
        return self._names[run.name]

    def play(self, runs: Sequence[Run]) -> Iterator[Row]:
        """A row for each run: first those that are stored, then the others as they end."""
        self.total = max(self.total, self.done + len(runs))  # a search sets it in advance
        if not (self.done or self.store.is_cache):  # a search plays many times, and says it once
            self._stored.warn_of_older_runs(runs)
        self._attach_files(runs)
        missing, doubtful = [], self._doubtful(runs)
        for run in runs:
            if run.name not in doubtful and (row := self._stored.done(run)):
                yield self._counted(run, row)
            else:
                missing.append(run)
        twins = Twins(missing, self._spec, self._options.series_every)
        for run, result in twins.merged(self._results(twins.order, twins)):
            for name in self._given.intersection(result.played):
                self._given.remove(name)  # once is enough
                say(f"the model set {name} by itself. To choose it, name it in the __init__")
            for notice in (one for one in result.notices if one not in self._said):
                self._said.add(notice)
                say(notice)
            row = self._counted(run, self._stored.add(run, result))
            self._show_progress()
            yield row

    def table(self, runs: Sequence[Run], with_earlier: Sequence[Run] = ()) -> pd.DataFrame:
        """Play them all, and give their rows. None is kept in memory meanwhile."""
        for _ in self.play(runs):
            pass
        from noah_mesa.experiments.store.results import table_of  # pandas would hold up the workers

        asked = (self._names.get(run.name) for run in (*with_earlier, *runs))
        return table_of(self.store.rows(dict.fromkeys(filter(None, asked))))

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
                if outcome not in row.outcomes or isinstance(
                    row.outcomes[outcome], list | dict | str
                ):
                    raise InputError(
                        "outcome", unknown("a number that is reported", outcome, known)
                    )
            value = row.outcomes.get(str(outcome))
            found[row.record["run"]] = value if _is_number(value) else if_failed
        if outcome is None:
            raise InputError("model", f"every run failed. The last: {row.record['error']}")
        each = ([found[self._names[run.name]] for run in runs] for runs in groups)
        return outcome, [sum(values) / len(values) for values in each]

    def _counted(self, run: Run, row: Row) -> Row:
        self.done += 1
        self._names[run.name] = row.record["run"]
        return row

    def _cache_key(self) -> tuple[object, ...]:
        """Calls that differ in these share no runs."""
        asked = self._experiment
        played_by = asked.maker.model_hash, versions(self._spec.rules_version)
        return Path.cwd(), *played_by, recording_of(asked), sorted(asked.vary)

    def _doubtful(self, runs: Sequence[Run]) -> set[str]:
        """Those that an earlier call has left in the cache, and that may not repeat."""
        earlier = (run for run in runs if self.store.is_cache and run.name not in self._names)
        cached = [run for run in earlier if self._stored.done(run)]
        return {run.name for run in cached} - {run.name for run in self._checks.trusted(cached)}

    def _attach_files(self, runs: Sequence[Run]) -> None:
        games = {id(run.values): run.values for run in runs}  # a game's seeds share its values
        found = (attached(self._spec.parameters, values) for values in games.values())
        for file in {file for files in found for file in files.values()}:
            self.store.attach(file)

    def _results(self, runs: list[Run], twins: Twins | None = None) -> Iterator[tuple[Run, Result]]:
        yield from ((run, Result(error=run.problem)) for run in runs if run.problem)
        playable = [run for run in runs if not run.problem]
        if not playable or self._cancelled.is_set():
            return
        workers, waiting = self._workers_for(len(playable)), iter(playable)
        options = self._options
        twins = twins or Twins([], self._spec, options.series_every)
        self._show_progress()
        playing: dict[Future[Result], Run] = {}
        while not self._cancelled.is_set():
            # Enough that no worker waits for the next, and so few that memory stays flat.
            for run in islice(waiting, 0 if twins.is_full else 2 * workers.workers - len(playing)):
                record = self._reporters, twins.series_every(run), options.tables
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
            size = options.workers or cores()
            size = size if self.may_grow else min(size, max(runs, self.total - self.done))
            self._workers = Pool(size, options.timeout, self._isolated, preload=preload)
            self._workers.warm_up()
            MEANWHILE.get()()
        return self._workers

    def _show_progress(self) -> None:
        if self._bar is None:
            self._bar = progress_bar(self._options, None, self.total, "run", self.done)
        self._bar.total = self.total
        self._bar.update(self.done - self._bar.n)

    def _stop(self) -> None:
        if self._workers is not None:
            self._workers.close()
        if self._bar is not None:
            self._bar.close()


def progress_bar(
    options: Options, items: Iterable[_Item] | None, total: int, unit: str, done: int = 0
) -> tqdm[_Item]:
    """It shows in a notebook or on a terminal. A log would fill with redrawn bars."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    shown = options.progress and (in_notebook or sys.stderr.isatty())
    how: dict[str, Any] = {"total": total, "initial": done, "unit": unit, "disable": not shown}
    return cast("tqdm[_Item]", tqdm(items, smoothing=0, **how))


def _is_number(value: object) -> bool:
    return is_finite(value) or isinstance(value, bool) or value in (inf, -inf)
