"""Changes to a running model, as the lines that files, links, flags and tables hold.

    500: sight=10                     a parameter
    600: release(count=5, cell=[3, 4])  a button
    700: agent 17 energy=30           a number of one agent
    800: luck 3                       other dice from here on

They are parsed, and never evaluated.
"""

import ast
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.parameters import LIST, Parameter, Typed

MOST_CHANGES = 2000

_LINE = re.compile(r"\s*(\d{1,9})\s*:\s*(.*?)\s*", re.DOTALL)
_SET = re.compile(r"([\w.-]+)\s*=\s*(.+)", re.DOTALL)
_PRESS = re.compile(r"(\w+)\s*(\(.*\))?", re.DOTALL)
_EDIT = re.compile(r"(?i:agent)\s+(\d{1,18})\s+(\w+)\s*=\s*(.+)")
_LUCK = re.compile(r"(?i:luck)\s+(\d{1,18})")
_FORMS = 'Write it as "500: NAME=VALUE", "500: BUTTON(NAME=VALUE)" or "500: agent 7 NAME=NUMBER"'


@dataclass(frozen=True)
class Change:
    """It is made when so many steps have been played, before the next."""

    step: int
    kind: Literal["set", "press", "edit", "luck"]
    #: One parameter or number with its new value, or a button's arguments. All are plain data.
    values: dict[str, Any] = field(default_factory=dict)
    button: str = ""
    number: int = 0  # of the agent that is edited, or of the luck

    @property
    def words(self) -> str:
        """Without its step."""
        pairs = (f"{n}={json.dumps(v, ensure_ascii=False)}" for n, v in self.values.items())
        return {
            "set": "{values}",
            "press": "{button}({values})",
            "edit": "agent {number} {values}",
            "luck": "luck {number}",
        }[self.kind].format(values=", ".join(pairs), button=self.button, number=self.number)

    def __str__(self) -> str:
        return f"{self.step}: {self.words}"


class _ChangeList(Parameter):
    def read(self, given: Any) -> list[str]:
        """One change may stand by itself. `checked_changes` holds them against a model."""
        if isinstance(given, str):
            given = self._from_text(given.strip()) if given.lstrip().startswith("[") else [given]
        if not (isinstance(given, list | tuple) and all(isinstance(one, str) for one in given)):
            problem = f'must be a list of changes, as ["500: sight=10"], not {shown(given)}'
            raise InputError(self.name, problem)
        if len(given) > MOST_CHANGES:
            raise InputError(self.name, f"has {len(given):,} changes; the most is {MOST_CHANGES:,}")
        return list(given)


CHANGE_LIST = _ChangeList(
    "change_list", LIST, None, 'a change in mid-run, as "500: sight=10"; may be repeated'
)


def parsed(lines: Iterable[str] | None) -> list[Change]:
    """In the order in which they are made."""
    return sorted(map(_change_in, lines or ()), key=lambda change: change.step)


def values_set(changes: Iterable[Change]) -> dict[str, Any]:
    """The last value that these give to each parameter."""
    return {n: value for one in changes if one.kind == "set" for n, value in one.values.items()}


def by_step(changes: Sequence[Change]) -> dict[int, str]:
    """The words for all that is changed at each moment. Of a parameter, the last value counts."""
    moments: dict[int, dict[object, str]] = {}
    for place, one in enumerate(changes):
        key = tuple(one.values) if one.kind == "set" else place
        moments.setdefault(one.step, {})[key] = one.words
    return {step: ", ".join(words.values()) for step, words in moments.items()}


def _change_in(line: str) -> Change:
    if head := _LINE.fullmatch(line):
        step, rest = int(head[1]), head[2]
        if found := _LUCK.fullmatch(rest):
            return Change(step, "luck", number=int(found[1]))
        if found := _EDIT.fullmatch(rest):
            return Change(step, "edit", {found[2]: _value_in(found[3])}, number=int(found[1]))
        if found := _SET.fullmatch(rest):
            return Change(step, "set", {found[1]: _value_in(found[2])})
        found = _PRESS.fullmatch(rest)
        if found and (arguments := _arguments_in(found[2] or "()")) is not None:
            return Change(step, "press", arguments, found[1])
    raise InputError(CHANGE_LIST.name, f"{shown(line)} is no change. {_FORMS}")


def _value_in(text: str) -> Any:
    """What is not JSON is left for its parameter to read, as it reads a flag."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if isinstance(value := ast.literal_eval(text), str | bool):  # as Python writes them
            return value
    return Typed(text)


def _arguments_in(brackets: str) -> dict[str, Any] | None:
    source = f"press{brackets}"
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        match ast.parse(source, mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=keywords):
                texts = {one.arg: ast.get_source_segment(source, one.value) for one in keywords}
                if None not in texts and len(texts) == len(keywords):
                    return {str(name): _value_in(str(text)) for name, text in texts.items()}
    return None
