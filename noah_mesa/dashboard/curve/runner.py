"""Plays the runs that one tab's curve lacks, a few at a time."""

from collections.abc import Callable, Collection
from concurrent.futures import Future

from noah_mesa.core.spec import Values
from noah_mesa.dashboard.curve.means import Means
from noah_mesa.dashboard.curve.plan import Plan
from noah_mesa.dashboard.curve.workers import Workers
from noah_mesa.dashboard.explore.memory import Memory
from noah_mesa.dashboard.limits import MAX_CURVE_SECONDS
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run

_HOPELESS = 3  # runs that have failed, with none that has not
_TOO_LONG = "These runs are long, so it has stopped early. Explore plays more."


class CurveRunner:
    """Use it from one thread. `ended` is called, from another, whenever a run has ended."""

    _plan: Plan

    def __init__(self, workers: Workers, memory: Memory, ended: Callable[[], object]) -> None:
        self._workers, self._memory, self._ended = workers, memory, ended
        self._waiting: list[Run] = []
        self._playing: dict[str, Future[Result]] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._playing)

    def begin(self, plan: Plan, means: Means) -> None:
        """Of the runs that are being played, those go on that this curve needs too."""
        self._plan, self._means, self._spent, self._remark = plan, means, 0.0, ""
        self._value_of = {run.name: value for value, runs in plan.runs.items() for run in runs}
        runs = plan.in_order()
        self.stop(but={run.name for run in runs})
        for run in runs:
            if known := self._memory.result(run, plan.reporters):
                means.results[run.name] = known
            elif run.name not in self._playing:
                self._waiting.append(run)

    def advance(self) -> Values:
        """Take the runs that have ended, start the next, and give the picture."""
        for name in [name for name, future in self._playing.items() if future.done()]:
            result = self._means.results[name] = self._playing.pop(name).result()
            self._memory.keep(name, result)
            self._spent += result.timeout or result.outcomes.get("seconds", 0)
            if result.timeout:
                self._waiting = self._waiting_but({self._value_of[name]})
        results = self._means.results.values()
        if len(results) >= _HOPELESS and all(result.error for result in results):
            self.stop()
        elif self._waiting and self._spent > MAX_CURVE_SECONDS:
            self._waiting, self._remark = [], _TOO_LONG
        # No more than the workers can play at once, so that the tabs take turns.
        while self._waiting and len(self._playing) < self._workers.size:
            run = self._next()
            self._waiting = [other for other in self._waiting if other is not run]
            future = self._playing[run.name] = self._workers.play(run, self._plan.packed_reporters)
            future.add_done_callback(lambda _: self._ended())
        return self._means.picture() | {"busy": self.is_busy, "remark": self._remark}

    def stop(self, but: Collection[str] = ()) -> None:
        self._waiting = []
        for name in [name for name in self._playing if name not in but]:
            future = self._playing.pop(name)
            if not (future.cancel() or future.exception()):  # it has ended, and may be of use yet
                self._memory.keep(name, future.result())

    def _next(self) -> Run:
        """At some values a run never ends, as on a full grid. One must not hold every worker."""
        tried = {self._value_of[name] for name in self._means.results}
        on_trial = {self._value_of[name] for name in self._playing} - tried
        return (self._waiting_but(on_trial) or self._waiting)[0]

    def _waiting_but(self, values: Collection[float]) -> list[Run]:
        return [run for run in self._waiting if self._value_of[run.name] not in values]
