"""The runs that a browser has played lately, which Explore and the live curve lend each other."""

import threading
from collections.abc import Iterable, Set

from noah_mesa.dashboard.limits import MAX_RUNS
from noah_mesa.experiments.runner.reads import changed
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.store import Store


class Memory:
    """A run's name is a hash of its code too, so those of an edited file are never found."""

    def __init__(self) -> None:
        self._results: dict[str, Result] = {}  # the one that was used last comes last
        self._lock = threading.Lock()
        self.edits = 0  # how often a file that its runs have read was found changed

    def keep(self, run: str, result: Result) -> None:
        """A run that failed is not kept, since it may have been by accident."""
        if result.error is None:
            with self._lock:
                self._results.pop(run, None)
                self._results[run] = result
                if len(self._results) > MAX_RUNS:
                    del self._results[next(iter(self._results))]

    def result(self, run: Run, reporters: Set[str] = frozenset()) -> Result | None:
        """If it has been played, with at least these reporters and with the files as they are."""
        found = self._results.get(run.name)
        if found is None or not (reporters <= found.reported.keys() and found.holds_for(run)):
            return None
        self.keep(run.name, found)
        return found

    def forget_stale(self) -> None:
        with self._lock:
            fresh = {n: one for n, one in self._results.items() if not changed(one.reads or {})}
            self.edits += len(fresh) < len(self._results)
            self._results = fresh

    def lend(self, runs: Iterable[Run], store: Store) -> None:
        for run in runs:
            if (result := self.result(run)) and not store.get(run.name):
                store.add(run.name, run.stored | {"seed": run.seed}, result)

    def learn(self, run: str, store: Store) -> None:
        if stored := store.get(run):
            self.keep(run.partition("-")[0], stored[1])  # as `StoredRuns` names it
