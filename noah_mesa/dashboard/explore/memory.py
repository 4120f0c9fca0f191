"""The runs that a tab has played lately, which Explore and the live curve lend each other."""

import threading
from collections.abc import Iterable, Set

from noah_mesa.dashboard.limits import MAX_RUNS
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.store import Store


class Memory:
    """A run's name is a hash of its code too, so those of an edited file are never found."""

    def __init__(self) -> None:
        self._results: dict[str, Result] = {}  # the one that was used last comes last
        self._lock = threading.Lock()

    def keep(self, run: str, result: Result) -> None:
        """A run that failed is not kept, since it may have been by accident."""
        if result.error is None:
            with self._lock:
                self._results.pop(run, None)
                self._results[run] = result
                if len(self._results) > MAX_RUNS:
                    del self._results[next(iter(self._results))]

    def result(self, run: str, reporters: Set[str] = frozenset()) -> Result | None:
        """If it has been played, with at least these reporters."""
        found = self._results.get(run)
        if found is None or not reporters <= found.reported.keys():
            return None
        self.keep(run, found)
        return found

    def lend(self, runs: Iterable[Run], store: Store) -> None:
        for run in runs:
            if (result := self.result(run.name)) and not store.get(run.name):
                store.add(run.name, run.stored | {"seed": run.seed}, result)

    def learn(self, run: str, store: Store) -> None:
        if stored := store.get(run):
            self.keep(run, stored[1])
