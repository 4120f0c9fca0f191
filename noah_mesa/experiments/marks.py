"""The standings as a CSV file, which keeps what a teacher has added to it."""

import csv
import io
from pathlib import Path

import pandas as pd

from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.core.files.output import write_whole
from noah_mesa.core.files.sheets import SEPARATORS
from noah_mesa.core.files.text import read_text

_KEY = "strategy"


def older_marks(path: Path) -> list[list[str]]:
    """Its rows from the header on, cell for cell. One that could not be kept whole is refused."""
    if not (path.exists() and path.stat().st_size):
        return []
    text = read_text(path)
    for separator in SEPARATORS:  # a spreadsheet may have saved it with any
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
        except csv.Error:
            continue
        rows = [row for row in rows if any(row)]
        if rows and {_KEY, "rank"} <= set(rows[0]):
            width = max(map(len, rows))
            return [row + [""] * (width - len(row)) for row in rows]
    problem = f"{path} does not begin with the headings of the standings, and is left as it is"
    raise InputError("--csv", f"{problem}; name another file")


def write_marks(table: pd.DataFrame, path: Path) -> None:
    """An entry that no longer plays keeps its old row if that has notes, but has no rank.

    So does a row that the teacher has added.
    """
    header, *rows = csv.reader(io.StringIO(csv_bytes(table).decode("utf-8-sig"), newline=""))
    old_header, *old_rows = older_marks(path) or [header]
    if (outcome := header[2]) not in old_header[: (*old_header, "low").index("low")]:
        problem = f"{path} is not ranked by {shown(outcome)}, and is left as it is"
        raise InputError("--csv", f"{problem}; name another file")
    ours = {name: old_header.index(name) for name in (*header, "imports") if name in old_header}
    theirs = [place for place in range(len(old_header)) if place not in ours.values()]

    notes = {row[ours[_KEY]]: row for row in reversed(old_rows)}
    for row in rows:
        if old := notes.pop(row[header.index(_KEY)], None):
            old_rows.remove(old)
        row += [old[place] if old else "" for place in theirs]
    for old in old_rows:
        if any(added := [old[place] for place in theirs]) or not old[ours[outcome]]:
            rows.append([old[ours[n]] if n in ours and n != "rank" else "" for n in header] + added)

    file = io.StringIO()
    csv.writer(file).writerows([header + [old_header[place] for place in theirs], *rows])
    text = file.getvalue()
    write_whole(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))
