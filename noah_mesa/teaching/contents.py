"""What a value holds, as bytes that change when it does."""

import inspect
import io
import itertools
import pickle
from contextlib import suppress
from functools import cached_property
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from noah_mesa.teaching.places import code_behind, is_strategy_code

# Libraries whose objects hold the user's data. Those of the others, such as loggers and consoles,
# change for reasons of their own.
_HOLDERS = {
    *("builtins", "array", "collections", "functools", "itertools", "queue", "random", "types"),
    *("networkx", "numpy", "pandas"),
}


def contents(value: object, code: list[object]) -> bytes:
    """Adds to `code` the modules, classes and functions that it comes across."""
    if isinstance(value, type | FunctionType | ModuleType):  # most values are, so be quick
        code.append(value)
        return b"%d" % id(value)
    written = io.BytesIO()
    with suppress(Exception):  # nested too deeply, say: what was read until then must do
        _Reader(written, code).dump(value)
    return written.getvalue()


class _Reader(pickle.Pickler):
    """Pickle walks a large table far faster than Python could. Nothing is ever unpickled."""

    def __init__(self, file: io.BytesIO, code: list[object]) -> None:
        super().__init__(file, protocol=4)
        self._code = code

    def reducer_override(self, thing: Any) -> Any:
        # As a pickle's "state", the parts may lead back to the thing itself.
        return NotImplemented if thing is object else (object, (), [self._parts(thing)])

    def _parts(self, thing: Any) -> object:
        if isinstance(thing, type | FunctionType | ModuleType):
            self._code.append(thing)
            return id(thing)
        self._code += [type(thing), *code_behind(thing)]
        if isinstance(thing, MethodType):  # a library's may be bound to its own state
            return thing.__self__ if is_strategy_code(type(thing.__self__)) else None
        if isinstance(thing, GeneratorType):
            return list(inspect.getgeneratorlocals(thing).items())
        if isinstance(thing, itertools.count):
            return repr(thing)
        module = str(type(thing).__module__)
        is_holder = module.partition(".")[0] in _HOLDERS or module.startswith("noah_mesa.agents.")
        if inspect.isbuiltin(thing) or not (is_holder or is_strategy_code(type(thing))):
            return None
        try:
            recipe: list[Any] = [*thing.__reduce_ex__(4), None, None, None]
        except Exception:  # a lock, or an open file
            return None
        _, arguments, state, items, pairs, *_ = recipe
        return arguments, _without_caches(thing, state), list(items or ()), list(pairs or ())


def _without_caches(thing: object, state: object) -> object:
    if not isinstance(state, dict):
        return state or []
    return [
        (name, value)
        for name, value in state.items()
        if not str(name).startswith("__")
        and not isinstance(getattr(type(thing), str(name), None), cached_property)
    ]
