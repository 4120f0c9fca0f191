"""A DataFrame as CSV or Parquet, and back again with the same values."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")

_WORDS = {"": None, "True": True, "False": False}
_NUMBER = r"-?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[+-][0-9]+)?|inf)"  # as Python spells one
#: What is no text, unless it is quoted.
_VALUE = re.compile(f"(?:{_NUMBER}|True|False|)")
_QUOTED_VALUE = re.compile(rf'"(?<![^,\n]"){_VALUE.pattern}"(?![^,\r\n])'.encode())
_QUOTED = re.compile(rb'(?:"[^"]*")+')
_MIXED = "mixed_columns"


class _Blank(float):
    """A missing value that is left unquoted. `csv.QUOTE_STRINGS` needs Python 3.12."""

    def __str__(self) -> str:
        return ""


def csv_bytes(table: pd.DataFrame) -> bytes:
    """No cell is a formula to a spreadsheet. Text that looks like another value is quoted."""
    guarded, texts = table.rename(columns=_cell), _texts(table.columns.to_series())
    for place, (_, column) in enumerate(table.items()):
        if column.dtype.kind == "O":
            own = _texts(column)
            if column.dtype == object or any(map(_FORMULA.match, own)):
                guarded.isetitem(place, _mapped(column, _cell).to_numpy())
            texts |= own
    # Python does not quote a lone \r. Text such as -1 has its apostrophe, and needs no quotes.
    if any("\r" in text or (_VALUE.fullmatch(text) and text[:1] != "-") for text in texts):
        text = guarded.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, na_rep=_Blank())  # type: ignore[call-overload]
    else:
        text = guarded.to_csv(index=False)
    # Without a byte-order mark Excel takes UTF-8 for its own local encoding.
    return str(text).encode("ascii" if text.isascii() else "utf-8-sig")


def read_csv(path: Path) -> pd.DataFrame:
    """One that `csv_bytes` wrote."""
    import pandas as pd

    data = path.read_bytes()
    # pandas does not say which cells were quoted. Where that matters, they keep their first quote.
    if keeps_quotes := bool(_QUOTED_VALUE.search(data)):
        data = _QUOTED.sub(lambda cell: b'""' + cell[0], data)

    def text(cell: str) -> str:
        return unguarded(cell.removeprefix('"') if keeps_quotes else cell)

    cells = pd.read_csv(io.BytesIO(data), dtype=object, na_filter=False, index_col=False)
    return pd.DataFrame({text(str(name)): _column(one, text) for name, one in cells.items()})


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
        table[name] = _column(table[name].fillna(""), str)
    return table


def guarded_text(text: str) -> str:
    """With an apostrophe, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _texts(column: pd.Series) -> set[str]:
    cells = column.tolist() if column.dtype == object else column.unique()  # a list has no hash
    return {cell for cell in cells if isinstance(cell, str)}


def _flat(value: object) -> object:
    return json.dumps(value, default=str) if isinstance(value, list | dict) else value


def _cell(value: object) -> object:
    return guarded_text(value) if isinstance(value, str) else _flat(value)


def _value(cell: str, text: Callable[[str], str]) -> object:
    if cell in _WORDS:
        return _WORDS[cell]
    if not _VALUE.fullmatch(cell):
        return text(cell)
    return int(cell) if cell.lstrip("-").isdigit() else float(cell)


def _column(cells: pd.Series, text: Callable[[str], str]) -> pd.Series:
    """pandas itself would take 007 for 7, and round a long number beside a missing one."""
    places, distinct = cells.factorize()
    values = _mapped(type(cells)(distinct, dtype=object), lambda cell: _value(str(cell), text))
    kinds = set(map(type, values))
    if kinds == {int, type(None)} and values.dropna().abs().max() < 2**63:
        values = values.astype("Int64")
    elif kinds <= {float, type(None)}:
        values = values.astype(float)
    elif int not in kinds or len(kinds) == 1:
        values = values.infer_objects()
    return values.take(places).set_axis(cells.index)


def _mapped(column: pd.Series, change: Callable[[object], object]) -> pd.Series:
    """`Series.map` would make floats of whole numbers among which one is missing."""
    return type(column)(list(map(change, column.tolist())), column.index, dtype=object)
