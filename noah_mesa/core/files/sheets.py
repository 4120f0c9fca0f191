"""A spreadsheet file as rows of text, whatever separates its cells; and DataFrames out to CSV."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from noah_mesa.core.errors import InputError
from noah_mesa.core.files.text import read_bytes, read_text

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = ",;\t|"
_SAMPLE = 20_000  # characters, from which the separator is found
_END = "end"  # a line after the last, which only an open quote can swallow
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_WORKBOOK_ROWS, _MAX_WORKBOOK_COLUMNS, _MAX_SHEETS = 20_000, 100, 10

# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"^(?='*\s*[=+\-@])")
_GUARDED_FORMULA = re.compile(r"^'(?='*\s*[=+\-@])")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_sheets(path: Path) -> tuple[str, list[list[Row]]]:
    """The separator of a text file, and the rows of each sheet that are not empty."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return "", _workbook_sheets(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(str(path), "this kind of spreadsheet is not read; save it as CSV or .xlsx")
    if path.suffix.lower() in (".json", ".toml"):
        raise InputError(str(path), "a table is CSV or .xlsx; give a scenario without --species")
    return _text_rows(path)


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV in which text stays text when a spreadsheet opens it."""
    guarded = table.rename(columns=_guarded)
    for place, kind in enumerate(table.dtypes):
        if kind.kind not in "biuf":
            guarded.isetitem(place, table.iloc[:, place].map(_guarded).to_numpy())
    text = guarded.to_csv(index=False, lineterminator="\n")
    # Python quotes a cell for the line ends that it writes, and so not for a lone \r.
    ends = "\r\n" if "\r" in text else os.linesep
    text = text if ends == "\n" else guarded.to_csv(index=False, lineterminator=ends)
    # Without a byte-order mark Excel takes UTF-8 for its own local encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _guarded(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return _FORMULA.sub("'", value) if isinstance(value, str) else value


def _text_rows(path: Path) -> tuple[str, list[list[Row]]]:
    import clevercsv

    text = io.StringIO(read_text(path), newline=None).read()
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], SEPARATORS)
    separator = (dialect and dialect.delimiter) or ","
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    try:
        *rows, last = [_row(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise InputError(str(path), f"line {reader.line_num}: {error}") from None
    if last.cells != [_END]:
        line = rows[-1].line + 1 if rows else 1
        raise InputError(str(path), f'line {line}: a " opens and is never closed')
    return separator, [[row for row in rows if row.cells]]


def _row(line: int, cells: list[str]) -> Row:
    cells = [_GUARDED_FORMULA.sub("", " ".join(cell.split())) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)


def _workbook_sheets(path: Path) -> list[list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    data = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > _MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to more than 20 MB")
        sheets = openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        return [_sheet_rows(sheet) for sheet in visible[:_MAX_SHEETS]]
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise InputError(str(path), f"cannot be read as an Excel workbook: {error}") from None


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = []
    lines = sheet.iter_rows(max_col=_MAX_WORKBOOK_COLUMNS, values_only=True)
    for line, values in enumerate(lines, 1):
        if any(value is not None for value in values):
            rows.append(_row(line, ["" if value is None else str(value) for value in values]))
        if len(rows) > _MAX_WORKBOOK_ROWS:
            raise ValueError(f"sheet {sheet.title!r} has more than {_MAX_WORKBOOK_ROWS:,} rows")
    return [row for row in rows if row.cells]
