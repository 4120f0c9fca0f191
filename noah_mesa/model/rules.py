"""The rules of a game: the standard ones, and those that the what-ifs declare."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from noah_mesa.agents.checks import InputError, check_fields, checked, shown, unknown
from noah_mesa.agents.rules import StandardRules
from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.parameters import parameters_of, values_of
from noah_mesa.model.load import Load, sightings
from noah_mesa.model.what_ifs import WHAT_IFS

# A type checker cannot follow the list, and so is left to take any field.
_PARTS = [*(what_if.Rules for what_if in reversed(WHAT_IFS)), StandardRules]
_frozen: Callable[[type], Any] = dataclass(frozen=True, kw_only=True)


@_frozen
class Rules(*_PARTS):  # type: ignore[misc]
    """The constants of a game, as `Rules(map_size=100)`. The defaults are the standard game.

    Args:
    """

    def __post_init__(self) -> None:
        check_fields(self)
        for rule in fields(self):
            if is_dataclass(rule.default):
                value = _checked_group(rule.name, rule.default, getattr(self, rule.name))
                object.__setattr__(self, rule.name, value)
        for what_if in WHAT_IFS:
            for name, value in what_if.settled(self).items():
                object.__setattr__(self, name, value)

    @property
    def has_what_ifs(self) -> bool:
        """Whether any what-if is on."""
        return any(what_if.is_on(self) for what_if in WHAT_IFS)


#: Each by the name that flags, files, links and columns use, with a dot within a group.
RULES = parameters_of(Rules, "rules")
#: Those whose value may be a user's file. Each has a flag of its own, and may be uploaded.
WITH_FILES = {name: one for name, one in RULES.items() if isinstance(one, FileParameter)}
Rules.__doc__ = f"{Rules.__doc__}".rstrip() + "".join(
    f"\n        {rule.name}: {rule.metadata['doc']}" for rule in fields(Rules)
)


def checked_rules(given: object) -> Rules:
    if isinstance(given, Rules):
        return given
    if not isinstance(given, Mapping):
        raise InputError("rules", f"must be Rules, or names with values, not {shown(given)}")
    return Rules(**_known(given, Rules))


def changed_rules(rules: Rules) -> dict[str, Any]:
    """Those that are not standard."""
    return {name: now for name, now in values_of(rules).items() if now != RULES[name].default}


def loads(helpers: int, animals: int, rules: Rules) -> list[Load]:
    """The work of a turn that has a limit: that of looking, and that of the what-ifs."""
    on = [what_if for what_if in WHAT_IFS if what_if.is_on(rules)]
    more = [load for what_if in on for load in what_if.loads(helpers, animals, rules)]
    return [sightings(helpers, animals, rules), *more]


def require_same_world(old: Rules, new: Rules) -> None:
    """Refuse to change, in mid-game, a rule from which the world was made."""
    fixed = [one for one in WHAT_IFS if one.is_fixed and (one.is_on(old) or one.is_on(new))]
    for name in [*(rule.name for one in fixed for rule in fields(one.Rules)), "map_size"]:
        if getattr(old, name) != getattr(new, name):
            advice = "To keep it, write model.rules = dataclasses.replace(model.rules, ...)"
            raise InputError(name, f"cannot change once the map is made. {advice}")


#: Those that decide whether a game is legal.
DECIDING = [rule.name for one in WHAT_IFS if one.illegal for rule in fields(one.Rules)]


def illegal(rules: Rules) -> str:
    """The words for what makes this no legal game, if anything does."""
    return ", ".join(one.illegal for one in WHAT_IFS if one.illegal and one.is_on(rules))


def _checked_group(name: str, switched_off: Any, given: object) -> Any:
    """From the group itself, its names with values, or true or false."""
    kind = type(switched_off)
    if not isinstance(given, kind):
        values = given if isinstance(given, Mapping) else {"enabled": checked(name, bool, given)}
        given = kind(**_known(values, kind, f"{name}."))
    # Values that play no part must not make the standard game look like another.
    return given if vars(given)["enabled"] else switched_off


def _known(values: Mapping[str, Any], kind: Any, prefix: str = "") -> Mapping[str, Any]:
    known = [prefix + rule.name for rule in fields(kind)]
    for name in values:
        if f"{prefix}{name}" not in known:
            raise InputError("rules", unknown("a rule", f"{prefix}{name}", known))
    return values
