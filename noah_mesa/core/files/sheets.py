"""A spreadsheet file as rows of text, whatever separates its cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from noah_mesa.core.errors import InputError
from noah_mesa.core.files.frames import unguarded
from noah_mesa.core.files.text import read_bytes, read_text

SEPARATORS = "\t;|,"  # where two would serve, the first: a comma may be part of a number
_IN_A_SENTENCE = re.compile(r"(?<=[^\W\d])[,;] (?=[^\W\d])")
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_WORKBOOK_ROWS, _MAX_WORKBOOK_COLUMNS, _MAX_SHEETS = 20_000, 100, 10

IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_sheets(path: Path, is_header: IsHeader) -> tuple[str, list[list[Row]]]:
    """The separator of a text file, and the rows of each sheet that are not empty."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return "", _workbook_sheets(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(str(path), "this kind of spreadsheet is not read; save it as CSV or .xlsx")
    if path.suffix.lower() in (".json", ".toml"):
        raise InputError(str(path), "a table is CSV or .xlsx; give a scenario without --species")
    return _text_rows(path, is_header)


def _text_rows(path: Path, is_header: IsHeader) -> tuple[str, list[list[Row]]]:
    lines = io.StringIO(read_text(path), newline=None).readlines()
    sniffer, sample = csv.Sniffer(), _sample(lines, is_header)
    sniffer.preferred = list(SEPARATORS)
    try:
        separator = sniffer.sniff(sample, SEPARATORS).delimiter
    except csv.Error:  # the rows differ in length
        separator = max(SEPARATORS, key=sample.count)
    lines.append("\n")  # an open quote in the last line takes this in
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, rows, start = read(lines), [], 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:  # a cell has several lines, or a stray quote took them
                list(read(lines[start : reader.line_num], strict=True))
            rows.append(_row(start := reader.line_num, cells))
    except csv.Error as error:
        problem = 'a " opens and is never closed' if '"' in lines[start] else error
        raise InputError(str(path), f"line {start + 1}: {problem}") from None
    return separator, [[row for row in rows if row.cells]]


def _sample(lines: list[str], is_header: IsHeader) -> str:
    """The header, which has no notes or decimal commas. Or else the last rows, below any title."""
    lines = [line[:500] for line in lines if {*line} & {*SEPARATORS} and line[0] != "#"]
    for line in lines:
        if is_header(re.split(f"[{SEPARATORS}]", line)):
            return re.sub(r"([,;|])\s+", r"\1", line).strip(f"{SEPARATORS} \n")
    return _IN_A_SENTENCE.sub(" ", "".join(lines[len(lines) // 2 :][-20:]))


def _row(line: int, cells: list[str]) -> Row:
    cells = [unguarded(" ".join(cell.split())) for cell in cells]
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
