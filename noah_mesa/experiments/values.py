"""The values of a varied parameter: a list, as 2,8,24, or a range, as 2:24:2."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from noah_mesa.core.errors import InputError, is_finite, shown
from noah_mesa.core.parameters import Parameter, Typed

MAX_RUNS = 1_000_000

_ANY = Parameter("")
_NUMBER = r"\s*([+-]?(?:\d{1,18}(?:\.\d{1,18})?|\.\d{1,18})(?:[eE][+-]?\d{1,2})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?::|\.\.){_NUMBER}(?::{_NUMBER})?")


class Span(NamedTuple):
    """Anything from `low` to `high`, for a search or a sample to pick from."""

    low: float
    high: float


def require_few_enough(runs: int) -> None:
    if runs > MAX_RUNS:
        raise InputError(
            "experiment",
            f"would take {runs:,} runs, over the limit of {MAX_RUNS:,}; "
            "ask for fewer values or seeds",
        )


def listed(name: str, given: object, of: Parameter = _ANY) -> Sequence[Any]:
    """Every value. A range stays unbuilt, so that a huge one can be refused at once."""
    values: Sequence[Any]
    if isinstance(given, str):
        values = _range(name, given) or _split(name, given, of)
    elif isinstance(given, range):
        require_few_enough((given.stop - given.start) // given.step)
        values = given
    elif isinstance(given, Iterable) and not isinstance(given, Mapping | Set | bytes):
        values = list(islice(given, MAX_RUNS + 1))
    else:
        raise InputError(name, f'must be a list, or a range as "2:24:2", not {shown(given)}')
    if not values:
        raise InputError(name, "has no values; give a list, as 2,8,24, or a range, as 2:24:2")
    return values


def span_or_list(name: str, given: object, of: Parameter = _ANY) -> Span | Sequence[Any]:
    """A range with no step is a `Span`, and so is a tuple of two numbers."""
    if isinstance(given, str) and (match := _RANGE.fullmatch(given)) and not match[3]:
        given = tuple(
            int(end) if end.lstrip("+-").isdigit() else float(end) for end in match.group(1, 2)
        )
    if not (isinstance(given, tuple) and len(given) == 2 and all(map(is_finite, given))):
        return listed(name, given, of)
    if given[0] >= given[1]:
        raise InputError(name, f"a range goes from low to high, not {given[0]:g} to {given[1]:g}")
    return Span(*given)


class _Steps(Sequence[float]):
    """Counts in decimals, so that 0:1:0.1 holds 0.3 and ends on 1."""

    def __init__(self, first: Decimal, step: Decimal, count: int) -> None:
        self._first, self._step, self._count = first, step, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        value = self._first + range(self._count)[index] * self._step
        return int(value) if value == int(value) else float(value)


def _range(name: str, text: str) -> _Steps | None:
    match = _RANGE.fullmatch(text)
    if match is None:
        return None
    first, last, step = (Decimal(part or 1) for part in match.groups())
    if step <= 0 or last < first:
        raise InputError(name, f"a range is FIRST:LAST:STEP, going up, not {shown(text)}")
    if not match[3] and (first != int(first) or last != int(last)):
        raise InputError(name, f"a range of fractions needs a step, as {first}:{last}:0.1")
    count = int((last - first) / step) + 1
    require_few_enough(count)
    return _Steps(first, step, count)


def _split(name: str, text: str, of: Parameter) -> list[Any]:
    if not text.lstrip().startswith("["):
        words = [word.strip() for word in text.split(",")]
        if not of.is_text and any(re.fullmatch(r"0\d\d", word) for word in words):
            raise InputError(name, f"commas part the values in {shown(text)}: write 1000 as 1000")
        return [Typed(word) for word in words if word]
    try:
        values: list[Any] = json.loads(f"[{text}]")
    except (ValueError, RecursionError):
        raise InputError(name, f"{shown(text)} is not lists, as [500,500],[990,990]") from None
    # One pair of brackets round everything is the list of values, unless a value is a list.
    is_one_value = of.is_list and not any(isinstance(entry, list) for entry in values[0])
    return values[0] if len(values) == 1 and not is_one_value else values
