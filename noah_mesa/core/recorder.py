"""Follows any Mesa model step by step, and reads its `DataCollector` without changing that."""

import dis
from itertools import takewhile
from typing import Any

import mesa
import pandas as pd

from noah_mesa.core.collector import BaseCollector
from noah_mesa.core.ownership import methods_of
from noah_mesa.core.tables import Builders, Tables, collected, measured, require_attributes


class Recorder:
    """The keywords are more reporters, as for `mesa.DataCollector`."""

    def __init__(self, model: Any, **reporters: Any) -> None:
        self._model, self._theirs = model, collector_of(model)
        require_attributes(model, more := reporters.pop("model_reporters", {}))
        self._ours = BaseCollector({"step": "steps"} | more, **reporters)
        # Mesa's tutorial collects as a step begins. Such a row shows the step before.
        self._lag = int(_collects_first(type(model)))
        self._rows: dict[int, int] = {}  # by step, the row of theirs that shows its end
        self._row_count = 0
        self.look()

    def look(self) -> None:
        """Call it after each step."""
        self._ours.collect(self._model)
        count = len(next(iter(self._theirs.model_vars.values()), ()))
        if count > self._row_count:
            self._rows[max(0, self._model.steps - self._lag)] = count - 1
        self._row_count = count

    def latest(self) -> dict[str, Any]:
        """The model's reporters: as it has collected them after this step, or else afresh."""
        if (row := self._rows.get(self._model.steps)) is None:
            return measured(self._model, self._theirs.model_reporters)
        return {name: values[row] for name, values in self._theirs.model_vars.items()}

    def collected_since(self, first: int) -> dict[int, dict[str, Any]]:
        """By step: what the model has collected, and the added reporters. This calls none."""
        theirs, found = self._theirs.model_vars.items(), {}
        ours = [pair for pair in self._ours.model_vars.items() if pair[0] != "step"]
        for step in range(first, len(self._ours.model_vars["step"])):
            found[step] = {name: values[step] for name, values in ours}
            if (row := self._rows.get(self._ours.model_vars["step"][step])) is not None:
                found[step] |= {name: values[row] for name, values in theirs}
        return found

    def tables(self, series: str) -> Tables:
        builders: Builders = {series: self._series}
        return Tables(builders | collected(self._theirs, "step") | collected(self._ours, "step"))

    def _series(self) -> pd.DataFrame:
        """A row for each step that the model has collected, and for the last."""
        ours: pd.DataFrame = self._ours.get_model_vars_dataframe()
        if not self._theirs.model_reporters:
            return ours
        columns = self._theirs.model_vars.items()
        rows = {step: {n: values[row] for n, values in columns} for step, row in self._rows.items()}
        rows[self._model.steps] = self.latest()
        theirs = pd.DataFrame(list(rows.values()), list(rows))
        theirs = theirs.drop(columns=ours.columns, errors="ignore")
        return ours.join(theirs, on="step", how="inner").reset_index(drop=True)


def collector_of(model: Any) -> Any:
    """The model's own, whatever it calls it, or else an empty one."""
    members = (getattr(model, "datacollector", None), *vars(model).values())
    return next(
        (one for one in members if isinstance(one, mesa.DataCollector)), mesa.DataCollector()
    )


def _collects_first(kind: type) -> bool:
    """Whether its `step` collects before it has called or changed anything."""
    for method in methods_of(kind):
        if method.__name__ == "step" and "collect" in method.__code__.co_names:
            before = takewhile(lambda one: one.argval != "collect", dis.get_instructions(method))
            return not any(one.opname.startswith(("CALL", "STORE_ATTR")) for one in before)
    return False
