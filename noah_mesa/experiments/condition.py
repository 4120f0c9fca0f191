"""A condition on a run, such as `score < 100 or failed`. It is parsed, and never run as code.

either     = both {"or" both}
both       = single {"and" single}
single     = "not" single | "(" either ")" | name "is" ["not"] "missing" | name | comparison
comparison = value sign value {sign value}
"""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple, NoReturn

from noah_mesa.core.errors import InputError, shown

Cells = Mapping[str, object]
#: None is for a run that lacks a value which would decide it.
Truth = bool | None
Test = Callable[[Cells], Truth]

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_FOR_TEXT = "==", "!=", "="
_KEYWORD = r"(?:and|or|not|is|AND|OR|NOT|IS)(?![\w.])"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<number>[+-]?(?:(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|inf)(?![\w.]))
      | (?P<sign>{"|".join(_SIGNS)})
      | (?P<word>{_KEYWORD}|[()])
      | (?P<name>`[^`]+`|\w[\w.]*(?:\ +(?!{_KEYWORD})\w[\w.]*)*)
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<other>\S)
    )""",
    re.VERBOSE,
)
_MOST_NESTED = 50  # Python limits how deeply the methods below may call each other
_ADVICE = {
    "&|!~": "Write and, or and not as words",
    "+-*/%^": "A condition does no arithmetic: report the result with model_reporters "
    "(--reporter). A name with such a sign goes between backticks, as `% happy`",
    "\"'`": "It is never closed",
    ",": "Write a number as 1000 or 0.5, and join comparisons with and or or",
}


class Token(NamedTuple):
    kind: str  # a group of _TOKEN, or "end"
    text: str


@dataclass(frozen=True)
class Name:
    text: str


class Condition:
    def __init__(self, text: object) -> None:
        if not isinstance(text, str) or not text.strip():
            raise InputError("where", f'must be a condition, as "score < 100", not {shown(text)}')
        self.text = text.strip()
        #: Those that it reads, in their order.
        self.names: list[str] = []
        self._tokens = _tokens(self.text)
        self._test = self._either()
        if self._tokens[0].kind != "end":
            self._refuse("and, or or the end")
        if not self.names:
            raise InputError("where", f"{shown(text)} names no outcome")

    def holds(self, cells: Cells) -> Truth:
        return self._test(cells)

    def _either(self) -> Test:
        parts = [self._both()]
        while self._takes("or"):
            parts.append(self._both())
        return _joined(parts, decided_by=True)

    def _both(self) -> Test:
        parts = [self._single()]
        while self._takes("and"):
            parts.append(self._single())
        return _joined(parts, decided_by=False)

    def _single(self) -> Test:
        if self._takes("not"):
            return _opposite(self._single())
        if self._takes("("):
            inner = self._either()
            if not self._takes(")"):
                self._refuse("a closing bracket")
            return inner
        left, parts = self._value(), []
        while self._tokens[0].kind == "sign":
            sign, right = self._tokens.pop(0).text, self._value()
            parts.append(self._comparison(left, sign, right))
            left = right
        if parts:
            return _joined(parts, decided_by=False)
        if not isinstance(left, Name | str):
            self._refuse("a sign such as <")
        name = self._named(left)
        return self._is_missing(name) if self._takes("is") else _is_true(name)

    def _is_missing(self, name: Name) -> Test:
        wanted = not self._takes("not")
        if self._tokens[0] != Token("name", "missing"):
            self._refuse("the word missing (to compare, write ==)")
        self._tokens.pop(0)
        return lambda cells: (_read(name, cells) is None) == wanted

    def _comparison(self, left: object, sign: str, right: object) -> Test:
        # Words in quotes are a name wherever text would make no sense, as in "R over S" > 2.
        if isinstance(left, Name) or (
            isinstance(left, str) and not (sign in _FOR_TEXT and isinstance(right, Name))
        ):
            left = self._named(left)
        if isinstance(right, Name) or (
            isinstance(right, str) and not (sign in _FOR_TEXT and isinstance(left, Name))
        ):
            right = self._named(right)
        return _compared(left, sign, right)

    def _value(self) -> object:
        kind, text = self._tokens[0]
        if kind not in ("number", "name", "text"):
            self._refuse("a name or a value")
        self._tokens.pop(0)
        if kind == "number":
            return int(text) if text.lstrip("+-").isdecimal() else float(text)
        if kind == "text":
            return text[1:-1]
        return {"true": True, "false": False}.get(text.lower(), Name(text.strip("`")))

    def _named(self, given: Name | str) -> Name:
        name = given if isinstance(given, Name) else Name(given)
        if name.text not in self.names:
            self.names.append(name.text)
        return name

    def _takes(self, word: str) -> bool:
        if is_next := self._tokens[0] == Token("word", word):
            self._tokens.pop(0)
        return is_next

    def _refuse(self, wanted: str) -> NoReturn:
        kind, text = self._tokens[0]
        place = "at its end" if kind == "end" else f"where it has {shown(text)}"
        raise InputError("where", f"{shown(self.text)} needs {wanted} {place}")


def _tokens(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        if kind == "other":
            advice = (words for signs, words in _ADVICE.items() if match[kind] in signs)
            usual = "A condition compares outcomes, as score < 100 and not failed"
            problem = f"cannot read the {match[kind]} in {shown(text)}. {next(advice, usual)}"
            raise InputError("where", problem)
        tokens.append(Token(kind, match[kind].lower() if kind == "word" else match[kind]))
    if sum(token in (("word", "("), ("word", "not")) for token in tokens) > _MOST_NESTED:
        raise InputError("where", f"has more than {_MOST_NESTED} brackets and nots")
    return [*tokens, Token("end", "")]


def _read(value: object, cells: Cells) -> object:
    value = cells.get(value.text) if isinstance(value, Name) else value
    return None if isinstance(value, float) and isnan(value) else value


def _compared(left: object, sign: str, right: object) -> Test:
    def test(cells: Cells) -> Truth:
        values = _read(left, cells), _read(right, cells)
        if None in values:
            return None
        are_numbers = all(isinstance(value, int | float) for value in values)
        if are_numbers or (sign in _FOR_TEXT and all(isinstance(one, str) for one in values)):
            return _SIGNS[sign](*values)
        first, second = (
            f"{side.text}, which is {shown(value)}," if isinstance(side, Name) else shown(value)
            for side, value in zip((left, right), values, strict=True)
        )
        rule = "Numbers go with numbers, and text with text, by == or !="
        raise InputError("where", f"cannot compare {first} with {second.rstrip(',')}. {rule}")

    return test


def _is_true(name: Name) -> Test:
    def test(cells: Cells) -> Truth:
        if (value := _read(name, cells)) is None or isinstance(value, bool):
            return value
        problem = f"{name.text} is {shown(value)}, and not true or false. Compare it with a value"
        raise InputError("where", problem)

    return test


def _opposite(test: Test) -> Test:
    return lambda cells: None if (truth := test(cells)) is None else not truth


def _joined(parts: list[Test], decided_by: bool) -> Test:
    """One true part decides an `or`, and one false part an `and`, even if another is not known."""

    def test(cells: Cells) -> Truth:
        truths = [part(cells) for part in parts]
        if decided_by in truths:
            return decided_by
        return None if None in truths else not decided_by

    return test
