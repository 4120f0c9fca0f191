"""Records such as a `View` in JSON, where each is an object with the names of its fields."""

from collections.abc import Set
from functools import cache
from math import inf
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from msgspec import convert
from msgspec.json import Encoder

#: JSON has no infinity, so that becomes null. Bytes become Base64.
json_of = Encoder(enc_hook=lambda number: number.item()).encode  # the hook is for NumPy's


def named(value: Any) -> Any:
    """With a dict in place of each record."""
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(named, value), strict=True))
    if isinstance(value, dict):
        return {name: named(one) for name, one in value.items()}
    return list(map(named, value)) if isinstance(value, tuple | list | Set) else value


def unnamed(kind: Any, data: object) -> Any:
    """The reverse, with the types checked. It raises ValueError for data of another kind."""
    return convert(_in_order(kind, data), kind)


def _in_order(kind: Any, data: Any) -> Any:
    """msgspec reads a record from the list of its fields."""
    inner = [one for one in get_args(kind) if one not in (NoneType, ...)]
    if data is None:
        return inf if kind is float else None
    if get_origin(kind) in (Union, UnionType) and len(inner) == 1:
        return _in_order(inner[0], data)
    if hasattr(kind, "_fields") and isinstance(data, dict):
        given, fields = kind._field_defaults | data, _fields_of(kind)
        if wrong := given.keys() ^ fields.keys():
            raise ValueError(f"it must have {', '.join(fields)}, and is wrong in {min(wrong)!r}")
        return [_in_order(one, given[name]) for name, one in fields.items()]
    if isinstance(data, list) and len(inner) == 1:
        return [_in_order(inner[0], one) for one in data]
    return data


@cache
def _fields_of(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
