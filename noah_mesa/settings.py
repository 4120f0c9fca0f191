"""Checks a user's settings against the `Settings` class of a strategy."""

import dataclasses
from collections.abc import Mapping
from typing import Any, get_type_hints

from agents.checks import InputError, checked_parameter, shown, unknown
from agents.strategy import NoSettings
from noah_mesa.files.numbers import number_if_text
from noah_mesa.strategy_loader import LoadedStrategy


def setting_fields(strategy: LoadedStrategy) -> dict[str, dataclasses.Field[Any]]:
    settings_class: Any = getattr(strategy.make, "Settings", NoSettings)
    if not (dataclasses.is_dataclass(settings_class) and _is_frozen(settings_class)):
        raise InputError(
            "strategy", f"{strategy.name}'s Settings must be a @dataclass(frozen=True)"
        )
    return {field.name: field for field in dataclasses.fields(settings_class) if field.init}


def checked_settings(strategy: LoadedStrategy, given: object) -> Any:
    """An instance of the strategy's `Settings`, with the given values over its defaults."""
    fields = setting_fields(strategy)
    settings_class: Any = getattr(strategy.make, "Settings", NoSettings)
    if not isinstance(given, Mapping | None):
        raise InputError("settings", f"must be names with values, not {shown(given)}")

    values = {}
    for name, value in (given or {}).items():
        if name not in fields:
            raise InputError("settings", unknown(f"a setting of {strategy.name}", name, fields))
        try:
            values[name] = _checked(fields[name], _type_of(settings_class, fields[name]), value)
        except InputError as error:
            raise InputError("settings", str(error)) from None
    try:
        return settings_class(**values)
    except (TypeError, ValueError) as error:  # a missing value, or the class's own checks
        raise InputError("settings", str(error)) from error


def _is_frozen(settings_class: Any) -> bool:
    return bool(settings_class.__dataclass_params__.frozen)


def _type_of(settings_class: Any, field: dataclasses.Field[Any]) -> Any:
    try:
        return get_type_hints(settings_class, include_extras=True)[field.name]
    except NameError:  # annotated, as text, with a name that is not in reach
        return Any if field.default is dataclasses.MISSING else type(field.default)


def _checked(field: dataclasses.Field[Any], kind: Any, value: object) -> object:
    if kind in (int, float):
        return checked_parameter(field, kind, number_if_text(field.name, value, kind is int))

    import pydantic  # slow to import, and seldom needed

    try:
        lenient = pydantic.ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
        (value,) = pydantic.TypeAdapter(tuple[kind], config=lenient).validate_python((value,))
    except pydantic.ValidationError as error:
        raise InputError(field.name, f"{error.errors()[0]['msg']}, not {shown(value)}") from None
    # The whole team gets this one object, so a list in it would be a way to talk.
    return tuple(value) if isinstance(value, list) else value
