"""Numbers as people and spreadsheets spell them: 1200, 1,200, 1.200, 1 200, 1200,0, 1.2E+03."""

import re

from noah_mesa.core.errors import InputError

DECIMAL_MARKS = ".,"


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    group = rf"[{group} '\u2019_\u00a0\u202f\u2009]"
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{2}})*(?:{group}\d{{3}})+"  # also 1,20,000
    return re.compile(
        rf"(?P<sign>[+-]?)(?P<whole>{grouped}|\d+|(?=[{decimal}]\d))"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?P<exponent>[eE][+-]?\d{{1,3}})?"
    )


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def read_number(text: str, decimal_mark: str) -> int | float | None:
    """The number that `text` spells where this is the decimal mark, or None if it spells none."""
    text = text.strip().replace("\u2212", "-")
    match = _SPELLINGS[decimal_mark].fullmatch(text) if len(text) < 100 else None
    if match is None:
        return None
    whole = match["sign"] + (re.sub(r"\D", "", match["whole"]) or "0")
    if not (match["fraction"] or "").strip("0") and not match["exponent"]:
        return int(whole)  # not by way of a float, which would round a long seed
    return float(f"{whole}.{match['fraction'] or 0}{match['exponent'] or ''}")


def is_number(text: str) -> bool:
    return any(read_number(text, mark) is not None for mark in DECIMAL_MARKS)


def number_if_text(field: str, value: object, whole: bool = False) -> object:
    """A number for text that spells one. Anything else comes back as it is, for the checks."""
    if not isinstance(value, str):
        return value
    readings = [n for mark in DECIMAL_MARKS if (n := read_number(value, mark)) is not None]
    if not whole and "," not in value:
        readings = readings[:1]  # where a fraction is allowed, 1.500 is one and a half
    elif whole:
        readings = [n for n in readings if n % 1 == 0] or readings[:1]
    if len(set(readings)) > 1:
        raise InputError(field, ambiguity(value, *readings))
    return readings[0] if readings else value


def ambiguity(text: str, *readings: float) -> str:
    either = " or ".join(f"{reading:g}" for reading in sorted(readings))
    return f"{text.strip()!r} is ambiguous: it could be {either}. Write it as one of those"
