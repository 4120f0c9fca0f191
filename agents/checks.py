"""Checks on what users give, in words that name the field and what is allowed."""

import dataclasses
import difflib
import math
import numbers
import reprlib
from collections.abc import Callable, Collection
from functools import cache
from typing import Annotated, Any

_NUMBERS = {int: "a whole number", float: "a number"}


class InputError(ValueError):
    """Bad input. `field` is kept apart so that a reader can say where the value came from."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = field
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}"


class CodeError(Exception):
    """A user's code failed. Its own exception is the `__cause__`."""


class StrategyError(CodeError):
    """A strategy raised an exception, or gave an answer that the rules do not allow."""


class RelayedError(Exception):
    """A strategy has failed in a seat, which is another process. Only these words come back."""

    #: The game's limit of time, if that is what it ran into.
    timeout: float | None = None

    def __init__(self, method: str, problem: str) -> None:
        super().__init__(problem)
        self.method, self.problem = method, problem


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


def unknown(what: str, name: object, known: Collection[str]) -> str:
    """Words for a name that is not one of `known`, with the likeliest correction."""
    by_lower = {word.lower(): word for word in known}
    close = difflib.get_close_matches(str(name)[:100].lower(), by_lower, n=1, cutoff=0.65)
    close = close or [word for word in by_lower if word.startswith(f"{name}_")]
    guess = f" Did you mean {by_lower[close[0]]!r}?" if close else ""
    allowed = f"Choose from: {', '.join(dict.fromkeys(known))}" if known else "There are none"
    return f"{shown(name)} is not {what}.{guess} {allowed}"


def parameter(default: float, low: float, high: float, doc: str = "") -> Any:
    """Declare a number in a strategy's `Settings`, as `patience: int = parameter(20, 0, 100)`.

    Its check, its slider and the range that `tune` searches all follow from this.

    Args:
        default: Its value unless another is given.
        low: The least that is allowed.
        high: The most that is allowed.
        doc: One line on what it means.
    """
    return option(default, doc, low=low, high=high)


def option(default: Any, doc: str, **about: Any) -> Any:
    """Declare a field of any type, with one line on what it means."""
    return dataclasses.field(default=default, metadata={"doc": doc, **about})


def checked(
    field: str, kind: Any, value: Any, low: float = -math.inf, high: float = math.inf
) -> Any:
    """`value` as the type `kind`, and within the range if that is a number."""
    given = value.item() if getattr(value, "ndim", None) == 0 else value  # one of NumPy's
    try:
        if kind in _NUMBERS and not is_finite(given):  # pydantic would take True, and text
            raise ValueError
        is_word = kind is bool and isinstance(given, str)
        return _validator(kind, low, high)([given.strip() if is_word else given])[0]
    except ValueError as error:
        problem = _wanted(kind, low, high, error)
        raise InputError(field, f"{problem}, not {shown(value)}") from None


def whole_number(field: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    is_plain = type(value) is int and low <= value <= high < math.inf  # as for each new animal
    return int(value if is_plain else checked(field, int, value, low, high))


def check_fields(group: Any, prefix: str = "") -> None:
    """Check the numbers and switches of a frozen dataclass, and give each its own type."""
    for field in dataclasses.fields(group):
        value = getattr(group, field.name)
        is_sound = value is field.default or (field.type is bool and type(value) is bool)
        if field.type in (*_NUMBERS, bool) and not is_sound:
            span = field.metadata.get("low", -math.inf), field.metadata.get("high", math.inf)
            value = checked(prefix + field.name, field.type, value, *span)
            object.__setattr__(group, field.name, value)


def is_finite(value: Any) -> bool:
    """Whether this is a real number that a float can hold. NumPy's count; True does not."""
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return False
    try:
        return math.isfinite(value)
    except OverflowError:
        return False


@cache
def _validator(kind: Any, low: float, high: float) -> Callable[[Any], Any]:
    import pydantic  # `noah --help` has no time to import it

    if kind in _NUMBERS:
        ends: Any = {end: at for end, at in (("ge", low), ("le", high)) if math.isfinite(at)}
        kind = Annotated[kind, pydantic.Field(**ends)]
    # Within a tuple, since pydantic takes no configuration for a dataclass by itself.
    lenient = pydantic.ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
    try:
        return pydantic.TypeAdapter(tuple[kind], config=lenient).validate_python
    except Exception:  # an annotation that it cannot check, such as a Protocol
        return tuple


def _wanted(kind: Any, low: float, high: float, error: Any) -> str:
    if kind not in _NUMBERS:
        return "must be true or false" if kind is bool else str(error.errors()[0]["msg"])
    if high < math.inf:
        return f"must be {_NUMBERS[kind]} from {low:,} to {high:,}"
    return f"must be {_NUMBERS[kind]}" + (f" of at least {low:,}" if low > -math.inf else "")
