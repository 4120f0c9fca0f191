"""Numbers as people and spreadsheets spell them: 1200, 1,200, 1.200, 1 200, 1200,0, 1.2E+03."""

import re
from contextlib import suppress

from noah_mesa.core.errors import InputError

DECIMAL_MARKS = ".,"

# For each decimal mark: the mark between thousands, and locales with both. India has 1,20,000.
_LOCALES = {".": (",", ["en", "en_IN"]), ",": (".", ["de"])}
_OTHER_GROUP_MARKS = re.compile(r"[\s'\u2019_]")
_DIGITS_AND_MARKS = re.compile(r"[+-]?[.,]?\d[\d.,]{0,90}(?P<exponent>[eE][+-]?\d{1,3})?")


def read_number(text: str, decimal_mark: str) -> int | float | None:
    """The number that `text` spells where this is the decimal mark, or None if it spells none."""
    group_mark, locales = _LOCALES[decimal_mark]
    text = _OTHER_GROUP_MARKS.sub(group_mark, text.strip().replace("\u2212", "-"))
    if not (match := _DIGITS_AND_MARKS.fullmatch(text)):  # Babel would take "nan" too
        return None
    if text.isdecimal():
        return int(text)
    from babel.numbers import parse_decimal  # not needed for `noah --help`

    for locale in locales:
        with suppress(ValueError, ArithmeticError):
            number = parse_decimal(text.removeprefix("+"), locale, strict=True)
            return float(number) if match["exponent"] or number != int(number) else int(number)
    return None


def is_number(text: str) -> bool:
    return any(read_number(text, mark) is not None for mark in DECIMAL_MARKS)


def number_if_text(field: str, value: object, whole: bool = False) -> object:
    """A number for text that spells one. Anything else comes back as it is, for the checks."""
    if not isinstance(value, str):
        return value
    readings = [n for mark in DECIMAL_MARKS if (n := read_number(value, mark)) is not None]
    if not whole and "," not in value:
        readings = readings[:1]  # where a fraction is allowed, 1.500 is what it is in Python
    elif whole:
        readings = [n for n in readings if n % 1 == 0] or readings[:1]
    if len(set(readings)) > 1:
        raise InputError(field, ambiguity(value, *readings))
    return readings[0] if readings else value


def ambiguity(text: str, *readings: float) -> str:
    either = " or ".join(f"{reading:g}" for reading in sorted(readings))
    return f"{text.strip()!r} is ambiguous: it could be {either}. Write it as one of those"
