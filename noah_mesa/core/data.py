"""Values as plain data, which a file can hold and any process can read."""

from collections.abc import Callable, Mapping, Set
from enum import Enum
from operator import is_
from typing import Any

_TUPLE, _DICT = "$tuple", "$dict"


def is_data(value: object) -> bool:
    """Whether a results file can hold it as it is."""
    if isinstance(value, list | tuple | dict):
        return all(map(is_data, value.items() if isinstance(value, dict) else value))
    return type(value) in (int, float, str, bool, type(None)) or getattr(value, "ndim", None) == 0


def plain(value: Any, otherwise: Callable[[Any], Any] | None = None) -> Any:
    """As JSON can hold it. What is no number, text or container goes to `otherwise`, or raises."""
    if isinstance(value, Enum):
        return plain(value.value, otherwise)
    if hasattr(value, "to_dict") and hasattr(value, "iloc"):  # pandas's keep their labels
        value = value.to_dict() if value.index.is_unique else value.reset_index().to_dict("list")
    if hasattr(value, "tolist") and not isinstance(value, type):  # NumPy's and pandas's
        value = value.tolist()
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Mapping):
        return {str(name): plain(inner, otherwise) for name, inner in value.items()}
    if isinstance(value, list | tuple | Set):
        entries = [plain(inner, otherwise) for inner in value]
        return sorted(entries, key=repr) if isinstance(value, Set) else entries
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas's missing values
        return None
    if otherwise is None:
        raise TypeError(f"a {type(value).__name__} cannot be stored")
    return otherwise(value)


def exact(value: Any) -> Any:
    """As `plain`, but JSON has no tuples and only text for keys, so those are marked."""
    if isinstance(value, tuple):
        return {_TUPLE: list(map(exact, value))}
    if isinstance(value, list):
        return list(map(exact, value))
    if not isinstance(value, dict):
        return plain(value)
    if all(isinstance(key, str) and key not in (_TUPLE, _DICT) for key in value):
        return {key: exact(inner) for key, inner in value.items()}
    return {_DICT: [[exact(key), exact(inner)] for key, inner in value.items()]}


def is_same(one: object, other: object) -> bool:
    """A user's objects need not know how to be compared."""
    return bool(exact(one) == exact(other)) if is_data([one, other]) else one is other


def unmarked(value: Any) -> Any:
    """The reverse of `exact`. Anything with no marks in it stays the same object."""
    match value:
        case {"$tuple": list(entries), **others} if not others:
            return tuple(map(unmarked, entries))
        case {"$dict": list(pairs), **others} if not others:
            return {unmarked(key): unmarked(inner) for key, inner in pairs}
        case dict() | list():
            inside = list(value.values() if isinstance(value, dict) else value)
            if not all(map(is_, inside, found := list(map(unmarked, inside)))):
                return dict(zip(value, found, strict=True)) if isinstance(value, dict) else found
    return value


def flattened(values: Mapping[str, Any]) -> dict[str, Any]:
    """{"a": {"b": 1}} becomes {"a.b": 1}."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, Mapping) and value:
            flat |= {f"{name}.{inner}": leaf for inner, leaf in flattened(value).items()}
        else:
            flat[name] = value
    return flat


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    """The reverse of `flattened`, for one level."""
    values: dict[str, Any] = {}
    for name, value in flat.items():
        group, dot, member = name.partition(".")
        values[group] = values.get(group, {}) | {member: value} if dot else value
    return values
