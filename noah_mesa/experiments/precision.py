"""Adds seeds to each row of a sweep's summary, until its interval is as narrow as was asked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf, isfinite, isnan, nan
from typing import TYPE_CHECKING, NamedTuple

from noah_mesa.analysis.twin_columns import SAME_VALUES, STATUS, UNCHANGED
from noah_mesa.core.errors import InputError, counted
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.experiments.experiment import OF_A_SWEEP, Experiment
from noah_mesa.experiments.plan import Combination, Plan
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.rows import Row
from noah_mesa.experiments.values import MAX_RUNS

if TYPE_CHECKING:
    import pandas as pd

MAX_SEEDS = 1000
#: In place of that, for all the points that are pooled in one row.
MAX_POOLED_RUNS = 10_000
_MOST_NAMED = 5
_RAISE_THE_CAP = ", which max_seeds (--max-seeds) can raise"


class Target(NamedTuple):
    precision: float
    outcome: str | None
    max_seeds: int | None


@dataclass
class _Mean:
    """One row of the summary."""

    combinations: list[Combination]
    seeds: int  # that each has, once the runs in hand are played
    runs: list[Run]
    shortfall: str = ""  # why it has ended without such an interval
    reach: float = nan


def target_of(experiment: Experiment) -> Target | None:
    precision, outcome, most = map(experiment.asked, ("precision", "outcome", "max_seeds"))
    if precision is None:
        for name in (
            n for n, given in (("outcome", outcome), ("max_seeds", most)) if given is not None
        ):
            advice = "Give that too, as precision=20 (--precision 20)"
            if "precision" in experiment.spec.parameters:
                advice = f"The model has its own of that name, so give {OF_A_SWEEP['precision']}"
            raise InputError(name, f"has an effect only with a precision. {advice}")
        return None
    y = None if outcome is None else Parameter("outcome", str).read(outcome)
    cap = None if most is None else count("max_seeds", most)
    return Target(checked_precision(precision), y, cap)


def checked_precision(given: object) -> float:
    precision = float(Parameter("precision", float).read(given))
    if not precision > 0:
        raise InputError("precision", f"must be above 0, as 20 is for ± 20, not {precision:g}")
    return precision


class Precision:
    """What it plays follows from the runs' values alone, and never from the order of their ends."""

    def __init__(self, plan: Plan, target: Target, advice: str = _RAISE_THE_CAP) -> None:
        """`advice` ends the sentence which says that the cap was reached."""
        self._advice = advice
        self._plan, self._target, self._outcome = plan, target, target.outcome
        rows: dict[object, list[Combination]] = {}
        for one in plan.combinations:
            is_pooled = one.start.point and one.start.point.weight is not None
            rows.setdefault((one.place, is_pooled or repr(one.start.values)), []).append(one)
        self._means = [
            _Mean(own, plan.seeds, self._runs(own, range(plan.seeds))) for own in rows.values()
        ]
        usual = min(MAX_SEEDS, MAX_POOLED_RUNS // max(map(len, rows.values())))
        fitting = MAX_RUNS // len(plan.combinations)
        self._most = target.max_seeds or max(plan.seeds, min(usual, fitting))
        if self._most > fitting:
            problem = f"could take over {MAX_RUNS:,} runs; the most here is {fitting:,}"
            raise InputError("max_seeds", problem)
        if self._most < plan.seeds:
            problem = f"is below the {plan.seeds:,} seeds that it begins with; give fewer seeds"
            raise InputError("max_seeds", problem)

    @property
    def runs(self) -> list[Run]:
        """All that it has asked for."""
        return [run for mean in self._means for run in mean.runs]

    def play(
        self,
        runner: Runner,
        counts_stored: bool = False,
        before: Callable[[list[Run]], object] = len,
    ) -> Iterator[Row]:
        """A row for each run. `before` hears of each round's runs.

        With `counts_stored`, a mean takes in the further seeds that the store has of it.
        """
        runs, unsettled, is_checked = self._plan.first_runs(), self._means, False
        played: set[str] = set()  # a strategy that lacks a varied setting has one run for all
        runner.may_grow = True
        while unsettled:
            before(runs)
            for row in runner.play(runs):
                if not (is_checked or row.record["error"]):
                    self._require_known_outcome(row)
                    is_checked = True
                yield row
            if runner.is_cancelled:
                return
            played.update(run.name for run in runs)
            table = runner.table([], [run for mean in unsettled for run in mean.runs])
            later = {id(mean): self._more(mean, table, runner, counts_stored) for mean in unsettled}
            unsettled = [mean for mean in unsettled if later[id(mean)]]
            new = {run.name: run for own in later.values() for run in own if run.name not in played}
            runs = sorted(new.values(), key=lambda run: run.seed)

    def shortfalls(self, runs: pd.DataFrame) -> list[str]:
        """A notice for each reason for which some means lack such an interval."""
        from noah_mesa.analysis import points
        from noah_mesa.analysis.sweep_figures import named

        varied, reasons = points.by_default(runs), dict[str, list[str]]()
        firsts = runs.set_index(runs["run"].str.partition("-")[0])[varied].astype(object)
        for mean in (mean for mean in self._means if mean.shortfall):
            values = firsts.loc[mean.runs[0].name]
            words = ", ".join(filter(None, (named(n, values[n]).strip() for n in varied)))
            words += f" (± {mean.reach:,.4g})" * isfinite(mean.reach)
            reasons.setdefault(mean.shortfall, []).append(words.strip())
        notices = []
        for reason, names in reasons.items():
            among = f" at {len(names):,} of {len(self._means):,} points" * (len(self._means) > 1)
            listed = "; ".join(names[:_MOST_NAMED]) + "; ..." * (len(names) > _MOST_NAMED)
            head = f"{self._outcome or 'the outcome'} is not within ± {self._target.precision:g}"
            notices.append(f"{head}{among}{': ' * bool(listed)}{listed}. {reason}")
        return notices

    def _runs(self, combinations: list[Combination], places: range) -> list[Run]:
        return [run for one in combinations for run in self._plan.runs(one, places)]

    def _require_known_outcome(self, row: Row) -> None:
        """What a user's model reports is known only from its first run."""
        from noah_mesa.experiments.reports.summaries import checked_outcome, renamed
        from noah_mesa.experiments.store.results import table_of

        checked_outcome(renamed(table_of([row])), self._outcome)

    def _more(
        self, mean: _Mean, table: pd.DataFrame, runner: Runner, counts_stored: bool
    ) -> list[Run]:
        own = table[table["run"].isin([runner.name_of(run) for run in mean.runs])]
        wanted, mean.reach, mean.shortfall = self._judged(own, mean.seeds)
        if wanted > mean.seeds == self._most and not mean.reach <= self._target.precision:
            mean.shortfall = f"The cap of {counted(self._most, 'seed')} was reached{self._advice}"
        if wanted == mean.seeds and counts_stored:  # as a summary of the file will
            while wanted < self._most and all(
                map(runner.has, self._runs(mean.combinations, range(wanted, wanted + 1)))
            ):
                wanted += 1
        more = self._runs(mean.combinations, range(mean.seeds, min(wanted, self._most)))
        mean.seeds, mean.runs = min(wanted, self._most), mean.runs + more
        return more

    def _judged(self, own: pd.DataFrame, seeds: int) -> tuple[int, float, str]:
        """The seeds that it wants, the reach of its interval, and why no more would help."""
        from noah_mesa.analysis import columns, stopping, twins
        from noah_mesa.analysis.intervals import Interval
        from noah_mesa.experiments.reports import summaries

        if own["error"].notna().all():
            return seeds, nan, "Every run there failed"
        own, is_forked = summaries.renamed(own), columns.is_forked(own).all()
        y = self._outcome = summaries.checked_outcome(own, self._outcome)
        values = summaries.with_failures(own, y)[y].astype(float)
        if not is_forked:
            row = summaries.sweep_table(own, [], y).iloc[0][[y, "low", "high"]]
        elif own[STATUS].eq(SAME_VALUES).all():  # nothing was changed, so 0 is exact
            return seeds, 0, ""
        elif len(twins.paired(own, y)) < len(own):
            return seeds, nan, "The runs there have no unchanged twins to differ from"
        else:
            row = summaries.changes_table(own, [], y).iloc[0][["difference", "low", "high"]]
            values -= own[y + UNCHANGED].astype(float)
        interval = Interval(*row.astype(float))
        if not isfinite(interval.mean):
            return seeds, nan, "A run there failed or has no finite value, so there is no mean"
        bounds, reach = summaries.bounds_of(own, y), stopping.reach_of(interval)
        span = bounds[1] - bounds[0] if bounds else inf
        # Many points make many runs of one round, and the rule counts those.
        runs, are_equal = len(own), stopping.are_all_equal(values)
        wanted = stopping.seeds_wanted(runs, reach, self._target.precision, span, are_equal)
        if wanted == runs and isnan(reach):
            return seeds, nan, "All the runs there gave one value, which shows no noise to measure"
        return -(-wanted * seeds // runs), reach, ""
