"""Mesa's `DataCollector`, with agent reporters that do the same in Mesa 3.3 and 3.5."""

from collections.abc import ItemsView, Iterable, KeysView, Mapping, Sized, ValuesView
from copy import deepcopy
from enum import Enum
from functools import cached_property
from itertools import chain
from numbers import Number
from typing import Any

import mesa
from mesa.discrete_space import DiscreteSpace

from noah_mesa.core.attributes import Attributes

_CONSTANT = {int, float, str, bool, type(None)}
_VIEWS = (KeysView, ValuesView, ItemsView)


class BaseCollector(mesa.DataCollector):
    """A value is kept as it was then. An attribute that only some agents lack is None for those."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._attributes = Attributes()
        super().__init__(*arguments, **keywords)

    def collect(self, model: mesa.Model) -> None:
        super().collect(model)
        self._attributes.check(model)

    def get_agent_vars_dataframe(self) -> Any:
        self._attributes.say_never_found()
        return super().get_agent_vars_dataframe()

    def get_agenttype_vars_dataframe(self, agent_type: type) -> Any:
        self._attributes.say_never_found()
        return super().get_agenttype_vars_dataframe(agent_type)

    def _new_agent_reporter(self, name: str, reporter: Any) -> None:
        super()._new_agent_reporter(name, self._lenient(reporter))

    def _new_agenttype_reporter(self, agent_type: type, name: str, reporter: Any) -> None:
        super()._new_agenttype_reporter(agent_type, name, self._lenient(reporter))

    def _record_agents(self, model: mesa.Model) -> list[tuple[Any, ...]]:
        return _records(model, self._step(model), model.agents, self.agent_reporters)

    def _record_agenttype(self, model: mesa.Model, agent_type: type) -> list[tuple[Any, ...]]:
        agents = model.agents_by_type.get(agent_type) or model.agents.select(agent_type=agent_type)
        return _records(model, self._step(model), agents, self.agenttype_reporters[agent_type])

    def _step(self, model: Any) -> Any:
        return now_of(model)

    def _lenient(self, reporter: object) -> object:
        return self._attributes.reporter(reporter) if isinstance(reporter, str) else reporter


def now_of(model: mesa.Model) -> Any:
    """From Mesa 3.5 a model has a clock, by which its agents are recorded."""
    return model.time if hasattr(mesa.Model, "run_for") else model.steps


class Copier:
    """Copies values as they are now. The model, its agents and its cells stay themselves."""

    def __init__(self, model: mesa.Model) -> None:
        self._model = model

    def __call__(self, value: Any) -> Any:
        if type(value) in _CONSTANT or isinstance(value, Enum | Number):
            return value
        if type(value) is tuple:
            return value if _CONSTANT.issuperset(map(type, value)) else tuple(map(self, value))
        try:
            return deepcopy(list(value) if isinstance(value, _VIEWS) else value, self._unchanged)
        except TypeError:  # as for a generator or an open file
            return value

    def copy_records(self, collector: mesa.DataCollector, time: float) -> None:
        """Mesa keeps the very values that the agents had, which may yet change."""
        by_type = collector._agenttype_records.get(time, {}).values()
        for rows in (collector._agent_records.get(time, []), *by_type):
            if not _CONSTANT.issuperset(map(type, chain.from_iterable(rows))):  # which is seldom
                rows[:] = map(self, rows)

    @cached_property
    def _unchanged(self) -> dict[int, object]:
        model = self._model
        parts = [one for one in vars(model).values() if not isinstance(one, Sized)]
        cells = [cell for one in parts if isinstance(one, DiscreteSpace) for cell in one.all_cells]
        return {id(one): one for one in (model, *model.agents, *parts, *cells)}


def _records(
    model: mesa.Model, step: float, agents: Iterable[mesa.Agent], reporters: Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    kept = Copier(model)
    return [
        (step, agent.unique_id, *[kept(report(agent)) for report in reporters.values()])
        for agent in agents
    ]
