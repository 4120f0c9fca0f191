"""Packs a user's classes and functions for a process that cannot import them."""

import io
import sys
from functools import lru_cache
from types import FunctionType
from typing import Any

import cloudpickle

from agents.checks import InputError
from noah_mesa.ownership import is_users

_CACHED = type(lru_cache(len))


def packed(field: str, thing: object) -> bytes:
    """The user's code goes as it is in memory, so every game unpacks a copy of its own."""
    parcel = io.BytesIO()
    pickler = _Pickler(parcel)
    try:
        pickler.dump(thing)
    except Exception as error:
        raise InputError(field, f"cannot be sent to another process: {error}") from error
    finally:
        for module in pickler.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return parcel.getvalue()


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.registered: list[Any] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, _CACHED) and is_users(thing.__module__):  # it would go by name
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        name = thing.__module__ if isinstance(thing, type | FunctionType) else None
        by_value = cloudpickle.list_registry_pickle_by_value()
        if name and name in sys.modules and name not in by_value and is_users(name):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.registered.append(sys.modules[name])
        return super().reducer_override(thing)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
