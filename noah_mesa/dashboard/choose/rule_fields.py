"""The fields of `Rules` by their dotted names, so that a new rule gets its control by itself."""

from collections.abc import Iterator
from dataclasses import Field, fields, is_dataclass
from typing import Any

from agents.rules import Rules


def _leaves(group: Any, prefix: str = "") -> Iterator[tuple[str, Field[Any]]]:
    for field in fields(group):
        value = getattr(group, field.name)
        if is_dataclass(value):
            yield from _leaves(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field


RULE_FIELDS = dict(_leaves(Rules()))
