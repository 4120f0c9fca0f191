"""Fills in a copy of the gradebook that Moodle or Canvas exported, or of a teacher's own table."""

import csv
import html
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.frames import guarded_text
from noah_mesa.core.files.numbers import is_number, number_if_text
from noah_mesa.core.files.sheets import SEPARATORS
from noah_mesa.core.files.text import read_text

_MAX_BYTES = 20_000_000

# Patterns for the titles of columns, as `_squashed` spells them.
_NAME = "(full|student)?names?|students?"
_FIRST, _LAST = "(first|given|fore)name", "(last|sur|family)name"
_LOGIN = "email(address)?|username|login|(sis(user|login)|student|user)?id|(id|student)number"
_GRADE, _MAXIMUM = "grade|mark", "max(imum)?(grade|mark|points)?|outof|pointspossible"
_FEEDBACK = "feedback(comments)?|comments?"

_CANVAS_ASSIGNMENT = re.compile(r"(?P<name>.*) \(\d+\)")
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_MOODLE_ITEM = re.compile(
    r"(?P<activity>[^:]+: )?(?P<name>.*) \((?P<form>Real|Percentage|Letter)\)", re.I
)


class Mark(NamedTuple):
    student: str
    ids: tuple[str, ...]
    #: Such as "B", or a number as text.
    grade: str
    #: Of the full points, from 0 to 1.
    fraction: float
    comment: str


class Filled(NamedTuple):
    #: The copy for upload, as CSV.
    data: bytes
    column: str
    #: Students with a mark who match no row, or several.
    without_row: list[str]
    #: People in the gradebook who have no submission. Their cells stay as they are.
    without_mark: list[str]


class _Kind(Enum):
    WORKSHEET = auto()  # Moodle's, for one assignment
    MOODLE = auto()
    CANVAS = auto()
    PLAIN = auto()


class _Person(NamedTuple):
    row: int
    name: str
    #: The number that the platform also puts in the names of their files.
    id: str
    group: str
    spellings: set[str]
    logins: set[str]
    maximum: float | None


class Gradebook:
    def __init__(self, path: Path, column: str | None = None) -> None:
        """All that can be wrong with the file is found now, before any game is played."""
        self._path = path
        self._separator, self._rows, self._top = _read(path)
        self._header = self._rows[self._top]
        self._titles = [_squashed(title) for title in self._header]
        self._kind = self._kind_of_file()
        self._column = self._grade_column(column)
        self._people = self._people_in_rows()
        if not self._people:
            raise InputError(str(path), "has nobody under its header")

    def filled(self, marks: Sequence[Mark]) -> Filled:
        rows, feedback = [list(row) for row in self._rows], self._feedback_column()
        matches = [self._matches(mark) for mark in marks]
        claims = Counter((by_id, one.row) for by_id, _, people in matches for one in people)
        without_row = []
        for mark, (by_id, is_group, people) in zip(marks, matches, strict=True):
            # An id beats a name. Of two equal claims to a row, neither wins.
            rivals = (claims[True, p.row] + (0 if by_id else claims[False, p.row]) for p in people)
            if (len(people) != 1 and not is_group) or max(rivals) > 1:
                without_row.append(mark.student)
                continue
            for person in people:
                row = rows[person.row]
                row[self._column] = guarded_text(self._value(mark, person))
                comment = " ".join(mark.comment.split())
                if feedback is not None and self._kind is not _Kind.PLAIN:
                    row[feedback] = guarded_text(
                        html.escape(comment, quote=False)
                    )  # Moodle's is HTML
                elif feedback is not None and not row[feedback].strip():
                    row[feedback] = guarded_text(comment)
        claimed = {row for _, row in claims}
        without_mark = [
            person.name
            for person in self._people
            if person.row not in claimed
            and not (self._kind is _Kind.CANVAS and "teststudent" in person.spellings)
        ]
        column = self._header[self._column].strip()
        return Filled(self._bytes(rows), column, without_row, without_mark)

    def _find(self, pattern: str) -> int | None:
        return next((at for at, t in enumerate(self._titles) if re.fullmatch(pattern, t)), None)

    def _cell(self, row: list[str], pattern: str) -> str:
        return "" if (at := self._find(pattern)) is None else row[at].strip()

    def _kind_of_file(self) -> _Kind:
        if {"identifier", "grade"} <= {*self._titles}:
            return _Kind.WORKSHEET
        if {"id", "section"} <= {*self._titles} and (
            "sisloginid" in self._titles or self._points_possible()
        ):
            return _Kind.CANVAS
        is_moodle = any(_MOODLE_ITEM.fullmatch(_plain(title)) for title in self._header)
        return _Kind.MOODLE if is_moodle else _Kind.PLAIN

    def _points_possible(self) -> list[str]:
        """Canvas's row of that name."""
        rows = (row for row in self._rows if "pointspossible" in map(_squashed, row))
        return next(rows, [])

    def _grade_column(self, wanted: str | None) -> int:
        if self._kind is _Kind.PLAIN:
            return self._own_column(wanted)
        offered = self._assignments()
        found = [
            at
            for at, name in offered.items()
            if wanted is None or _squashed(wanted) in (_squashed(name), self._titles[at])
        ]
        if len(found) == 1:
            return found[0]
        if not offered:
            advice = ". Export the grades as Real" if self._kind is _Kind.MOODLE else ""
            raise InputError(str(self._path), f"has no column that takes a grade{advice}")
        titles = ", ".join(repr(self._header[at].strip()) for at in found or offered)
        problem = "has several assignments" if found else f"has no assignment {shown(wanted)}"
        raise InputError(str(self._path), f"{problem}. Give --column with one of {titles}")

    def _assignments(self) -> dict[int, str]:
        """The columns that the platform imports, and their short names."""
        if self._kind is _Kind.WORKSHEET:
            return {self._titles.index("grade"): "Grade"}
        found = {}
        for at, title in enumerate(map(_plain, self._header)):
            if self._kind is _Kind.CANVAS:
                item = _CANVAS_ASSIGNMENT.fullmatch(title)
                if item and not _CANVAS_TOTAL.search(title):
                    found[at] = item["name"]
            elif item := _MOODLE_ITEM.fullmatch(title):
                is_total = not item["activity"] and item["name"].lower().endswith(" total")
                if item["form"].lower() == "real" and not is_total:
                    found[at] = item["name"]
        return found

    def _own_column(self, wanted: str | None) -> int:
        """A table that lacks it gains it."""
        pattern = re.escape(_squashed(wanted)) if wanted else _GRADE
        found = [at for at, title in enumerate(self._titles) if re.fullmatch(pattern, title)]
        if len(found) > 1:
            titles = ", ".join(repr(self._header[at]) for at in found)
            problem = f"has several columns for the grade: {titles}. Give --column, or rename one"
            raise InputError(str(self._path), problem)
        if found and re.fullmatch(f"{_NAME}|{_FIRST}|{_LAST}|{_LOGIN}", self._titles[found[0]]):
            raise InputError("--column", f"{shown(wanted)} says who a student is; name another")
        if not found:
            for row in self._rows[self._top :]:
                row.append("")
            self._header[-1] = wanted or "Grade"
        return found[0] if found else len(self._header) - 1

    def _feedback_column(self) -> int | None:
        if self._kind is _Kind.MOODLE:
            return self._find(re.escape(self._titles[self._column][: -len("real")]) + "feedback")
        at = None if self._kind is _Kind.CANVAS else self._find(_FEEDBACK)
        return None if at == self._column else at

    def _people_in_rows(self) -> list[_Person]:
        people = []
        points = self._points_possible() if self._kind is _Kind.CANVAS else []
        rows = self._rows[self._top + 1 :]
        maxima = [points[self._column]] if points else [self._cell(row, _MAXIMUM) for row in rows]
        usual = next(filter(None, maxima), "")  # a teacher may write it only once
        for at, row in enumerate(rows, self._top + 1):
            first, last = self._cell(row, _FIRST), self._cell(row, _LAST)
            # Beside a column of surnames, "Name" is the first name.
            name = f"{first or self._cell(row, _NAME)} {last}".strip()
            name = name if last else self._cell(row, _NAME) or first
            id_, group = "", ""
            if self._kind is _Kind.WORKSHEET:
                name = name or self._cell(row, "identifier")  # the marking is anonymous
                id_ = re.sub(r"\D", "", self._cell(row, "identifier"))
                group = _squashed(self._cell(row, "group"))
            elif self._kind is _Kind.CANVAS:
                id_ = self._cell(row, "id")
            cells = zip(self._titles, row, strict=False)
            logins = [cell.strip() for t, cell in cells if re.fullmatch(_LOGIN, t) and cell.strip()]
            is_person = _squashed("".join([name, *logins])) not in ("", "total", "mean", "average")
            if is_person and row is not points and row != self._header:
                keys = {_squashed(one) for login in logins for one in (login, login.split("@")[0])}
                most = self._maximum(usual if points else maxima[at - self._top - 1] or usual)
                name = " ".join(name.split()) or logins[0]
                people.append(_Person(at, name, id_, group, _spellings(name), keys, most))
        return people

    def _maximum(self, cell: str) -> float | None:
        if not cell.strip():
            return None
        number = number_if_text(f"{self._path}: the maximum grade", cell)
        if not isinstance(number, int | float) or number < 0:
            raise InputError(str(self._path), f"the maximum grade {shown(cell)} is no number")
        return number

    def _matches(self, mark: Mark) -> tuple[bool, bool, list[_Person]]:
        """Whether they match by id, whether as a group, and who."""
        name = mark.student
        for id_ in mark.ids:
            name = name.removesuffix(f" ({id_})")
        squashed = _squashed(name)
        if group := [one for one in self._people if one.group and one.group == squashed]:
            return False, True, group
        # A group's number is no participant's, so among groups the name must agree too.
        if by_id := [
            one
            for one in self._people
            if one.id in mark.ids and (not one.group or any(s in squashed for s in one.spellings))
        ]:
            return True, False, by_id
        keys = {squashed, " ".join(sorted(_words(name)))} - {""}
        return False, False, [one for one in self._people if keys & (one.spellings | one.logins)]

    def _value(self, mark: Mark, person: _Person) -> str:
        if self._kind is _Kind.WORKSHEET and (scale := self._cell(self._rows[person.row], "scale")):
            steps = [step for step in scale.splitlines() if step.strip()]  # from the lowest
            same = [step for step in steps if step.strip().casefold() == mark.grade.casefold()]
            return same[0] if same else steps[int(mark.fraction * (len(steps) - 1) + 0.5)]
        if person.maximum:
            return self._number(min(round(mark.fraction * person.maximum, 2), person.maximum))
        if self._kind is _Kind.CANVAS:
            return f"{self._number(100 * mark.fraction)}%"
        if self._kind is _Kind.PLAIN or is_number(mark.grade):
            return self._with_decimal_mark(mark.grade) if is_number(mark.grade) else mark.grade
        return self._number(100 * mark.fraction)  # Moodle's usual maximum

    def _number(self, value: float) -> str:
        return self._with_decimal_mark(f"{value:.2f}".rstrip("0").rstrip("."))

    def _with_decimal_mark(self, number: str) -> str:
        """A spreadsheet that writes semicolons would take 7.5 for a date."""
        has_commas = self._kind is _Kind.PLAIN and self._separator == ";"
        return number.replace(".", ",") if has_commas else number

    def _bytes(self, rows: list[list[str]]) -> bytes:
        file = io.StringIO()
        if self._kind is _Kind.PLAIN:
            if rows[0] and rows[0][0].startswith("sep="):
                file.write(f"sep={self._separator}\r\n")
                rows = rows[1:]
            csv.writer(file, delimiter=self._separator).writerows(rows)
        else:  # the platforms want commas, the header first, and no empty row or column
            rows = [row for row in rows[self._top :] if "".join(row).strip()]
            columns = [column for column in zip(*rows, strict=True) if "".join(column).strip()]
            csv.writer(file).writerows(zip(*columns, strict=True))
        text = file.getvalue()
        # Excel needs a byte-order mark, but Canvas compares the first title exactly.
        return text.encode("utf-8" if text.isascii() or self._kind is _Kind.CANVAS else "utf-8-sig")


def _read(path: Path) -> tuple[str, list[list[str]], int]:
    """The separator, all rows with their cells untouched, and the place of the header."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        raise InputError(str(path), "a gradebook is read as CSV; export or save it as that")
    text, readings = read_text(path, _MAX_BYTES), []
    problem = "has no column of names: Name, Student, First name and Last name, or Email address"
    for separator in SEPARATORS[::-1]:
        with suppress(csv.Error, ValueError):
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
            # A title above the header may be "Students" too, but has fewer such cells.
            fit, top = max((_fit(row), -at) for at, row in enumerate(rows[:20]))
            readings += [(fit, separator, rows, -top)] if fit[0] else []
    if not readings:
        raise InputError(str(path), problem)
    _, separator, rows, top = max(readings, key=lambda reading: reading[0])
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        list(reader)
    except csv.Error as error:  # a stray quote makes one cell of many rows
        raise InputError(str(path), f"line {reader.line_num}: {error}") from None
    width = max(map(len, rows[top:]))
    return separator, rows[:top] + [row + [""] * (width - len(row)) for row in rows[top:]], top


def _fit(row: list[str]) -> tuple[int, int]:
    """How much it looks like a header."""
    titles = [_squashed(cell) for cell in row if not re.search(f"[{SEPARATORS}]", cell.strip())]
    who = f"{_NAME}|{_FIRST}|{_LAST}|{_LOGIN}|identifier"
    return sum(bool(re.fullmatch(who, title)) for title in titles), sum(map(bool, titles))


def _plain(title: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", title).split())


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _squashed(text: str) -> str:
    return "".join(_words(text))


def _spellings(name: str) -> set[str]:
    """Its words in any order, and run together with either part first, as Canvas has them."""
    words = _words(name)
    return {" ".join(sorted(words))} | {"".join(words[i:] + words[:i]) for i in range(len(words))}
