"""Values as plain data, which a file can hold and any process can read."""

from collections.abc import Callable, Mapping, Set
from enum import Enum
from typing import Any


def is_data(value: object) -> bool:
    """Whether a results file can hold it as it is."""
    if isinstance(value, list | tuple | dict):
        return all(map(is_data, value.values() if isinstance(value, dict) else value))
    return type(value) in (int, float, str, bool, type(None)) or getattr(value, "ndim", None) == 0


def plain(value: Any, otherwise: Callable[[Any], Any] | None = None) -> Any:
    """As JSON can hold it. What is no number, text or container goes to `otherwise`, or raises."""
    if isinstance(value, Enum):
        return plain(value.value, otherwise)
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
