"""A table with a column for each parameter and a row for each point, as people save it."""

from collections.abc import Callable
from pathlib import Path

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.numbers import DECIMAL_MARKS, is_number, read_number
from noah_mesa.core.files.sheets import Row, read_sheets

_MOST_BYTES = 10_000_000


def read_columns(
    path: Path, is_name: Callable[[str], bool], is_text: Callable[[str], bool]
) -> tuple[list[tuple[str, list[str]]], list[int]]:
    """Each heading with its cells, and the line of each row. A number is spelled as in Python."""
    if path.suffix.lower() in (".json", ".toml"):
        raise InputError(str(path), "a table of points is CSV or .xlsx")
    separator, sheets = read_sheets(path, lambda cells: any(map(is_name, cells)), _MOST_BYTES)
    header, *rows = _from_header(path, sheets, is_name)
    rows = [row for row in rows if not (row.cells[0].startswith("# ") and len(row.cells) == 1)]
    for row in rows:
        if len(row.cells) > len(header.cells):
            problem = f"line {row.line} has {shown(row.cells[-1])} in a column with no heading"
            advice = ". Write 0,5 as 0.5" if separator == "," else ""
            raise InputError(str(path), problem + advice)
    columns = [(name, [row.cell(at) for row in rows]) for at, name in enumerate(header.cells)]
    # A workbook spells its own numbers with a point, whatever its cells of text have.
    if separator and (mark := _decimal_mark([own for n, own in columns if not is_text(n)])):
        columns = [
            (name, own if is_text(name) else [_in_python(cell, mark) for cell in own])
            for name, own in columns
        ]
    return columns, [row.line for row in rows]


def _from_header(path: Path, sheets: list[list[Row]], is_name: Callable[[str], bool]) -> list[Row]:
    """A title or a note may come first. A row with a number is data, and is never passed over."""
    for rows in sheets:
        for place, row in enumerate(rows):
            is_title = len(row.cells) == 1 and any(len(one.cells) > 1 for one in rows[place:][:2])
            if any(map(is_name, row.cells)) and not is_title:
                return rows[place:]
            if len(row.cells) > 1 and all(map(is_number, filter(None, row.cells))):
                break
    if not (rows := next(filter(None, sheets), [])):
        raise InputError(str(path), "is empty")
    return rows  # whose first row is then refused, with the near names


def _decimal_mark(columns: list[list[str]]) -> str | None:
    """If only one serves for all the numbers. Otherwise each cell must be clear by itself."""
    numbers = {cell for cells in columns for cell in cells if "," in cell or "." in cell}
    if not any("," in cell for cell in numbers):
        return None
    numbers = set(filter(is_number, numbers))
    marks = [m for m in DECIMAL_MARKS if all(read_number(n, m) is not None for n in numbers)]
    return marks[0] if len(marks) == 1 else None


def _in_python(cell: str, mark: str) -> str:
    number = read_number(cell, mark)
    if isinstance(number, float):  # 1.125 could be read again as a whole number
        return f"{number:.17e}"
    return cell if number is None else str(number)
