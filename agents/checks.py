"""Checks on what users give, in words that name the field and what is allowed."""

import dataclasses
import difflib
import math
import numbers
import reprlib
from collections.abc import Collection
from typing import Any

_TRUTHS = dict.fromkeys(["true", "np.true_", "yes", "on", "1"], True)
_TRUTHS |= dict.fromkeys(["false", "np.false_", "no", "off", "0"], False)


class InputError(ValueError):
    """Bad input. `field` is kept apart so that a reader can say where the value came from."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = field
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}"


def shown(value: object) -> str:
    """A value as a message quotes it: short, however large the value is."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number of more than 30 digits"
    if isinstance(value, numbers.Number):
        return str(value)
    short = reprlib.Repr()
    short.maxlevel, short.maxstring, short.maxother = 2, 60, 100
    return short.repr(value)


def counted(count: float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def whole_number(field: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    if _is_within(value, low, high) and value == int(value):
        return int(value)
    raise InputError(field, f"must be a whole number{_span(low, high)}, not {shown(value)}")


def number(field: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    if _is_within(value, low, high):
        return float(value)
    raise InputError(field, f"must be a number{_span(low, high)}, not {shown(value)}")


def is_finite(value: Any) -> bool:
    """Whether this is a real number that a float can hold. NumPy's count; True does not."""
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return False
    try:
        return math.isfinite(value)
    except OverflowError:
        return False


def unknown(what: str, name: object, known: Collection[str]) -> str:
    """Words for a name that is not one of `known`, with the likeliest correction."""
    close = difflib.get_close_matches(str(name)[:100].lower(), known, n=1, cutoff=0.65)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    allowed = f"Choose from: {', '.join(known)}" if known else "There are none"
    return f"{shown(name)} is not {what}.{guess} {allowed}"


def parameter(default: float, low: float, high: float, doc: str = "") -> Any:
    """A numeric field of `Rules` or of a strategy's `Settings`, with its range and meaning."""
    return dataclasses.field(default=default, metadata={"low": low, "high": high, "doc": doc})


def switch(default: bool, doc: str) -> Any:
    """A field of `Rules` that is on or off."""
    return dataclasses.field(default=default, metadata={"doc": doc})


def truth(field: str, value: object) -> bool:
    """True or False, also as NumPy, a spreadsheet or a command line spells it."""
    word = (value if isinstance(value, str) else shown(value)).strip().lower()
    if word not in _TRUTHS:
        raise InputError(field, f"must be true or false, not {shown(value)}")
    return _TRUTHS[word]


def checked_parameter(field: dataclasses.Field[Any], kind: object, value: object) -> float:
    """`value` as the bool, int or float that the field takes, within its range if it has one."""
    if kind is bool:
        return truth(field.name, value)
    check = whole_number if kind is int else number
    limits = field.metadata.get("low", -math.inf), field.metadata.get("high", math.inf)
    return check(field.name, value, *limits)


def _is_within(value: Any, low: float, high: float) -> bool:
    return is_finite(value) and bool(low <= value <= high)


def _span(low: float, high: float) -> str:
    if high == math.inf:
        return "" if low == -math.inf else f" of at least {low:,}"
    return f" from {low:,} to {high:,}"
