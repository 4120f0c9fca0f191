"""Plays runs, and tells for each whether it meets a condition."""

from collections.abc import Sequence

from noah_mesa.core.errors import InputError, counted, is_finite, unknown
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.experiments.condition import Condition, Truth
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.rows import Row

# Only a run shows what a model reports, and that may depend on its parameters. So a few are played
# first, and a name that none of them has is refused before the others are spent.
_AT_ONCE, _ENOUGH = 4, 8
_MOST_TEXTS = 6


class Verdicts:
    """Each run must have a seed of its own."""

    def __init__(self, condition: Condition, spec: BoundSpec, runner: Runner) -> None:
        self._condition, self._spec, self._runner = condition, spec, runner
        self._truths: dict[int, Truth] = {}  # by seed, of the runs that have ended well
        self._failed: dict[int, Row] = {}
        self._outcomes = dict.fromkeys(spec.outcomes)  # their names, in their order
        self._unknown = [name for name in condition.names if name not in spec.outcomes]
        self._values: dict[str, set[float | str]] = {name: set() for name in condition.names}

    def shares(self, groups: Sequence[Sequence[Run]]) -> list[float]:
        """For each group, the share of its runs that meet the condition."""
        waiting = [run for runs in groups for run in runs]
        while waiting and self._unknown and len(self._truths) < _ENOUGH:
            self._play(waiting[:_AT_ONCE])
            del waiting[:_AT_ONCE]
        if self._unknown and self._truths:
            problem = unknown("an outcome", self._unknown[0], [*self._outcomes, "failed"])
            raise InputError("where", f'{problem}. Text goes in quotes, as state == "dead"')
        self._play(waiting)
        truths = self._of_all()
        if not self._truths and None in truths.values():
            error = self._failed[min(self._failed)].record["error"]
            raise InputError("model", f"every run failed. The first: {error}")
        return [sum(truths[run.seed] is True for run in runs) / len(runs) for runs in groups]

    def remarks(self) -> list[str]:
        """On the runs that have no value."""
        truths, sentences = list(self._of_all().values()), []
        runs = counted(len(truths), "run")
        if self._failed:
            fair = [(name, self._spec.if_failed(name)) for name in self._condition.names]
            values = " and ".join(f"{name} = {one:g}" for name, one in fair if is_finite(one))
            values = values and f", which counts as {values}"
            sentences.append(f"{len(self._failed):,} of {runs} failed{values}.")
        if undecided := truths.count(None):
            sentences.append(
                f"In {undecided:,} of {runs} a value that the condition needs is missing, so it is "
                'not met. To look for such runs, write "failed" or "NAME is missing".'
            )
        return sentences

    def values_seen(self) -> list[str]:
        """What the condition was given, for one who wonders why it never or always holds."""
        sentences = []
        for name, values in self._values.items():
            if numbers := sorted(one for one in values if not isinstance(one, str)):
                ends = f"from {numbers[0]:g} to {numbers[-1]:g}"
                sentences.append(f"The values of {name} went {ends}.")
            elif texts := sorted(map(repr, values))[:_MOST_TEXTS]:
                sentences.append(f"The values of {name} include {', '.join(texts)}.")
        return sentences

    def _play(self, runs: Sequence[Run]) -> None:
        for row in self._runner.play(runs):
            if row.record["error"] is not None:
                self._failed[row.parameters["seed"]] = row
                continue
            cells = _cells(row, row.outcomes)
            self._truths[row.parameters["seed"]] = self._condition.holds(cells)
            self._outcomes |= dict.fromkeys(row.outcomes)
            self._unknown = [name for name in self._unknown if name not in cells]
            for name, values in self._values.items():
                if is_finite(value := row.outcomes.get(name)) or isinstance(value, str):
                    values.add(row.outcomes[name])

    def _of_all(self) -> dict[int, Truth]:
        """A run that failed has only the outcomes for which the model declares a fair value."""
        fair = {name: self._spec.if_failed(name) for name in self._outcomes}
        holds = self._condition.holds
        return self._truths | {seed: holds(_cells(row, fair)) for seed, row in self._failed.items()}


def _cells(row: Row, outcomes: Values) -> Values:
    """A model's own names come before ours, and an outcome before a parameter."""
    error = row.record["error"]
    return {"failed": error is not None, "error": error} | row.parameters | outcomes
