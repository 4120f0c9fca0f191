"""What is known of one curve so far, as plain data for browser/curve.js."""

from itertools import takewhile

import pandas as pd

from noah_mesa.analysis.intervals import FEWEST_SEEDS, MORE_SEEDS, mean_interval
from noah_mesa.core.errors import is_finite
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.curve.plan import BAND_SEEDS, SEEDS, Plan
from noah_mesa.experiments.reports.summaries import bounds_of, remarks, with_failures
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.store.rows import row_of

_NO_BAND = f"A band needs more seeds: {FEWEST_SEEDS} or more, in Explore."


class Means:
    """All its points are means over the same seeds, so a bend is not the luck of one more seed."""

    def __init__(self, plan: Plan, spec: BoundSpec, outcome: str) -> None:
        self._plan, self._spec, self._outcome = plan, spec, outcome
        self.results: dict[str, Result] = {}  # by the name of the run
        self._drawn: list[float] = []
        self._points: dict[tuple[float, int, str], Values] = {}

    def picture(self) -> Values:
        slider, outcomes, seeds = self._plan.slider, self._outcomes(), self._shared_seeds()
        outcome = self._outcome if self._outcome in outcomes else next(iter(outcomes), "")
        points = [self._point(value, seeds, outcome) for value in self._drawn if outcome]
        return {
            "label": slider["label"],
            "value": slider["value"],
            "values": list(self._plan.runs),
            "outcomes": outcomes,
            "outcome": outcome,
            "points": [point for point in points if point["mean"] is not None],
            "gaps": [point["at"] for point in points if point["mean"] is None],
            "remarks": _remarks(points),
            "seeds": seeds,
            "most_seeds": SEEDS,
            "problem": self._failures(),
        }

    def _shared_seeds(self) -> int:
        """How many all drawn values have. A value is drawn once it has caught up with those."""
        counts = {
            value: len(list(takewhile(lambda run: run.name in self.results, runs)))
            for value, runs in self._plan.runs.items()
            if not any(self.results[run.name].timeout for run in runs if run.name in self.results)
        }
        # A value whose run has timed out gets no more seeds, and must not hold the others back.
        self._drawn = [value for value in self._drawn if value in counts]

        def having(seeds: int) -> list[float]:
            return [value for value, count in counts.items() if count >= seeds]

        if self._drawn:
            least = min(counts[value] for value in self._drawn)
        else:  # begin with as many of the known runs as make a curve
            enough = [n for n in range(1, SEEDS + 1) if len(having(n)) >= min(2, len(counts))]
            least = max(enough, key=lambda n: n * len(having(n)), default=SEEDS + 1)
        # A value would delay the band of the others if it joined with a single seed.
        welcome = {*self._drawn, *having(BAND_SEEDS)} if self._drawn else counts
        self._drawn = [value for value in having(least) if value in welcome]
        return min((counts[value] for value in self._drawn), default=0)

    def _outcomes(self) -> dict[str, str]:
        """Their labels by their names. A time is left out, since these workers give way to all."""
        outcomes = self._spec.outcomes.items()
        labels = {name: one.label for name, one in outcomes if one.repeats and one.is_number}
        for result in self.results.values():
            for name, value in (result.reported | result.outcomes).items():
                if (
                    isinstance(value, int | float)
                    and name != "seconds"
                    and self._spec.repeats(name)
                ):
                    labels.setdefault(name, name)
        return labels

    def _point(self, value: float, seeds: int, outcome: str) -> Values:
        if (key := (value, seeds, outcome)) not in self._points:
            runs = self._plan.runs[value][:seeds]
            rows = [row_of(r.name, r.stored | {"seed": r.seed}, self.results[r.name]) for r in runs]
            table = pd.DataFrame([row.parameters | row.record for row in rows])
            found = (row.outcomes.get(outcome) for row in rows)
            table[outcome] = [one if isinstance(one, int | float) else None for one in found]
            table = with_failures(table, outcome)
            mean, low, high, _ = mean_interval(table[outcome], bounds_of(table, outcome))
            ends = {"mean": mean, "low": low, "high": high}
            said = remarks(table, outcome, pd.DataFrame({outcome: [mean], "low": [low]}))
            point = {name: end if is_finite(end) else None for name, end in ends.items()}
            self._points[key] = point | {"at": value, "remarks": said}
        return self._points[key]

    def _failures(self) -> str:
        failed = [
            (value, error)
            for value, runs in self._plan.runs.items()
            for run in runs
            if run.name in self.results and (error := self.results[run.name].error)
        ]
        if not failed:
            return ""
        value, error = failed[0]
        return f"{len(failed)} of {len(self.results)} runs failed. At {value:g}: {error}"


def _remarks(points: list[Values]) -> str:
    """Why the first point that lacks a mean does, or else what holds for the first."""
    for point in sorted(points, key=lambda point: point["mean"] is not None):
        for remark in point["remarks"]:
            return _NO_BAND if remark == MORE_SEEDS else f"At {point['at']:g}: {remark}"
    return ""
