"""Reads a table of species names and populations, as people keep it in a spreadsheet."""

import re
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import NamedTuple

from noah_mesa.agents.checks import InputError, shown
from noah_mesa.core.errors import say
from noah_mesa.core.files.numbers import DECIMAL_MARKS, ambiguity, is_number, read_number
from noah_mesa.core.files.sheets import Row, read_sheets
from noah_mesa.model.scenario import MIN_POPULATION

# Headings, the most telling first. Others work too, where the table leaves no doubt.
_NAME_HEADINGS = ["species", "speciesname", "name", "names", "animal", "animals"]
_COUNT_HEADINGS = ["population", "populations", "pop", "count", "number", "n", "animals"]
_HEADINGS = {*_NAME_HEADINGS, *_COUNT_HEADINGS}
_TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt"}
_UNITS = {*_HEADINGS, "", "unit", "units", "text", "string", "integer", "individuals", "head"}
_DITTOS = {'"', "''", ",,", "\u201c", "\u201d", "\u201e", "\u2033", "\u3003"}


class _Layout(NamedTuple):
    header: Row | None
    rows: list[Row]
    name: int
    population: int


def read_species(path: Path, notify: Callable[[str], None] = say) -> tuple[list[str], list[int]]:
    """The names and the populations, in the order of the file. `notify` is told of any guess."""
    file = str(path)
    separator, sheets = read_sheets(path, _is_header)
    layout = _find_table(file, sheets)
    rows = [row for row in layout.rows if not _is_remark(row, layout)]
    for row in [row for row in rows if row.cells[0].startswith("# ")]:  # it has a number too
        notify(f"line {row.line} is taken for a comment, and skipped")
        rows.remove(row)
    if rows and layout.header and _has_units(rows[0], layout):
        notify(f"line {rows.pop(0).line} is taken for the units of the columns, and skipped")
    if not rows:
        raise InputError(file, "has no species below its header")
    for row in rows:
        _check_shape(file, row, layout, separator)
    names = [row.cell(layout.name) for row in rows]
    counts = _populations(file, rows, layout, separator)

    if len(rows) > 1 and _heading(names[-1]) in _TOTALS:
        if counts[-1] != sum(counts[:-1]):
            raise InputError(
                file,
                f"line {rows[-1].line} looks like a total, but the rows above add up to "
                f"{sum(counts[:-1])}. Correct it, delete it, or give the species another name",
            )
        names, counts = names[:-1], counts[:-1]
    if layout.header and _heading(used := layout.header.cell(layout.population)) not in _HEADINGS:
        notify(f"no column is headed 'population', so {shown(used)} is taken for that")
    return names, counts


def _find_table(file: str, sheets: list[list[Row]]) -> _Layout:
    for find, rows in product((_by_headings, _by_contents), sheets):
        if layout := find(file, rows):
            return layout
    raise InputError(
        file,
        "needs a column of names and a column of numbers. "
        "Head them 'species' and 'population', and separate them by commas, semicolons or tabs",
    )


def _is_header(cells: list[str]) -> bool:
    """Beyond doubt: a title such as "Animals, spring" has one of our words too."""
    known = _HEADINGS.intersection(map(_heading, cells))
    return len(known) > 1 or "population" in known


def _by_headings(file: str, rows: list[Row]) -> _Layout | None:
    all_headings = [[_heading(cell) for cell in row.cells] for row in rows]
    # A title such as "Animals, spring" has one of our words too, so a row with two goes first.
    for index in sorted(range(len(rows)), key=lambda i: len(_HEADINGS & {*all_headings[i]}) < 2):
        row, headings = rows[index], all_headings[index]
        counts = [headings.index(h) for h in _COUNT_HEADINGS if h in headings]
        if not counts or len(headings) < 2 or any(map(is_number, row.cells[1:2])):
            continue
        count, body = counts[0], rows[index + 1 :]
        if headings.count(headings[count]) > 1:
            raise InputError(file, f"line {row.line}: two columns are headed {row.cells[count]!r}")
        names = [headings.index(h) for h in _NAME_HEADINGS if h in headings]
        names = [c for c in names or range(len(headings)) if c != count]
        if not names:
            return None
        # Our own species.csv numbers the species in one column and names them in the next.
        name = next((c for c in names if _numbers_in(body, c) < len(body)), names[0])
        return _Layout(row, body, name, count)
    return None


def _by_contents(file: str, rows: list[Row]) -> _Layout | None:
    """Without a heading that we know: one column of words and one of numbers."""
    for index, row in enumerate(rows):
        numbers = [c for c, cell in enumerate(row.cells) if is_number(cell)]
        words = [c for c, cell in enumerate(row.cells) if cell and c not in numbers]
        if not (numbers and words):
            continue
        if len(numbers) > 1:
            return None
        # Only the first of the rows above can be the header: a second is a species with a fault.
        above = [i for i in range(index) if rows[i].cell(numbers[0]) and rows[i].cell(words[0])]
        header, start = (rows[above[0]], above[0] + 1) if above else (None, index)
        return _Layout(header, rows[start:], words[0], numbers[0])
    return None


def _is_remark(row: Row, layout: _Layout) -> bool:
    repeats_header = layout.header is not None and row.cells == layout.header.cells
    is_comment = row.cells[0].startswith("#") and not is_number(row.cell(layout.population))
    return (
        repeats_header or is_comment or not (row.cell(layout.name) or row.cell(layout.population))
    )


def _has_units(row: Row, layout: _Layout) -> bool:
    """Beyond doubt: neither cell could be a species' own, and no unit would scale the numbers."""
    cells = row.cell(layout.name), row.cell(layout.population)
    return not re.search(r"(?i)\d|dozen|hundred|thousand|million|pair", "".join(cells)) and all(
        re.fullmatch(r"[(\[].*[)\]]", cell) or _heading(cell) in _UNITS for cell in cells
    )


def _check_shape(file: str, row: Row, layout: _Layout, separator: str) -> None:
    if row.cell(layout.name) in ("", *_DITTOS):
        raise InputError(file, f"line {row.line}: the species has no name")
    width = len((layout.header or layout.rows[0]).cells)
    count, after = row.cell(layout.population), row.cell(layout.population + 1)
    if separator == "," and len(row.cells) > width and re.fullmatch(r"\d{3}", after):
        raise InputError(
            file,
            f"line {row.line}: {count},{after} is ambiguous: it could be one number or two cells. "
            f"Write it without the comma",
        )


def _populations(file: str, rows: list[Row], layout: _Layout, separator: str) -> list[int]:
    """One decimal mark holds for the whole column, so one row can settle how another reads."""
    cells = [row.cell(layout.population) for row in rows]
    for place in range(1, len(cells)):
        cells[place] = cells[place - 1] if cells[place] in _DITTOS else cells[place]
    by_mark = {mark: [_population(cell, mark) for cell in cells] for mark in DECIMAL_MARKS}
    for row, cell, *values in zip(rows, cells, *by_mark.values(), strict=True):
        if not any(values):
            raise InputError(
                file,
                f"line {row.line}: the population of {shown(row.cell(layout.name))} must be "
                f"a whole number of at least {MIN_POPULATION}, "
                f"not {shown(cell) if cell else 'empty'}",
            )
    complete = [values for values in by_mark.values() if all(values)]
    if len(complete) == 1:
        return complete[0]
    for row, cell, *values in zip(rows, cells, *by_mark.values(), strict=True):
        # Where commas separate the cells, they are not the decimal mark.
        if all(values) and len(set(values)) > 1 and not (separator == "," and "," in cell):
            raise InputError(file, f"line {row.line}: population {ambiguity(cell, *values)}")
    return [point or comma for point, comma in zip(*by_mark.values(), strict=True)]


def _population(cell: str, decimal_mark: str) -> int:
    """0 where the cell is no population under this decimal mark."""
    value = read_number(cell.removeprefix("'"), decimal_mark) or 0
    return int(value) if value % 1 == 0 and value >= MIN_POPULATION else 0


def _numbers_in(rows: list[Row], column: int) -> int:
    return sum(is_number(row.cell(column)) for row in rows)


def _heading(cell: str) -> str:
    """Without case, spaces, or a unit in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", cell.lower())
