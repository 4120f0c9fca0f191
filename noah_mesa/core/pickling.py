"""Pickles that hold a user's code itself, where `pickle` would hold only its name."""

import io
import pickle
import sys
from functools import cached_property, lru_cache, reduce
from types import FunctionType
from typing import Any

import cloudpickle

from noah_mesa.core.code import FILE_MODULE
from noah_mesa.core.errors import InputError
from noah_mesa.core.ownership import is_users

_CACHED = type(lru_cache(len))
_PROTOCOL = pickle.DEFAULT_PROTOCOL


def packed(field: str, thing: object) -> bytes:
    """The user's code goes as it is in memory, so every game unpacks a copy of its own."""
    try:
        return _Pickler().packed(thing)
    except Exception as error:
        raise InputError(field, f"cannot be sent to another process: {error}") from error


def forget_classes() -> None:
    """Or cloudpickle would reuse one that it has unpacked before, with all that a run set on it."""
    cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()


def reduced(model: object) -> Any:
    """For `__reduce_ex__`: with the code that another process could not find by its name."""
    pickler = _ModelPickler(model)
    data = pickler.packed(model)
    return (pickle.loads, (data,)) if pickler.holds_code else object.__reduce_ex__(model, _PROTOCOL)


class _Pickler(cloudpickle.Pickler):
    def __init__(self) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file)
        self._registered: list[Any] = []

    def packed(self, thing: object) -> bytes:
        try:
            self.dump(thing)
        finally:
            for module in self._registered:
                cloudpickle.unregister_pickle_by_value(module)
        return self._file.getvalue()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, _CACHED) and is_users(thing.__module__):  # it would go by name
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if type(thing) is cached_property:  # before Python 3.12 it holds a lock
            return cached_property, (thing.func,), {"attrname": thing.attrname}
        name = thing.__module__ if isinstance(thing, type | FunctionType) else None
        by_value = cloudpickle.list_registry_pickle_by_value()
        if name and name in sys.modules and name not in by_value and is_users(name):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self._registered.append(sys.modules[name])
        return super().reducer_override(thing)


class _ModelPickler(_Pickler):
    def __init__(self, model: object) -> None:
        super().__init__()
        self._model = model
        self.holds_code = False

    def reducer_override(self, thing: Any) -> Any:
        if thing is self._model:
            return object.__reduce_ex__(thing, _PROTOCOL)
        if isinstance(thing, type | FunctionType | _CACHED):
            if _is_found_by_name(thing):
                return NotImplemented
            self.holds_code |= thing.__module__ != "builtins"  # as the type of a method is
        return super().reducer_override(thing)


def _is_found_by_name(code: Any) -> bool:
    module = sys.modules.get(code.__module__)
    found = reduce(lambda one, name: getattr(one, name, None), code.__qualname__.split("."), module)
    return found is code and not code.__module__.startswith(FILE_MODULE)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
