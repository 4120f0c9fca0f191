"""A DataFrame as CSV or Parquet, and back again with the same values."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"^(?='*\s*[=+\-@])")
_GUARDED_FORMULA = re.compile(r"^'(?='*\s*[=+\-@])")

_WORDS = {"": None, "True": True, "False": False}
_NUMBER = re.compile(r"-?((0|[1-9][0-9]*)(\.[0-9]+)?(e[+-][0-9]+)?|inf)")  # as Python spells one
# Marks a cell as text on its way through pandas, which quotes whatever holds a comma.
_TEXT = "\uffff,"
_QUOTED = re.compile(r'"([^"]*(?:""[^"]*)*)"')
_MIXED = "mixed_columns"


def csv_bytes(table: pd.DataFrame) -> bytes:
    """No cell is a formula to a spreadsheet. Text that looks like another value is quoted."""
    guarded = table.rename(columns=_cell)
    for place, kind in enumerate(table.dtypes):
        if kind.kind not in "biuf":
            guarded.isetitem(place, _mapped(table.iloc[:, place], _cell).to_numpy())
    text = guarded.to_csv(index=False).replace(_TEXT, "")
    # Without a byte-order mark Excel takes UTF-8 for its own local encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def read_csv(path: Path) -> pd.DataFrame:
    """One that `csv_bytes` wrote."""
    import pandas as pd

    marked = _QUOTED.sub(rf'"{_TEXT}\1"', path.read_bytes().decode("utf-8-sig"))
    cells = pd.read_csv(io.StringIO(marked), dtype=object, na_filter=False, index_col=False)
    return cells.apply(_column, read=partial(_value, text=_text)).rename(columns=_text)


def parquet_bytes(table: pd.DataFrame) -> bytes:
    """Parquet wants one type in a column, so one that holds numbers and words goes as text."""
    kinds = {n: set(map(type, table[n].dropna())) for n in table if table[n].dtype == object}
    mixed = [name for name, own in kinds.items() if not (own <= {str} or own == {bool})]
    table = table.copy()
    for name in (name for name, own in kinds.items() if own != {bool}):
        table[name] = _mapped(table[name], _flat).astype("string")
    table.attrs[_MIXED] = mixed
    return table.to_parquet(index=False)


def read_parquet(path: Path) -> pd.DataFrame:
    """One that `parquet_bytes` wrote."""
    import pandas as pd

    table = pd.read_parquet(path)
    for name in table.attrs.pop(_MIXED, []):
        table[name] = _column(table[name].fillna(""), _value)
    return table


def unguarded(text: str) -> str:
    return _GUARDED_FORMULA.sub("", text)


def _flat(value: object) -> object:
    return json.dumps(value, default=str) if isinstance(value, list | dict) else value


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return _flat(value)
    text = _FORMULA.sub("'", value)
    # Python quotes a cell for the line ends that it writes, and so not for a lone \r.
    return text + _TEXT if "\r" in text or text in _WORDS or _NUMBER.fullmatch(text) else text


def _text(cell: str) -> str:
    return unguarded(cell.removeprefix(_TEXT))


def _value(cell: str, text: Callable[[str], str] = str) -> object:
    if _NUMBER.fullmatch(cell):
        return int(cell) if cell.lstrip("-").isdigit() else float(cell)
    return _WORDS[cell] if cell in _WORDS else text(cell)


def _column(cells: pd.Series, read: Callable[[str], object]) -> pd.Series:
    values = {cell: read(cell) for cell in cells.unique()}
    column = _mapped(cells, values.get)
    kinds = set(map(type, values.values()))
    if kinds == {int, type(None)} and column.dropna().abs().max() < 2**63:
        return column.astype("Int64")
    if kinds - {type(None)} <= {float}:
        return column.astype(float)
    return column if int in kinds and len(kinds) > 1 else column.infer_objects()


def _mapped(column: pd.Series, change: Callable[[Any], object]) -> pd.Series:
    """`Series.map` would make floats of whole numbers among which one is missing."""
    return type(column)(list(map(change, column)), column.index, dtype=object)
