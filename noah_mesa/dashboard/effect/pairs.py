"""The paired futures of one change, and their difference as plain data for browser/effect.vue."""

from dataclasses import replace

import numpy as np
import pandas as pd

from noah_mesa.analysis.intervals import FEWEST_SEEDS, UNBOUNDED, mean_intervals
from noah_mesa.core.changes import Change
from noah_mesa.core.errors import is_finite
from noah_mesa.core.pickling import packed
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.futures import NOT_REPEATED, RefusedError
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run

PAIRS = 32
_MOST_ROWS, _MOST_POINTS = 500, 120  # that a worker sends, and that are drawn
_NO_BAND = f"Nothing is known of its limits, so a band needs {FEWEST_SEEDS} pairs."
_NO_EFFECT = "No future differs from its twin."
_READ_ONCE = " The model may read the value only when it is built."
_NO_CHANCE = (
    "All the pairs are alike. Either chance plays no part from here on, or the model keeps its "
    "generators where only `reseed` in its spec could reach them."
)


class Pairs:
    """Both of a pair get the same new luck. Changes that came later are left out of both."""

    def __init__(self, kit: Kit, choices: Choices, step: int, past: str, length: int) -> None:
        """This loads the code. `past` is the fingerprint of the run on the screen."""
        self._spec, self._step, self._past = kit.spec, step, past
        earlier = [one for one in choices.changes if one.step < step]
        self._changes = [one for one in choices.changes if one.step == step]
        futures = [
            replace(choices, changes=(*earlier, Change(step, "luck", number=luck), *own))
            for luck in range(1, PAIRS + 1)
            for own in (self._changes, [])
        ]
        setups = kit.setups(futures)
        asked = Experiment("sweep", 1, setups[0], **kit.reporters(setups[0]))
        self.runs: list[Run] = [
            asked.maker.runs(setup, [choices.seed])[0]._replace(watched=(step,)) for setup in setups
        ]
        #: One is played twice, since chance from outside the seed may show only after the change.
        self.order = [*self.runs[:4], self.runs[0], *self.runs[4:]]
        self.reporters = packed("model_reporters", asked.reporters)
        self.every = max(1, length // _MOST_ROWS)
        self._series: dict[str, pd.DataFrame] = {}  # by the name of the run

    def add(self, run: Run, result: Result) -> None:
        if result.error:  # to leave it out would be to keep only the lucky ones
            raise RefusedError(f"A future failed: {result.error}")
        if result.pasts.get(self._step) != self._past:
            raise RefusedError(NOT_REPEATED)
        rows = pd.DataFrame(result.series)
        rows = rows.drop_duplicates(time := rows.columns[0], keep="last").set_index(time)
        numbers = rows.infer_objects().select_dtypes(["number", "bool"])
        numbers = numbers[[name for name in numbers if self._spec.repeats(str(name))]].astype(float)
        if not self._series.setdefault(run.name, numbers).equals(numbers):
            raise RefusedError(NOT_REPEATED)

    def picture(self, outcome: str) -> Values:
        # Only the first ones, since futures that end early are played sooner.
        known = [self._series.get(run.name) for run in self.runs]
        count = next((i for i, one in enumerate(known) if one is None), len(known)) // 2
        series = [self._series[run.name] for run in self.runs[: 2 * count]]
        about: Values = {"pairs": count, "most_pairs": PAIRS, "outcomes": [], "points": []}
        # One that only the changed game measures has no difference.
        names = [n for n in series[0] if all(n in one for one in series)] if series else []
        if not names:
            return about | {"remark": "It reports no numbers over time." * bool(series)}
        outcome = str(next(n for n in (outcome, self._spec.declared.goal, *names) if n in names))

        # A run that has ended stays as it ended.
        table = pd.concat([one[outcome] for one in series], axis=1).sort_index().ffill()
        after = table[table.index >= min(self._step, table.index[-1])]
        after = after.iloc[
            np.unique(np.linspace(0, len(after) - 1, _MOST_POINTS).round().astype(int))
        ]
        cells = after.to_numpy()
        differences = pd.DataFrame((cells[:, ::2] - cells[:, 1::2]).T, columns=after.index)
        bounds = self._spec.bounds(
            outcome, pd.DataFrame([self._spec.columns(self.runs[0].stored["values"], {})])
        )
        band = mean_intervals(differences, "mean", UNBOUNDED if bounds else None)
        if bounds:
            band = band.clip(bounds[0] - bounds[1], bounds[1] - bounds[0])
        points = [
            [float(time), *(end if is_finite(end) else None for end in ends)]
            for time, *ends in band.itertuples()
        ]
        remark = self._remark(series, differences, has_bounds=bool(bounds))
        return about | {"outcomes": names, "outcome": outcome, "points": points, "remark": remark}

    def _remark(
        self, series: list[pd.DataFrame], differences: pd.DataFrame, has_bounds: bool
    ) -> str:
        if len(differences) < 2:
            return ""
        if all(one.equals(twin) for one, twin in zip(series[::2], series[1::2], strict=True)):
            names = (name for one in self._changes if one.kind == "set" for name in one.values)
            return _NO_EFFECT + _READ_ONCE * any(not self._spec.is_declared_live(n) for n in names)
        if all(one.equals(series[i % 2]) for i, one in enumerate(series)):
            return _NO_CHANCE
        return "" if has_bounds or len(differences) >= FEWEST_SEEDS else _NO_BAND
