"""The standings as a CSV file, which keeps what a teacher has added to it."""

import csv
import io
from contextlib import suppress
from pathlib import Path

import pandas as pd

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.core.files.output import write_whole
from noah_mesa.core.files.sheets import SEPARATORS
from noah_mesa.core.files.text import read_text

Rows = list[list[str]]

_KEY = "strategy"


def older_marks(path: Path) -> tuple[Rows, Rows]:
    """Any titles, and the rows from the header on. A file that holds no standings is refused."""
    if not (path.exists() and path.stat().st_size):
        return [], []
    text = read_text(path)
    for separator in SEPARATORS:  # a spreadsheet may have saved it with any
        with suppress(csv.Error, StopIteration):
            rows = [row for row in _rows(text, separator) if "".join(row).strip()]
            first = next(i for i, row in enumerate(rows) if {_KEY, "rank"} <= {*_names(row)})
            width = max(map(len, rows[first:]))
            titles = [row for row in rows[:first] if not row[0].startswith("sep=")]
            return titles, [row + [""] * (width - len(row)) for row in rows[first:]]
    problem = f"{path} cannot be read as standings, and is left as it is; name another file"
    raise InputError("--csv", problem)


def write_marks(table: pd.DataFrame, path: Path) -> None:
    """A row that the teacher has added or written in stays, with no rank if it did not play."""
    header, *rows = _rows(csv_bytes(table).decode("utf-8-sig"))
    titles, older = older_marks(path)
    old_header, *old_rows = older or [header]
    names, outcome = _names(old_header), header[2]
    ours = {n: names.index(n.lower()) for n in (*header, "imports") if n.lower() in names}
    # If another outcome stands in its place, a column of this name is the teacher's own.
    if outcome not in ours or (names[3:4] == ["low"] and names[2] not in map(str.lower, header)):
        problem = f"{path} is not ranked by {shown(outcome)}, and is left as it is"
        raise InputError("--csv", f"{problem}; name another file")
    theirs = [place for place in range(len(names)) if place not in ours.values()]

    by_entry = {row[ours[_KEY]].strip(): row for row in reversed(old_rows)}
    for row in rows:
        if old := by_entry.pop(row[header.index(_KEY)].strip(), None):
            old_rows.remove(old)
        row += [old[place] if old else "" for place in theirs]
    for old in old_rows:
        if any(added := [old[place] for place in theirs]) or not old[ours[outcome]]:
            is_ranked = old[ours["rank"]].strip().isdigit()
            cells = {n: old[place] for n, place in ours.items() if n != "rank" or not is_ranked}
            rows.append([cells.get(name, "") for name in header] + added)

    file = io.StringIO()
    csv.writer(file).writerows([*titles, header + [old_header[place] for place in theirs], *rows])
    text = file.getvalue()
    write_whole(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _rows(text: str, separator: str = ",") -> Rows:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]
