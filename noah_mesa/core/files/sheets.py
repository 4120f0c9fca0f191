"""A spreadsheet file as rows of text, whatever separates its cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from noah_mesa.core.errors import InputError, counted
from noah_mesa.core.files.frames import unguarded
from noah_mesa.core.files.numbers import is_number
from noah_mesa.core.files.text import MAX_FILE_BYTES, read_bytes, read_text

SEPARATORS = "\t;|,"  # where two would serve, the first: a comma may be part of a number
_SEVERAL_CELLS = re.compile(rf'\D[{SEPARATORS}] *("?\d|$)')  # as in lion;6
# As a spreadsheet leaves it that has opened such a file, and saved it again.
_BETWEEN_DITTOS = re.compile(rf"\r?\n[^\n{SEPARATORS}]+[{SEPARATORS}] *\d[^\n]*[{SEPARATORS}\n]")
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_ELEMENTS = 600_000  # of XML. A cell has one or two, and openpyxl needs 300 bytes for each
_SAMPLE_LINES = 2000  # which decide the separator
_LAST_ROW = 2**20  # Excel's
_MAX_WORKBOOK_ROWS, _MAX_WORKBOOK_COLUMNS, _MAX_SHEETS = 20_000, 100, 10

IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_sheets(
    path: Path, is_header: IsHeader, most: int = MAX_FILE_BYTES
) -> tuple[str, list[list[Row]]]:
    """The separator of a text file, and the rows of each sheet that are not empty."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return "", _workbook_sheets(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(str(path), "this kind of spreadsheet is not read; save it as CSV or .xlsx")
    if path.suffix.lower() in (".json", ".toml"):
        raise InputError(str(path), "a table is CSV or .xlsx; give a scenario without --species")
    return _text_rows(path, is_header, most)


def _text_rows(path: Path, is_header: IsHeader, most: int) -> tuple[str, list[list[Row]]]:
    text = io.StringIO(read_text(path, most), newline=None).read()
    separator = max(SEPARATORS, key=partial(_fit, text.split("\n")[:_SAMPLE_LINES], is_header))
    text = _with_dittos_quoted(text, separator)
    lines = io.StringIO(f"{text}\n\n").readlines()  # an open quote in the last line takes one in
    reader, rows, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                _require_one_row(lines[start : reader.line_num], separator)
            rows.append(_row(reader.line_num, cells))
            start = reader.line_num
    except csv.Error as error:
        problem = 'a " opens and is never closed' if '"' in lines[start] else error
        raise InputError(str(path), f"line {start + 1}: {problem}") from None
    except ValueError as error:
        raise InputError(str(path), f"line {start + 1}: {error}") from None
    return separator, [[row for row in rows if row.cells]]


def _fit(lines: list[str], is_header: IsHeader, separator: str) -> tuple[bool, int]:
    """The right separator gives the header, and the most rows with a name and a number.

    `csv.Sniffer` goes by how often each occurs, which a title, a comment or a short row upsets.
    """
    rows = [
        [cell.strip(' "\t') for cell in line.split(separator)]
        for line in lines
        if separator in line and not line.startswith("# ")
    ]
    rows = [cells for cells in rows if not _SEVERAL_CELLS.search(cells[0])]
    return any(map(is_header, rows)), sum(any(map(is_number, cells)) for cells in rows)


def _with_dittos_quoted(text: str, separator: str) -> str:
    """A " alone in a cell opens nothing, unless one that is not alone closes it."""
    edge = re.escape(f"{separator}\n")
    end, inside = rf"(?= *+(?![^{edge}]))", '(?:[^"]|"")*+'
    quoted = rf'"(?!{end}){inside}"|"{inside}(?<![ {edge}])"{end}'
    cells = re.compile(rf'(?<![^{edge}]) *+(?:({quoted})|"{end})')
    return cells.sub(lambda cell: cell[1] or '""""', text)


def _require_one_row(lines: list[str], separator: str) -> None:
    """A cell may have several lines. But two stray quotes make one of all the rows between them."""
    list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    first, *later = (line.split(separator) for line in lines)
    columns = [column for column, cell in enumerate(first) if is_number(cell.strip('" '))]
    for cells in later:
        if any(is_number(cells[column]) for column in columns if column < len(cells)):
            raise ValueError(
                f'a " opens and is closed only {counted(len(later), "line")} later, past what '
                "looks like another row. Delete both, or write that cell on one line"
            )


def _row(line: int, cells: list[str]) -> Row:
    if any(map(_BETWEEN_DITTOS.match, cells)):
        raise ValueError("a cell holds another row, as if two ditto marks had been read as quotes")
    cells = [unguarded(" ".join(cell.split())) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)


def _workbook_sheets(path: Path) -> list[list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    data = io.BytesIO(read_bytes(path))
    try:
        _require_small(zipfile.ZipFile(data))
        sheets = openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        return [_sheet_rows(sheet) for sheet in visible[:_MAX_SHEETS]]
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise InputError(str(path), f"cannot be read as an Excel workbook: {error}") from None


def _require_small(book: zipfile.ZipFile) -> None:
    """A few kilobytes can unpack to millions of cells."""
    if sum(part.file_size for part in book.infolist()) > _MAX_UNPACKED_BYTES:
        raise ValueError("it unpacks to more than 20 MB")
    xml = b"".join(map(book.read, book.infolist())).replace(b"\0", b"")
    if xml.count(b"<") - xml.count(b"</") > _MAX_ELEMENTS or b"<!ENTITY" in xml:
        raise ValueError("it has too many cells, the empty ones included. Save the table as CSV")


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = []
    lines = sheet.iter_rows(max_col=_MAX_WORKBOOK_COLUMNS, values_only=True)
    for line, values in enumerate(lines, 1):
        if line > _LAST_ROW:
            raise ValueError(f"sheet {sheet.title!r} has a row beyond the last, {_LAST_ROW:,}")
        if values.count(None) < len(values):
            rows.append(_row(line, ["" if value is None else str(value) for value in values]))
        if len(rows) > _MAX_WORKBOOK_ROWS:
            raise ValueError(f"sheet {sheet.title!r} has more than {_MAX_WORKBOOK_ROWS:,} rows")
    return [row for row in rows if row.cells]
