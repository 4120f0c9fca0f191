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


def older_marks(path: Path, key: str = "strategy", flag: str = "--csv") -> tuple[Rows, Rows]:
    """Any titles, and the rows from the header on. A file that holds no standings is refused."""
    if not (path.exists() and path.stat().st_size):
        return [], []
    text = read_text(path)
    for separator in SEPARATORS:  # a spreadsheet may have saved it with any
        with suppress(csv.Error, StopIteration):
            rows = [row for row in _rows(text, separator) if "".join(row).strip()]
            first = next(i for i, row in enumerate(rows) if {key, "rank"} <= {*_names(row)})
            width = max(map(len, rows[first:]))
            titles = [row for row in rows[:first] if not row[0].startswith("sep=")]
            return titles, [row + [""] * (width - len(row)) for row in rows[first:]]
    problem = f"{path} cannot be read as standings, and is left as it is; name another file"
    raise InputError(flag, problem)


def write_marks(table: pd.DataFrame, path: Path, flag: str = "--csv") -> None:
    """A row that the teacher has added or written in stays, with no rank if it did not play."""
    header, *rows = _rows(csv_bytes(table).decode("utf-8-sig"))
    titles, older = older_marks(path, key := header[1], flag)
    old_header, *old_rows = older or [header]
    ours, outcome = _our_places(header, old_header), header[2]
    # If another outcome stands in its place, a column of this name is the teacher's own.
    names = _names(old_header)
    if outcome not in ours or (names[3:4] == ["low"] and names[2] not in map(str.lower, header)):
        problem = f"{path} is not ranked by {shown(outcome)}, and is left as it is"
        raise InputError(flag, f"{problem}; name another file")
    theirs = [place for place in range(len(names)) if place not in ours.values()]
    new = [name for name in header if name not in ours]
    places = ours | {name: len(names) + place for place, name in enumerate(new)}
    old_rows = [row + [""] * len(new) for row in old_rows]

    by_entry = {row[ours[key]].strip(): row for row in reversed(old_rows)}
    played = []
    for cells in (dict(zip(header, row, strict=True)) for row in rows):
        row = by_entry.get(cells[key].strip()) or [""] * (len(names) + len(new))
        for name, place in places.items():
            row[place] = cells.get(name, "")
        played.append(row)
    others = [row for row in old_rows if not any(row is one for one in played)]
    for row in others:
        if row[ours["rank"]].strip().isdigit():
            row[ours["rank"]] = ""
    if any(cell.startswith("=") for row in old_rows for cell in row):  # it names its row by number
        rows = old_rows + [row for row in played if row not in old_rows]
    else:
        rows = played + [r for r in others if any(r[p] for p in theirs) or not r[ours[outcome]]]

    file = io.StringIO()
    csv.writer(file).writerows([*titles, old_header + new, *rows])
    text = file.getvalue()
    write_whole(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _our_places(header: list[str], old: list[str]) -> dict[str, int]:
    """A title may have been given capitals, unless that is a teacher's column beside ours."""
    names = _names(old)
    places = {name: names.index(name.lower()) for name in header if name.lower() in names}
    places.pop("imports", None)  # we write it only if an entry imports something
    return places | {name: old.index(name) for name in (*header, "imports") if name in old}


def _rows(text: str, separator: str = ",") -> Rows:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]
