"""Finds text that is meant for a user's code, which may take it for a file's name or a command."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from noah_mesa.core.changes import CHANGE_LIST, Change
from noah_mesa.core.data import plain
from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import Parameter, Typed
from noah_mesa.core.setup import checked_changes
from noah_mesa.dashboard.choose.choices import SETTINGS, without_side
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.limits import MAX_EDIT

#: The parameters that may be given text. It is None on a dashboard that only its owner can reach.
Allowed = Collection[str] | None


def free_text(kit: Kit, given: Mapping[str, Any]) -> dict[str, Any]:
    """Of these values, by their controls. A default, a launch's value or a choice is not free."""
    first = {_own(name): as_text(v) for name, v in query_of(kit.first, kit.menu).items()}
    return {
        control: value
        for control, value in given.items()
        if any(_is_free(one, value) for one in kit.users_parameters(control))
        and as_text(value) != first.get(_own(control))
    }


def require_allowed(kit: Kit, given: Mapping[str, Any], allowed: Allowed) -> None:
    if allowed is None:
        return
    changes = changes_in(kit, given)
    within = (name for one in changes for name in _texts_in(kit, one))
    for name in (*map(_own, free_text(kit, given)), *within):
        if name not in allowed:
            problem = "takes text, which a visitor may not set"
            raise InputError(name, f"{problem}. The host can allow it with --allow-text {name}")
    for name, value in (
        pair for one in changes if one.kind == "edit" for pair in one.values.items()
    ):
        if abs(value) > MAX_EDIT:
            raise InputError(name, f"a visitor can set it to {MAX_EDIT:,} at most")


def changes_in(kit: Kit, given: Mapping[str, Any]) -> list[Change]:
    with suppress(InputError):  # they will be refused
        return checked_changes(kit.spec, given.get(CHANGE_LIST.name))
    return []


def is_declared(kit: Kit, change: Change) -> bool:
    """Whether a link may make it unasked: it names a parameter or a button, and holds no text."""
    return change.kind in ("set", "press") and not _texts_in(kit, change)


def _texts_in(kit: Kit, change: Change) -> list[str]:
    if change.kind == "set":
        return list(free_text(kit, {name: as_text(v) for name, v in change.values.items()}))
    arguments = kit.spec.buttons[change.button].arguments if change.kind == "press" else {}
    return [
        name
        for name, one in arguments.items()
        if name in change.values and not one.choices and _is_free(one, change.values[name])
    ]


def _own(control: str) -> str:
    return without_side(control).removeprefix(SETTINGS)


def _is_free(parameter: Parameter, given: object) -> bool:
    with suppress(InputError):  # it will be refused
        value = parameter.read(Typed(given) if isinstance(given, str) else given)
        is_default = plain(value, str) == plain(parameter.default, str)
        return not is_default and _holds_text(value, set(_choices(parameter.kind)))
    return False


def _holds_text(value: object, choices: set[object]) -> bool:
    if isinstance(value, dict):
        return _holds_text(list(value.items()), choices)
    if isinstance(value, list | tuple | set | frozenset):
        return any(_holds_text(entry, choices) for entry in value)
    is_choice = isinstance(value, str) and value in choices
    return not (is_choice or isinstance(value, int | float | Enum | None))


def _choices(kind: Any) -> Iterator[object]:
    for inner in get_args(kind):
        yield from [inner] if get_origin(kind) is Literal else _choices(inner)
