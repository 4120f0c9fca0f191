"""Describes a control of the set-up panel, from the definition that the model itself checks."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, replace
from math import ceil, log10
from typing import Any

from noah_mesa.core.attachments import FileParameter, label_of
from noah_mesa.core.data import is_data, plain
from noah_mesa.core.errors import is_finite
from noah_mesa.core.parameters import OWN, Parameter
from noah_mesa.core.things import spelled

Control = dict[str, Any]


def slider(name: str, label: str, value: float, low: float, high: float) -> Control:
    control = {"name": name, "label": label, "kind": "slider", "value": value}
    return control | {"low": low, "high": high, "whole": isinstance(value, int)}


def control(name: str, one: Parameter, value: object) -> Control:
    about: Control = {"name": name, "label": one.label or one.name, "doc": one.doc}
    about["changed"] = value != one.default
    if one.choices and not isinstance(value, bool):
        texts = {as_text(choice): spelled(choice) for choice in (*one.choices, value)}
        return about | {"kind": "choice", "value": as_text(value), "options": texts}
    if isinstance(one, FileParameter):  # a file stays on offer for as long as it is chosen
        options = {name: name for name in one.built_in}
        options |= {} if isinstance(value, str) else {label_of(value): getattr(value, "name", "")}
        return about | {"kind": "choice", "value": str(value), "options": options, "doc": ""}
    if isinstance(value, bool):
        return about | {"kind": "switch", "value": value}
    if isinstance(value, int | float) and is_finite(one.low) and is_finite(one.high):
        more = {"whole": one.kind is int} | ({"step": one.step} if one.step else {})
        return slider(name, one.name, value, one.low, one.high) | about | more
    if one.group == OWN and is_data(value) and one.stored(value) != plain(value):
        return about | {"kind": "text", "value": repr(value)}  # JSON would lose a tuple or a key
    return about | {"kind": "text", "value": "" if value in (MISSING, ...) else as_text(value)}


def own_control(name: str, one: Parameter, value: Any, first: Any) -> Control:
    """For a user's parameter, which may have no range. `first` is its value at the start."""
    if not is_finite(value) or one.choices:
        return control(name, one, value)
    low, high = span_of(one, first)
    ranged = replace(one, low=min(low, value), high=max(high, value))
    return control(name, ranged, value) | {
        "whole": one.is_whole(
            first if is_finite(first) else value, *(one.usual or ()), one.step or 1
        )
    }


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)


def pairs(flag: str, values: Mapping[str, object]) -> list[str]:
    """As the words of a command."""
    return [word for name, value in values.items() for word in (flag, f"{name}={as_text(value)}")]


def span_of(one: Parameter, first: Any) -> tuple[float, float]:
    """What is declared, or else a guess that reaches 0 and is fine enough for the first value."""
    if one.usual:
        return one.usual
    usual = first if is_finite(first) else one.default if is_finite(one.default) else 25
    high = max(4 * abs(usual), 10 if one.is_whole(usual) else 1)
    if isinstance(usual, float) and 0 <= usual < 1:  # a fraction stays one
        high = min(1, 10 ** ceil(log10(4 * usual or 1)))
    low = one.low if is_finite(one.low) else min(0, 4 * usual)
    return low, one.high if is_finite(one.high) else max(high, low + 1 if low > 0 else high)


def around(control: Control) -> str:
    if control["kind"] == "choice":
        return ", ".join(control["options"])
    if control["kind"] != "slider":
        return "false, true" if control["kind"] == "switch" else str(control["value"])
    low, high, value = control["low"], control["high"], control["value"]
    near = [value * factor for factor in (0.25, 0.5, 1, 2)]
    if not value:
        near = [share * high for share in (0, 0.1, 0.2, 0.4)]
    within = (min(high, max(low, round(v) if control["whole"] else round(v, 4))) for v in near)
    return ", ".join(f"{v:g}" for v in dict.fromkeys(within))
