"""Observed data as people keep them: a column of steps, and columns named like reporters."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from math import isfinite, nan
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from noah_mesa.core.errors import InputError, say, shown, unknown
from noah_mesa.core.files.numbers import DECIMAL_MARKS, ambiguity, is_number, read_number
from noah_mesa.core.files.sheets import Row, read_sheets
from noah_mesa.core.files.text import user_path

if TYPE_CHECKING:
    import pandas as pd

#: In place of a step: the end of a run, whenever that is.
FINAL = -1

_LAST_STEP = 10**9
# Headings of the column of steps, the most telling first. Each may also end in s.
_STEPS = ["step", "turn", "tick", "timestep", "t", "time", "day", "week", "month", "year", "hour"]
_STEPS += ["generation", "round", "period", "iteration"]
_ENDS = {"final", "end", "last"}
_SUMS = {"total", "totals", "grandtotal", "sum", "mean", "average", "summe", "gesamt"}
_GAPS = {"", "na", "nan", "nat", "null", "none", "missing", "nd", "nv"}  # and any mere punctuation

Notice = Callable[[str], None]


class _Table(NamedTuple):
    name: str  # for messages
    header: Row
    rows: list[Row]
    separator: str  # of a text file. Without one, Python has spelled the numbers
    line: str = "line"  # what a row is called

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(self.name, f"{self.line} {row.line}: {problem}")

    def numbers_in(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows if is_number(row.cell(column))]


def read_observed(
    source: str | PathLike[str] | pd.DataFrame, known: Collection[str], notice: Notice = say
) -> pd.DataFrame:
    """A column of floats for each of the `known` reporters that it has, and NaN in the gaps.

    The index is named "step", and holds whole numbers in rising order. Final values have the
    step `FINAL`, which is -1 and so comes first. They are a table of one row without a column of
    steps, or a row whose step is "final" or "end". `notice` hears of all that is left out.
    """
    import pandas as pd

    table = _table_of(source, known)
    reporters = _reporter_columns(table, known)
    steps = _step_column(table, reporters, notice)
    reporters = {name: column for name, column in reporters.items() if column != steps}
    _check_other_columns(table, known, reporters, steps, notice)
    table = _without_remarks(table, list(reporters.values()), steps, notice)
    if steps is None and len(table.rows) > 1:
        problem = "has several rows, and no column of steps. Head that column 'step'"
        raise InputError(table.name, f"{problem}, or give one row of final values")

    mark = _decimal_mark(table, list(reporters.values()))
    found: dict[str, dict[int, float]] = {name: {} for name in reporters}
    for row in table.rows:
        step = FINAL if steps is None else _step(table, row, steps)
        for name, column in reporters.items():
            if not _is_gap(cell := row.cell(column)):
                value = _number(cell, mark)
                if found[name].setdefault(step, value) != value:
                    problem = f"{name} has a second value for one step. Give one value a step"
                    raise table.error(row, problem)
    if not any(found.values()):
        raise InputError(table.name, "has no values below its header")
    for name in [name for name, values in found.items() if not values]:
        notice(f"the column {name} is empty, and is left out")
        del found[name]
    return pd.DataFrame(found, dtype=float).sort_index().rename_axis("step")


def steps_in(source: str | PathLike[str] | pd.DataFrame) -> list[int]:
    """What is likely to be its steps, for a caller that does not yet know the reporters."""
    table = _table_of(source, ())
    column = _step_column(table, {}, notice=lambda _: None)
    if column is None:
        return [FINAL] * (len(table.rows) == 1)
    steps = (FINAL if _heading(c := row.cell(column)) in _ENDS else _whole(c) for row in table.rows)
    return [step for step in steps if step is not None]


def _table_of(source: object, known: Collection[str]) -> _Table:
    import pandas as pd

    if isinstance(source, pd.Series | pd.DataFrame):
        return _frame_table(pd.DataFrame(source))
    if not isinstance(source, str | PathLike):
        problem = f"must be a CSV or Excel file, or a DataFrame, not {shown(source)}"
        raise InputError("observed", problem)
    path, names = user_path(source), set(map(_heading, known))
    if path.suffix.lower() in (".json", ".toml"):
        raise InputError(str(path), "observed data are a table; save them as CSV or .xlsx")

    def telling(cells: list[str]) -> int:
        """How many cells are headings that we know. A title may have one of those words too."""
        return sum(one in names or one.removesuffix("s") in _STEPS for one in map(_heading, cells))

    separator, sheets = read_sheets(path, lambda cells: telling(cells) > 1)
    # A header stands above a number. Among equals it is the widest, and then the first.
    headers = [
        (telling(row.cells), len(row.cells), -number, -place)
        for number, rows in enumerate(sheets)
        for place, row in enumerate(rows[: _last_with_number(rows)])
        if not any(map(is_number, row.cells)) or telling(row.cells) > 1
    ]
    if not headers:
        example = f"step,{next(iter(known), 'infected')}"
        raise InputError(str(path), f"needs a header such as {example}, and numbers below it")
    *_, number, place = max(headers)
    header, *rows = sheets[-number][-place:]
    return _Table(str(path), header, rows, separator)


def _last_with_number(rows: list[Row]) -> int:
    places = reversed(range(len(rows)))
    return next((place for place in places if any(map(is_number, rows[place].cells))), 0)


def _frame_table(frame: pd.DataFrame) -> _Table:
    """As it would be saved, so that one path reads both."""
    is_only_a_label = len(frame) == 1 and frame.index.name is None
    if not is_only_a_label:
        names = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=names, allow_duplicates=True)
        if len(names) == 1 and names[0] in frame.columns[1:]:
            frame = frame.iloc[:, 1:]
    rows = [
        Row(line, [str(int(cell) if isinstance(cell, bool) else cell).strip() for cell in cells])
        for line, cells in enumerate(frame.astype(object).to_numpy().tolist(), 1)
    ]
    return _Table("observed", Row(0, list(map(str, frame.columns))), rows, "", "row")


def _reporter_columns(table: _Table, known: Collection[str]) -> dict[str, int]:
    """A heading that is spelled exactly like a reporter wins over one that is only much like it."""
    cells = table.header.cells
    found: dict[str, int] = {}
    for name in known:
        alike = [c for c, cell in enumerate(cells) if cell == name] or [
            c
            for c, cell in enumerate(cells)
            if cell not in known and _heading(cell) == _heading(name) != ""
        ]
        if len(alike) > 1:
            raise InputError(table.name, f"two columns are headed {shown(name)}; keep one")
        if alike and alike[0] in found.values():
            raise InputError(table.name, unknown("one reporter", cells[alike[0]], known))
        if alike:
            found[name] = alike[0]
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def _step_column(table: _Table, reporters: dict[str, int], notice: Notice) -> int | None:
    cells = table.header.cells
    headings = [_heading(cell).removesuffix("s") for cell in cells]
    named = [c for word in _STEPS for c, one in enumerate(headings) if one == word]
    others = [c for c in named if c not in reporters.values()]
    # Beside a column "day" that counts, "time" may hold the time of day.
    if usable := [c for c in others if table.numbers_in(c)]:
        return usable[0]
    if sum(any(map(is_number, row.cells)) for row in table.rows) < 2:
        return others[0] if others else None
    if named:
        return (others or named)[0]
    counting = [c for c in range(len(cells)) if c not in reporters.values() and _counts(table, c)]
    # One with no heading may only number the rows, as pandas and R do when they save a table.
    headed = [c for c in counting if not _is_unnamed(cells[c])]
    headed = [c for c in headed if c < min(reporters.values(), default=1)]
    if not (counting := headed or [c for c in counting if _is_unnamed(cells[c])]):
        return None
    first = table.numbers_in(column := counting[0])[0]
    which = shown(cells[column]) if headed else f"the rows' numbers, from {first} on,"
    notice(f"no column is headed 'step', so {which} {'is' if headed else 'are'} taken for that")
    return column


def _counts(table: _Table, column: int) -> bool:
    numbers = [_whole(cell) for cell in table.numbers_in(column)]
    whole = [number for number in numbers if number is not None]
    return len(numbers) > 1 and numbers == sorted(set(whole))


def _check_other_columns(
    table: _Table,
    known: Collection[str],
    reporters: dict[str, int],
    steps: int | None,
    notice: Notice,
) -> None:
    """A slip of the pen must not cost a whole series. A column of notes is no news."""
    unused = [_heading(name) for name in known if name not in reporters]
    others = [
        cell
        for column, cell in enumerate(table.header.cells)
        if column not in (steps, *reporters.values())
        and not _is_unnamed(cell)
        and table.numbers_in(column)
    ]
    slips = [cell for cell in others if get_close_matches(_heading(cell), unused, cutoff=0.8)]
    if slips or not reporters:
        if not others:
            raise InputError(table.name, f"needs a column of numbers for one of {', '.join(known)}")
        problem = unknown("a reporter of the model", (slips or others)[0], known)
        raise InputError(table.name, f"the column {problem}")
    for cell in others:
        notice(f"a column is left out: {unknown('a reporter of the model', cell, known)}")


def _without_remarks(
    table: _Table, columns: list[int], steps: int | None, notice: Notice
) -> _Table:
    kept: list[Row] = []
    for row in table.rows:
        values = [row.cell(column) for column in columns]
        label = row.cell(steps or 0)
        if row.cells == table.header.cells or all(map(_is_gap, values)):
            continue
        has_number = any(map(is_number, [label, *values]))
        if row.cells[0].startswith("#") and not _is_gap(row.cells[0]):
            notice(f"{table.line} {row.line} is taken for a comment, and skipped")
        elif steps is not None and {_heading(label), _heading(row.cells[0])} & _SUMS:
            notice(f"{table.line} {row.line} is taken for a summary of the others, and skipped")
        elif not (
            has_number or kept or re.search(r"(?i)\d|%|hundred|thousand|illion", str(values))
        ):
            notice(f"{table.line} {row.line} is taken for the units of the columns, and skipped")
        elif has_number or len(row.cells) > 1 or steps is not None or not kept:
            kept.append(row)
    for row in kept:
        extra = row.cell(len(table.header.cells))
        if table.separator == "," and extra.isdecimal():
            problem = "has more cells than the header. If a comma is part of a number, write"
            raise table.error(row, f"{problem} 1,200 as 1200, and 0,5 as 0.5")
    return table._replace(rows=kept)


def _decimal_mark(table: _Table, columns: list[int]) -> str:
    """One holds for the whole table, so one cell can settle how another reads."""
    cells = [(row, c) for row in table.rows for c in columns if not _is_gap(row.cell(c))]
    marks = list(DECIMAL_MARKS)
    for row, column in cells:
        cell, name = row.cell(column), table.header.cell(column)
        fitting = [mark for mark in DECIMAL_MARKS if isfinite(_number(cell, mark))]
        if not fitting:
            problem = f"{name} must be a number, not {shown(cell)}. For a gap, leave the cell empty"
            raise table.error(row, problem)
        if not (marks := [mark for mark in marks if mark in fitting]):
            problem = f"{shown(cell)} has another decimal mark than the numbers before it"
            raise table.error(row, f"{problem}. Use one throughout")
    for row, column in cells if len(marks) > 1 else ():
        readings = {_number(cell := row.cell(column), mark) for mark in marks}
        # Where commas separate the cells, they are not the decimal mark.
        is_plain = table.separator == "," or (not table.separator and "," not in cell)
        if len(readings) > 1 and not is_plain:
            raise table.error(row, ambiguity(cell, *readings))
    return marks[0]


def _step(table: _Table, row: Row, column: int) -> int:
    cell, name = row.cell(column), table.header.cell(column) or "the step"
    if _heading(cell) in _ENDS:
        return FINAL
    if (step := _whole(cell)) is None:
        is_date = re.search(r"\d[-/.]\w+[-/.]\d", cell)
        advice = ". In place of dates, count the model's steps in a column 'step'" * bool(is_date)
        problem = f"must be a whole number from 0 on, not {shown(cell) if cell else 'empty'}"
        raise table.error(row, f"{name} {problem}{advice}")
    return step


def _whole(cell: str) -> int | None:
    readings = (_number(cell, mark) for mark in DECIMAL_MARKS)
    whole = [int(number) for number in readings if 0 <= number <= _LAST_STEP and number % 1 == 0]
    return max(whole, default=None)  # nobody writes step 1 as 1.000, but some write 1000 so


def _number(cell: str, mark: str) -> float:
    """NaN if it spells none."""
    number = read_number(cell.removeprefix("'"), mark)
    return nan if number is None else float(number)


def _is_gap(cell: str) -> bool:
    is_ditto = cell in ('"', "''", "\u201d", "\u3003")
    return re.sub(r"[\W_]", "", cell.lower()) in _GAPS and not is_ditto


def _is_unnamed(cell: str) -> bool:
    return bool(re.fullmatch(r"(|index|unnamed\d+)", _heading(cell)))


def _heading(cell: str) -> str:
    """Without case, spaces, or a unit in brackets."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", cell.lower())
