"""The rules by their dotted names, as flags, links and columns spell them: `herding.vision`.

All of this follows from the fields of `Rules`, so a new rule needs no entry here.
"""

from collections.abc import Iterator
from dataclasses import Field, asdict, fields, is_dataclass
from typing import Any

from agents.rules import Rules
from noah_mesa.dotted import flattened

_TOP_NAMES = {rule.name for rule in fields(Rules)}


def rule_values(rules: Rules) -> dict[str, Any]:
    return flattened(asdict(rules))


def changed_rules(rules: Rules) -> dict[str, Any]:
    """Those that are not standard."""
    values = rule_values(rules)
    return {name: value for name, value in values.items() if value != STANDARD_RULES.get(name)}


def spelled_changes(rules: Rules) -> str:
    return ", ".join(f"{name}={value}" for name, value in changed_rules(rules).items())


def not_standard(changes: str) -> str:
    """The sentence that stands beside a result, if there are any changes."""
    return f"Not the standard rules: {changes}." if changes else ""


def is_rule(name: str) -> bool:
    """True of a whole group too, and of any name within one."""
    return name.partition(".")[0] in _TOP_NAMES


def is_whole_rule(name: str) -> bool:
    return type(STANDARD_RULES.get(name)) is int


def _leaves(group: Any, prefix: str = "") -> Iterator[tuple[str, Field[Any]]]:
    for field in fields(group):
        value = getattr(group, field.name)
        if is_dataclass(value):
            yield from _leaves(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field


STANDARD_RULES = rule_values(Rules())
RULE_FIELDS = dict(_leaves(Rules()))
