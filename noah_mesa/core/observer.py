"""Lets us hear the calls of a method of a user's class, however they are made."""

from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar

_MARK = "_is_observed"
_Thing = TypeVar("_Thing")


def observe(kind: type, name: str, caller: Callable[..., object]) -> None:
    """From now on `caller(method, self, ...)` makes each call of a method that `kind` defines."""
    method = vars(kind).get(name)
    if not isinstance(method, FunctionType) or unobserved(method) is not method:
        return

    @wraps(method)
    def observed(self: object, /, *arguments: Any, **keywords: Any) -> object:
        return caller(method, self, *arguments, **keywords)

    vars(observed)[_MARK] = True
    setattr(kind, name, observed)


def unobserved(thing: _Thing) -> _Thing:
    """A method as its user wrote it, so that its hash does not change once it has run."""
    is_ours = isinstance(thing, FunctionType) and _MARK in vars(thing)
    return vars(thing)["__wrapped__"] if is_ours else thing
