"""Finds every place in a strategy's code where the whole team could keep one value."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from noah_mesa.agents.strategy import Strategy
from noah_mesa.core.ownership import is_users


class Place(NamedTuple):
    name: str  # as a student would look for it
    variable: str  # as the code spells it
    value: Any


def is_strategy_code(thing: object) -> bool:
    """Whether this module, class or function belongs to a strategy, and not to a library."""
    if isinstance(thing, type) and issubclass(thing, Strategy):
        return True
    if isinstance(thing, FunctionType):  # its __module__ may be borrowed, by functools.wraps
        module = thing.__globals__.get("__name__")
    else:
        module = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__
    return _is_strategy_module(str(module))


@cache
def _is_strategy_module(name: str) -> bool:
    return is_users(name) or name.startswith("noah_mesa.agents.strategies")


def places_in(code: object) -> Iterator[Place]:
    """Those of one class or function. Their values lead to more code."""
    if isinstance(code, type):
        for name, value in _variables(vars(code)):
            yield Place(f"The class attribute {code.__name__}.{name}", name, value)
    elif isinstance(code, FunctionType):
        function = f"{code.__qualname__.replace('.<locals>', '')}()"
        for name, value in _defaults(code):
            yield Place(f"The default argument {name} of {function}", name, value)
        for name, cell in zip(code.__code__.co_freevars, code.__closure__ or (), strict=True):
            if name == "__classdict__":  # Python 3.14 keeps it, to work out annotations
                continue
            with suppress(ValueError):  # not assigned yet
                yield Place(f"The closure variable {name} of {function}", name, cell.cell_contents)
        for name, value in _variables(vars(code)):
            yield Place(f"The attribute {name} of the function {function}", name, value)


def globals_in(scope: Mapping[str, Any]) -> Iterator[Place]:
    file = Path(scope.get("__file__") or scope.get("__name__", "")).name
    for name, value in _variables(scope):
        yield Place(f"The global {name} in {file}", name, value)


def code_behind(thing: object) -> list[object]:
    """The modules, classes and functions that this one is built on, or wraps."""
    if isinstance(thing, type):
        methods = [value for name, value in vars(thing).items() if name.startswith("__")]
        return [*thing.__bases__, sys.modules.get(thing.__module__), *filter(callable, methods)]
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if isinstance(thing, cached_property):
        return [thing.func]
    if isinstance(thing, staticmethod | classmethod | MethodType):
        return [thing.__func__]
    return [getattr(thing, "__dict__", {}).get("__wrapped__")] if callable(thing) else []


def _variables(scope: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Python keeps its own books under names like __annotations__ and _member_map_."""
    return [(name, v) for name, v in scope.items() if name == "_" or not name[0] == name[-1] == "_"]


def _defaults(function: FunctionType) -> list[tuple[str, Any]]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    by_position = zip(reversed(names), reversed(function.__defaults__ or ()), strict=False)
    return [*by_position, *(function.__kwdefaults__ or {}).items()]
