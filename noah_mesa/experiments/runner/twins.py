"""Gives each changed run the values of its twin: the same seed, left unchanged.

A twin is played once for all the runs that need it, and is stored only as a part of each.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from noah_mesa.analysis.twin_columns import DIFFERS, ENDED, FAILED, NO_REPEAT, SAME, SAME_VALUES
from noah_mesa.core.changes import CHANGE_LIST, parsed, values_set
from noah_mesa.core.errors import is_finite
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.experiments.runner.worker import Result, Series, Twin
from noah_mesa.experiments.runs import FORK, Fork, Run

_MOST_WAITING = 200  # results whose twins are still being played
_AGAIN = "a twin again"


class Twins:
    """Play its `order`, and pass the results through `merged`. Other runs come out as they are."""

    def __init__(self, runs: Sequence[Run], spec: BoundSpec, series_every: int | None) -> None:
        self._spec, self._every = spec, series_every
        self._needed = Counter(run.twin.name for run in runs if run.twin)
        self._played: dict[str, Result] = {}
        self._waiting: dict[str, list[tuple[Run, Result]]] = {}
        steps = tuple({step for run in runs if run.twin for step in run.watched})
        order: dict[str, Run] = {}
        for run in runs:
            if run.twin and run.twin.name not in order:
                order[run.twin.name] = run.twin._replace(watched=steps)
            order[run.name] = run
        #: Each twin stands just before its first run, so that few are held at a time.
        self.order = list(order.values())
        # Chance from outside the seed may show only after the change, so one is played twice.
        first = [order[name] for name in self._needed][:1]
        self._trial: dict[str, Result | None] = {}
        for twin in first:
            self.order.insert(0, twin._replace(name=_AGAIN))
            self._trial = dict.fromkeys([_AGAIN, twin.name])

    @property
    def is_full(self) -> bool:
        """Whether no more should be started until a slow twin has ended."""
        return sum(map(len, self._waiting.values())) >= _MOST_WAITING

    def series_every(self, run: Run) -> int | None:
        """A twin keeps every step, since its runs may end at any."""
        return 1 if self._every and run.name in self._needed else self._every

    def merged(self, results: Iterable[tuple[Run, Result]]) -> Iterator[tuple[Run, Result]]:
        for run, result in results:
            if run.name in self._trial:
                self._trial[run.name] = replace(result, tables={}, series=None)
            if run.twin:
                self._waiting.setdefault(run.twin.name, []).append((run, result))
            elif run.name in self._needed:
                self._played[run.name] = replace(result, tables={})
            elif run.name != _AGAIN:
                yield run, result
            for name in list(self._waiting) if all(self._trial.values()) else ():
                yield from self._released(name)

    def _released(self, name: str) -> Iterator[tuple[Run, Result]]:
        if twin := self._played.get(name):
            ready = self._waiting.pop(name, [])
            self._needed[name] -= len(ready)
            if not self._needed[name]:
                del self._played[name]
            yield from ((run, self._beside(run, result, twin)) for run, result in ready)

    def _beside(self, run: Run, result: Result, twin: Result) -> Result:
        if result.reads is not None and twin.reads:  # an edit of one outdates the twin's values
            reads, place = twin.reads | result.reads, result.place or twin.place
            result = replace(result, reads=reads, place=place)
        if twin.error is not None:
            return replace(result, twin=Twin(FAILED + twin.error, timeout=twin.timeout))
        series, later = self._aligned(result, twin)
        if (status := self._status(run, result, twin, series)) == NO_REPEAT:
            return replace(result, twin=Twin(status))
        return replace(result, twin=Twin(status, self._repeating(twin), series, later))

    def _status(self, run: Run, result: Result, twin: Result, series: Series | None) -> str:
        fork = Fork(**run.stored[FORK])
        if result.error is not None:
            return DIFFERS
        once, again = (one for one in self._trial.values() if one)
        is_unsteady = not (once.error or again.error or once.agrees_with(again, self._spec))
        if is_unsteady or result.pasts.get(fork.step) != twin.pasts.get(fork.step):
            return NO_REPEAT
        ours, theirs = self._repeating(result), self._repeating(twin)
        if fork.step not in result.changed_at:  # so the whole run is their past
            is_same = all(v == theirs.get(name) for name, v in ours.items() if is_finite(v))
            return ENDED if is_same else NO_REPEAT
        own = result.series or {}
        pairs = [(ours, theirs), *((own.get(n), one) for n, one in (series or {}).items())]
        if any(repr(one) != repr(other) for one, other in pairs):  # NaN is unequal to itself
            return DIFFERS
        before = self._values_at(fork.step, run.twin or run, twin)
        is_new = any(name not in before or before[name] != v for name, v in fork.values.items())
        return SAME if is_new or fork.presses else SAME_VALUES

    def _values_at(self, step: int, twin: Run, result: Result) -> Values:
        changes = (one for one in parsed(twin.values.get(CHANGE_LIST.name)) if one.step <= step)
        return self._spec.columns(twin.stored["values"], result.played) | values_set(changes)

    def _repeating(self, result: Result) -> Values:
        every = result.outcomes | dict(sorted(result.reported.items()))
        return {n: v for n, v in every.items() if n != "seconds" and self._spec.repeats(n)}

    def _aligned(self, result: Result, twin: Result) -> tuple[Series | None, Series | None]:
        """The twin's values for each row of the run's series, and its rows after the run's end."""
        if not (twin.series and self._every):
            return None, None
        time, *names = (name for name in twin.series if self._spec.repeats(name))
        theirs = twin.series[time]
        ours = result.series[time] if result.series else theirs[:1]  # a failed run has one row
        if not (ours and theirs):
            return None, None
        places = {key: place for place, key in enumerate(_keys(theirs))}
        end, our_end, last = max(theirs), max(ours), len(theirs) - 1
        # A twin that has ended keeps its last value, as any run does in a mean.
        beside = [last if key[0] > end else places.get(key) for key in _keys(ours)]
        kept = (t for t in dict.fromkeys(theirs) if t % self._every == 0 or t == end)
        later = [places[t, 0] for t in kept if t > our_end]
        columns = twin.series
        return (
            {n: [None if at is None else columns[n][at] for at in beside] for n in names},
            {n: [columns[n][at] for at in later] for n in (time, *names) if later},
        )


def _keys(times: list[int]) -> Iterator[tuple[int, int]]:
    """A model may collect twice in a step. Such rows are counted from the last."""
    left = Counter(times)
    for time in times:
        left[time] -= 1
        yield time, left[time]
