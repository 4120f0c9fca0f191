"""Lets a simulation hear when its model starts and collects. Elsewhere Mesa acts as it always does.

A model collects wherever it likes, in its constructor too, so only Mesa's own methods can tell.
"""

import sys
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from random import Random
from typing import Any

import mesa
from mesa.discrete_space import CellCollection, DiscreteSpace
from mesa.experimental.continuous_space import ContinuousSpace

from noah_mesa.core.declaration import Values
from noah_mesa.core.observer import observe


class Listener:
    def inheriting(
        self, model: object, init: Callable[..., None], arguments: Sequence[Any], keywords: Values
    ) -> None:
        """Before the `__init__` of a model's base class, whose keywords it may change."""

    def starting(self, model: mesa.Model, keywords: Values) -> None:
        """Before `mesa.Model.__init__`, whose keywords it may change."""

    def lent_seed(self) -> int | None:
        """For a model that was given none."""
        return None

    def lent_generator(self) -> Random:
        """For a grid or an `AgentSet` that was given none. Mesa warns of those by itself."""
        return Random()

    def collected(self, collector: mesa.DataCollector, model: object) -> None:
        pass

    def failed(self, collector: mesa.DataCollector, model: object, error: Exception) -> None:
        """A reporter has raised this. It may raise a clearer one."""

    def kept(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        """The row that is to be added to a collector's table."""
        return row


_AFTER = "_after_collecting"
_NOBODY = Listener()
LISTENER = ContextVar("listener", default=_NOBODY)
_init, _collect = mesa.Model.__init__, mesa.DataCollector.collect
_add_table_row = mesa.DataCollector.add_table_row


@contextmanager
def heard_by(listener: Listener) -> Iterator[None]:
    token = LISTENER.set(listener)
    try:
        yield
    finally:
        LISTENER.reset(token)


def running_simulation() -> object:
    """A token that is equal for as long as one simulation runs, or else None."""
    return None if (listener := LISTENER.get()) is _NOBODY else weakref.ref(listener)


def after_collecting(collector: mesa.DataCollector, after: Callable[[Any], None]) -> None:
    """Have it called with the model each time, whether or not a simulation is running."""
    vars(collector)[_AFTER] = after


def hear_init(base: type) -> None:
    observe(base, "__init__", _heard_base)


def _heard_base(
    init: Callable[..., None], model: object, /, *arguments: Any, **keywords: Any
) -> None:
    LISTENER.get().inheriting(model, init, arguments, keywords)
    init(model, *arguments, **keywords)


@wraps(_init)
def _heard_init(model: mesa.Model, /, *arguments: Any, **keywords: Any) -> None:
    LISTENER.get().starting(model, keywords)
    _init(model, *arguments, **keywords)


@wraps(_collect)
def _heard_collect(self: mesa.DataCollector, model: object) -> None:
    try:
        _collect(self, model)
    except Exception as error:
        LISTENER.get().failed(self, model, error)
        raise
    LISTENER.get().collected(self, model)
    if after := vars(self).get(_AFTER):
        after(model)


@wraps(_add_table_row)
def _heard_row(
    self: mesa.DataCollector, table_name: str, row: Any, ignore_missing: bool = False
) -> None:
    _add_table_row(self, table_name, LISTENER.get().kept(row), ignore_missing)


def _heard_generator(*seed: Any) -> Random:
    return Random(*seed) if seed else LISTENER.get().lent_generator()


for _kind in (mesa.agent.AgentSet, CellCollection, ContinuousSpace, DiscreteSpace):
    vars(sys.modules[_kind.__module__])["Random"] = _heard_generator
mesa.Model.__init__ = _heard_init
mesa.DataCollector.collect = _heard_collect
mesa.DataCollector.add_table_row = _heard_row
