"""A notebook's code: the files that its cells write, and a script made of the other cells."""

import re
from typing import NamedTuple

from noah_mesa.core.files.text import MAX_FILE_BYTES
from noah_mesa.submissions.listing import Place, UnreadableError
from noah_mesa.submissions.script import Statement, script_for, statements_in, strategies_in
from noah_mesa.submissions.source import NOT_PYTHON, as_text

_WRITES = re.compile(r"%%(?:writefile|file) +(?P<append>(?:-a|--append) +)?(?P<name>.+)")
_MODULE = re.compile(r"(\w{1,60}/){0,5}\w[\w ()-]{0,59}\.py")
_RUNS_PYTHON = re.compile(r"%%(time|capture)\b")
_TIMED = re.compile(r"(?m)^([ \t]*)%time +")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?(?:%[a-z]|!(?!=)).*|\?.*|[\w.]+\?\??)$")
_MOST_LINES = 20_000


class Notebook(NamedTuple):
    written: dict[Place, bytes]
    #: Empty if the cells define no strategy.
    script: bytes
    #: The class to play, if there are several.
    member: str
    notes: list[str]


def read_notebook(data: bytes) -> Notebook:
    written: dict[Place, bytes] = {}
    statements: list[Statement] = []
    skipped: dict[str, list[str]] = {}
    for number, cell in enumerate(_code_cells(data), 1):
        first, _, body = cell.lstrip().partition("\n")
        why = ""
        if writes := _WRITES.match(first):
            name = writes["name"].strip(" '\"").removeprefix("./")
            if _MODULE.fullmatch(name):
                place = tuple(name.split("/"))
                before = written.get(place, b"") if writes["append"] else b""
                written[place] = before + body.removesuffix("\n").encode() + b"\n"
            else:
                why = "writing something other than a .py file beside the notebook"
        elif _RUNS_PYTHON.match(first) or not first.startswith("%%"):
            try:
                statements += _statements(body if first.startswith("%%") else cell)
            except NOT_PYTHON:
                why = "a syntax error"
        if why:
            skipped.setdefault(why, []).append(str(number))
    notes = [f"Code cell {', '.join(at[:20])} was skipped for {w}." for w, at in skipped.items()]
    if not (strategies := strategies_in(statements)):
        return Notebook(written, b"", "", notes)
    member = "Mine" if "Mine" in strategies else strategies[-1]
    script, lacking = script_for(member, statements)
    if lacking:
        names = ", ".join(lacking[:10])
        notes.append(f"Code that plays games or plots was not run, though it sets {names}.")
    return Notebook(written, script.encode(), member if len(strategies) > 1 else "", notes)


def _code_cells(data: bytes) -> list[str]:
    import nbformat  # slow to import

    try:
        # nbformat.reads would also log each departure from the schema.
        notebook = nbformat.convert(nbformat.reader.reads(as_text(data)), 4)
        cells = [one.source for one in notebook.cells if one.cell_type not in ("markdown", "raw")]
        cells = [re.sub(r"\r\n?", "\n", cell.encode(errors="replace").decode()) for cell in cells]
    except Exception:  # nbformat has no one exception for a damaged file
        raise UnreadableError("it is no notebook, or is damaged") from None
    if sum(map(len, cells)) > MAX_FILE_BYTES:
        raise UnreadableError(f"its code is over the limit of {MAX_FILE_BYTES / 1e6:g} MB")
    if sum(cell.count("\n") + cell.count(";") + 1 for cell in cells) > _MOST_LINES:
        raise UnreadableError(f"its code is over the limit of {_MOST_LINES:,} lines")
    return cells


def _statements(cell: str) -> list[Statement]:
    try:
        return statements_in(cell)
    except SyntaxError:  # only now, since a line of Python may begin with % too
        return statements_in(_MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", cell)))
