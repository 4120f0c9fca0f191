"""Fits a model's parameters to observed data, and says how sure the fit is."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import gcd, isnan
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.analysis.fitting.kinds import CHOICE, WEIGHT
from noah_mesa.core.errors import InputError, counted, say
from noah_mesa.core.files.observed import FINAL, read_observed, steps_in
from noah_mesa.core.parameters import count
from noah_mesa.core.setup import Setup
from noah_mesa.experiments.experiment import OPTIONS, Experiment
from noah_mesa.experiments.held import HELD, held_in
from noah_mesa.experiments.lag import lag_of
from noah_mesa.experiments.readings import Cell, is_over_time, readings, reporters_in
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.unknowns import unknowns_of
from noah_mesa.experiments.values import require_few_enough

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.analysis.fitting.data import Floats

RUNS, FEWEST_RUNS = 2000, 20
_AT_FIRST = 2  # runs, which show what the model reports
_LAGS = (
    "the model collects as a step begins, so its row of step 1 shows it as it is built. The fit "
    "holds step 0 of the data against that row, and so on. A forecast keeps the model's numbers"
)


def calibrate(
    observed: str | PathLike[str] | pd.DataFrame,
    vary: Mapping[str, Any] | None = None,
    *,
    runs: int = RUNS,
    **options: Any,
) -> pd.DataFrame:
    """Find the values with which a model makes data like these, and return draws of them.

        fit = calibrate("cases.csv", {"beta": (0.05, 0.9)}, model_class=Sir, steps=60)
        fit_intervals(fit)
        plot_fit(fit)
        forecast = sweep(fit, model_class=Sir, steps=90, series_every=1, out="forecast.db")

    Args:
        observed: A CSV or Excel file, or a DataFrame, with a column of steps and columns that
            are named like the model's reporters. One row with no step holds final values.
        vary: The parameters or settings to fit, each with (low, high) or a list. Before the data,
            all their values count as equally likely. Without an annotation, (1, 5) means whole
            numbers and (1.0, 5.0) fractions too.
        runs: The most runs that it may play.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.
            Without `steps`, a run ends at the last observed step, unless there are final values.

    Returns:
        A row for each draw, with a column for each parameter and a `weight`. The weights add up
        to 1. `attrs["findings"]` has the warnings that it prints, as a list of sentences.
    """
    from noah_mesa.experiments.reports.fit import summary

    calibration = Calibration(observed, runs, vary=vary, **options)
    with Runner(calibration.experiment) as runner:
        draws = calibration.draws(runner)
    for line in summary(draws):
        say(line)
    return draws


class Calibration:
    """Each run follows from the seed and from those before it, so a stored fit picks up again."""

    def __init__(
        self, observed: str | PathLike[str] | pd.DataFrame, runs: object, **given: Any
    ) -> None:
        self._observed = observed
        self._budget = count("runs", RUNS if runs is None else runs, low=FEWEST_RUNS)
        require_few_enough(self._budget)
        self.experiment = experiment = Experiment("calibrate", 1, **given)
        if len(experiment.seeds) > 1 and "seeds" not in experiment.setup.from_file:
            raise InputError("seeds", "each run of a fit has a seed of its own; give runs (--runs)")
        self._held = held_in(experiment)
        self._unknowns = unknowns_of(experiment)
        self._steps, self._lag = steps_in(observed), 0
        self._record_only()
        self.runs: list[Run] = []
        self._errors: list[str] = []

    def draws(self, runner: Runner) -> pd.DataFrame:
        import numpy as np
        import pandas as pd

        from noah_mesa.analysis.fitting import posterior as method
        from noah_mesa.analysis.fitting.data import Data
        from noah_mesa.experiments.fit_notes import notes_of

        unknowns, seed, budget = self._unknowns, self.experiment.seeds[0], self._budget
        runner.total = budget
        points = method.first_points(len(unknowns), budget, seed)
        first = self._results(runner, points[:_AT_FIRST])
        if any(one.error for one in first):
            first += self._results(runner, points[_AT_FIRST:])
        observed = self._read(first)
        is_watched = self._lacks_start(first)  # which plays one more run
        if is_watched and self._allow_for_lag(points[0].tolist(), [name for name, _ in observed]):
            if (budget := budget - len(first)) < FEWEST_RUNS // 2:
                raise InputError("runs", f"must be more than {self._budget} for this model")
            points, self._errors = method.first_points(len(unknowns), budget, seed), []
            first = self._results(runner, points[:_AT_FIRST])
        runner.total -= is_watched
        if any(isnan(x) for one in first for x in readings(one, list(observed), self._lag)):
            first += self._results(runner, points[len(first) :])
        observed = _reported(observed, first, self._lag)
        cells = list(observed)

        def play(points: Floats) -> Floats:
            played = [first.pop(0) for _ in range(len(first))]  # the first round has begun
            results = played + self._results(runner, points[len(played) :])
            return np.array([readings(result, cells, self._lag) for result in results])

        names = np.array([name for name, _ in cells])
        series = [np.flatnonzero(names == name) for name in dict.fromkeys(names)]
        data = Data(np.array(list(observed.values())), series)
        choices = {n: len(one.among) for n, one in enumerate(unknowns) if one.kind == CHOICE}
        try:
            found = method.posterior(play, data, len(unknowns), budget, seed, choices, is_watched)
        except method.TooFewRunsError:
            why = f"The first error: {self._errors[0]}" if self._errors else "Some had no value"
            problem = f"hardly any of {len(self.runs):,} runs gave a number for all the data"
            raise InputError("model", f"{problem}. {why}") from None

        notes = notes_of(found, unknowns, data, cells, budget - is_watched, self._errors)
        for name, rows in notes.items():
            runner.store.set_note(name, rows)
        columns = {
            one.column: list(map(one.cell, shares))
            for one, shares in zip(unknowns, found.draws.T.tolist(), strict=True)
        }
        draws = pd.DataFrame(columns | {WEIGHT: found.weights})
        # As text, since pandas copies and compares the attrs at every turn.
        draws.attrs["calibrate"] = json.dumps(notes)
        draws.attrs[HELD] = self._held
        draws.attrs["findings"] = [row["finding"] for row in notes["calibrate findings"]]
        return draws

    def _lacks_start(self, first: list[Result]) -> bool:
        """Whether the data have steps, and the model has no row before its first."""
        starts = [one.series["step"][:1] for one in first if one.series and "step" in one.series]
        return any(step != FINAL for step in self._steps) and bool(starts) and [0] not in starts

    def _allow_for_lag(self, point: Sequence[float], reporters: list[str]) -> bool:
        """It says whether there is any, so that the runs so far have kept the wrong rows."""
        experiment = self.experiment
        self._lag = lag_of(self._setup(point), experiment.seeds[0], reporters)
        if self._lag:
            say(_LAGS)
            if steps := experiment.setup.values.get("steps"):
                experiment.setup = experiment.setup.changed({"steps": count("steps", steps) + 1})
            experiment.options = replace(experiment.options, series_every=1)
        return bool(self._lag)

    def _record_only(self) -> None:
        """A run need not go on past the data, nor keep the steps between them."""
        experiment, steps = self.experiment, self._steps
        timed = [step for step in steps if step != FINAL]
        if timed and len(timed) == len(steps) and not experiment.setup.values.get("steps"):
            self._require_within(max(timed))
            experiment.setup = experiment.setup.changed({"steps": max(*timed, 1)})
        self._require_within(max(timed, default=0))
        rarest = int(OPTIONS["series_every"].high) if steps else 1
        self._every = gcd(*timed, experiment.options.series_every or 0) or rarest
        experiment.options = replace(experiment.options, series_every=self._every)

    def _length(self) -> int | None:
        """The most steps that a run can have, if that is known."""
        setups = (self._setup([share] * len(self._unknowns)) for share in (0, 1))
        lengths = [self.experiment.spec.length(setup.checked()) for setup in setups]
        return max(filter(None, lengths)) if all(lengths) else None

    def _require_within(self, step: int) -> None:
        if (length := self._length()) and step > length:
            problem = f"go on to step {step:,}, but a run ends after {counted(length, 'step')}"
            advice = "Play more steps, or count the data's steps from the start of a run"
            raise InputError("observed", f"the data {problem}. {advice}")

    def _setup(self, point: Sequence[float]) -> Setup:
        pairs = zip(self._unknowns, point, strict=True)
        return self.experiment.setup.changed({u.name: u.value(at) for u, at in pairs}, "vary")

    def _results(self, runner: Runner, points: Floats) -> list[Result]:
        """In the order of the points, whichever run ends first."""
        first = self.experiment.seeds[0] + len(self.runs)
        runs = [
            self.experiment.maker.runs(self._setup(point), [seed])[0]
            for seed, point in enumerate(points.tolist(), first)
        ]
        self.runs += runs
        found = {}
        for row in runner.play(runs) if runs else ():
            if stored := runner.store.get(row.record["run"]):
                found[row.parameters["seed"]] = stored[1]
        results = [found[run.seed] for run in runs]
        self._errors += [result.error for result in results if result.error]
        return results

    def _read(self, first: list[Result]) -> dict[Cell, float]:
        """The observed values, series by series, each in the order of its steps."""
        worked = [result for result in first if not result.error]
        if not worked:
            raise InputError("model", f"every run failed. The first: {first[0].error}")
        known = dict.fromkeys(name for result in worked for name in reporters_in(result))
        table, observed = read_observed(self._observed, list(known)), {}
        table = table.iloc[(table.index == FINAL).argsort(kind="stable")]
        for name, column in table.items():
            for step, value in zip(table.index.tolist(), column.tolist(), strict=True):
                if not isnan(value):
                    self._require_recorded(str(name), step, worked)
                    observed[str(name), step] = value
        self._require_within(table.index.max())
        return observed

    def _require_recorded(self, name: str, step: int, results: Iterable[Result]) -> None:
        if step == FINAL:
            return
        if step % self._every:
            raise InputError("observed", "its column of steps is in doubt; head that 'step'")
        if not any(is_over_time(one, name) for one in results) and step != self._length():
            problem = f"{name} is measured only at the end of a run, and not at step {step:,}"
            raise InputError("observed", f"{problem}. Write 'final' in place of its step")


def _reported(observed: dict[Cell, float], results: list[Result], lag: int) -> dict[Cell, float]:
    """Without those that no run has a number for, as step 0 if a model collects after a step."""
    rows = [readings(result, list(observed), lag) for result in results]
    lacking = [cell for cell, *own in zip(observed, *rows, strict=True) if all(map(isnan, own))]
    for name in dict.fromkeys(name for name, _ in lacking):
        steps = ["the end" if s == FINAL else f"step {s:,}" for n, s in lacking if n == name]
        where = ", ".join(steps[:3]) + f" and {len(steps) - 3:,} more" * (len(steps) > 3)
        if len(lacking) == len(observed):
            raise InputError("observed", f"the model reports no number for {name} at {where}")
        say(f"the model reports no number for {name} at {where}, so the data there are left out")
    return {cell: value for cell, value in observed.items() if cell not in lacking}
