"""A model's own record: every row of its collectors, with the step at which it was collected."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

import mesa
import pandas as pd

from noah_mesa.core.collector import Copier, now_of
from noah_mesa.core.tables import Builders, Tables, collected

#: For one reporter: how many steps had been begun as each value was collected, and the values.
Column = tuple[list[int], list[Any]]
_KEYS = ["step", "from the last"]


@dataclass
class _Record:
    """What was observed of one collector."""

    collector: mesa.DataCollector
    steps: list[int] = field(default_factory=list)  # for each row: what Mesa's counter showed
    begun: list[int] = field(default_factory=list)  # and how many steps had been begun
    times: dict[float, int] = field(default_factory=dict)  # Mesa 3.5 records agents by its clock
    last: int = -1  # how many steps had been begun at its last collection

    @property
    def rows(self) -> int:
        return min(map(len, self.collector.model_vars.values()), default=0)

    def step_at(self, time: float) -> float:
        return self.times.get(time, time)

    def number_new_rows(self, step: int, begun: int) -> None:
        new = self.rows - len(self.steps)
        self.steps += [step] * new
        self.begun += [begun] * new
        self.last = begun


class Recorder:
    def __init__(self) -> None:
        #: It is None until its constructor has called Mesa's.
        self.model: Any = None
        self.begun = 0
        self._records: dict[int, _Record] = {}
        self._counter: list[int] = []  # what Mesa's showed at the start, and after each step

    @property
    def collectors(self) -> list[mesa.DataCollector]:
        return [record.collector for record in self._all_records()]

    def collected(self, collector: mesa.DataCollector, model: object) -> None:
        """It ignores another model's, such as a copy with which an agent looks ahead."""
        if self.model is None or not (model is self.model or collector in self._held()):
            return
        record, step, now = self._record_of(collector), int(self.model.steps), now_of(self.model)
        # The model may have emptied its collector, or have cut off its oldest rows.
        gone = max(0, len(record.steps) + 1 - record.rows)
        del record.steps[:gone], record.begun[:gone]
        record.number_new_rows(step, self.begun)
        record.times[now] = step
        Copier(self.model).copy_records(collector, now)

    def kept(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        if self.model is None or not isinstance(row, dict):
            return row
        copier = Copier(self.model)
        return {name: copier(value) for name, value in row.items()}

    def end_step(self) -> None:
        """Call it once the model is built, too."""
        self._counter.append(int(self.model.steps))
        self.number_unheard_rows()

    def number_unheard_rows(self) -> None:
        """A subclass of the collector may have a `collect` that never calls Mesa's."""
        for record in self._records.values() if self.begun else self._all_records():
            if record.rows > len(record.steps):
                record.number_new_rows(int(self.model.steps), self.begun)

    def uncollected(self) -> list[mesa.DataCollector]:
        """Those that have not collected during the last step."""
        return [record.collector for record in self._all_records() if record.last < self.begun]

    def columns(self) -> dict[str, Column]:
        """Of all the model reporters. These lists are not copies."""
        return {
            name: (record.begun, values)
            for record, own in self._named_values()
            for name, values in own.items()
        }

    def latest(self, but: mesa.DataCollector | None) -> dict[str, Any]:
        return {
            name: values[len(record.steps) - 1] if record.steps else None
            for record, own in self._named_values()
            for name, values in own.items()
            if record.collector is not but
        }

    def tables(self, series: str) -> Tables:
        builders: Builders = {series: self._series}
        for record in self._all_records():
            for name, build in collected(record.collector, "step", record.step_at).items():
                is_agents = name not in record.collector.tables
                if is_agents and name in builders and name != series:
                    builders[name] = partial(_agents_joined, builders[name], build)
                else:
                    builders[_free(name, builders)] = build
        return Tables(builders)

    def _series(self) -> pd.DataFrame:
        parts = []
        for record, own in self._named_values():
            columns = {
                "step_own" if n == "step" else n: v[: len(record.steps)] for n, v in own.items()
            }
            parts.append(pd.DataFrame({"step": pd.Series(record.steps, dtype=int)} | columns))
        if len(parts) < 2:
            return parts[0] if parts else pd.DataFrame({"step": self._counter})
        for part in parts:  # where a step has several rows, the last of each stand together
            part[_KEYS[1]] = -part.groupby("step").cumcount(ascending=False)
        joined = reduce(partial(pd.merge, on=_KEYS, how="outer"), parts)
        return joined.drop(columns=_KEYS[1])

    def _named_values(self) -> list[tuple[_Record, dict[str, list[Any]]]]:
        """A reporter that has the name of one in an earlier collector is NAME_2."""
        names: dict[str, None] = {}
        found = []
        for record in (record for record in self._all_records() if record.collector.model_vars):
            own = {_free(name, names): one for name, one in record.collector.model_vars.items()}
            names |= dict.fromkeys(own)
            found.append((record, own))
        return found

    def _all_records(self) -> list[_Record]:
        """First those that the model holds, in the order of its attributes."""
        held = {id(collector): self._record_of(collector) for collector in self._held()}
        return list((held | self._records).values())

    def _held(self) -> list[mesa.DataCollector]:
        members = (vars(self.model).get("datacollector"), *vars(self.model).values())
        return [one for one in members if isinstance(one, mesa.DataCollector)]

    def _record_of(self, collector: mesa.DataCollector) -> _Record:
        if id(collector) not in self._records:
            self._records[id(collector)] = _Record(collector)
        return self._records[id(collector)]


def _free(name: str, taken: Mapping[str, object]) -> str:
    names = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(one for one in names if one not in taken) if name in taken else name


def _agents_joined(first: Any, second: Any) -> pd.DataFrame:
    table: pd.DataFrame = first().merge(second(), "outer", ["step", "agent"], suffixes=("", "_2"))
    return table
