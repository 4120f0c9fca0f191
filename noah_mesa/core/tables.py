"""A run's tables by name, and those that any Mesa `DataCollector` can give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from noah_mesa.core.errors import InputError, ModelError, is_finite, shown, unknown

if TYPE_CHECKING:
    import pandas as pd

Builders = dict[str, Callable[[], "pd.DataFrame"]]
REPORTERS = ("model_reporters", "agent_reporters", "agenttype_reporters")


class Tables(Mapping[str, "pd.DataFrame"]):
    """Each table is built when it is asked for, and is the caller's to change."""

    def __init__(self, builders: Builders) -> None:
        self._builders = builders

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._builders:
            raise KeyError(unknown("a table", name, self._builders))
        return self._builders[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._builders)

    def __len__(self) -> int:
        return len(self._builders)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


def collected(collector: Any, time: str, step_at: Callable[[float], float] = int) -> Builders:
    """Its own tables, one of all agents, and one for each type of agent that has reporters.

    Mesa 3.5 records agents by its clock. `step_at` gives the step for each time.
    """

    def tidy(frame: Callable[..., pd.DataFrame], *kind: type) -> pd.DataFrame:
        table = frame(*kind)
        if table.index.nlevels < 2:  # Mesa gives a table of no agents their names as its rows
            table = table.iloc[:0]
        steps, agents = (table.index.get_level_values(level) for level in (0, -1))
        table = table.reset_index(drop=True).drop(columns=[time, "agent"], errors="ignore")
        table.insert(0, "agent", agents)
        table.insert(0, time, steps.map({now: step_at(now) for now in steps.unique()}).astype(int))
        return table

    builders: Builders = {n: partial(collector.get_table_dataframe, n) for n in collector.tables}
    if collector.agent_reporters:
        builders["agents"] = partial(tidy, collector.get_agent_vars_dataframe)
    for kind in collector.agenttype_reporters:
        builders[kind.__name__] = partial(tidy, collector.get_agenttype_vars_dataframe, kind)
    return builders


def checked_reporters(**given: Any) -> dict[str, dict[Any, Any]]:
    """The keywords of a `DataCollector`, each a dict."""
    for name, reporters in given.items():
        by_type = name == "agenttype_reporters"
        if reporters is not None and not (
            isinstance(reporters, Mapping)
            and all(isinstance(key, type if by_type else str) for key in reporters)
            and all(isinstance(one, Mapping) == by_type for one in reporters.values())
        ):
            wanted = (
                "classes of agent to their reporters" if by_type else "column names to reporters"
            )
            raise InputError(name, f"must map {wanted}, not {shown(reporters)}")
    return {name: dict(given.get(name) or {}) for name in REPORTERS}


def agent_tables(**reporters: Any) -> dict[str, Any]:
    """From those keywords: the reporters of agents, by the name of the table that they fill."""
    by_type = {kind.__name__: one for kind, one in reporters["agenttype_reporters"].items()}
    return by_type | ({"agents": one} if (one := reporters["agent_reporters"]) else {})


def require_attributes(model: Any, reporters: Mapping[str, Any]) -> None:
    for name in reporters.values():
        if isinstance(name, str) and not hasattr(model, name):
            known = [
                one for one, value in vars(model).items() if is_finite(value) and one[0] != "_"
            ]
            raise ModelError("model_reporters", unknown("an attribute of the model", name, known))


def measured(model: Any, reporters: Mapping[str, Any]) -> dict[str, Any]:
    """What these model reporters give now."""
    import mesa

    if not reporters:
        return {}
    require_attributes(model, reporters)
    collector = mesa.DataCollector(dict(reporters))
    collector.collect(model)
    return {name: value for name, [value] in collector.model_vars.items()}
