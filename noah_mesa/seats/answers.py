"""Every answer of a game, as a table. Given as the strategy, its file plays that game again."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from noah_mesa.core.code import Code
from noah_mesa.core.errors import InputError, RelayedError, shown
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.core.files.sheets import read_sheets
from noah_mesa.core.files.text import read_bytes

if TYPE_CHECKING:
    import pandas as pd

FILE = "answers.csv"
_MOST_BYTES = 200_000_000

#: For each column: what reads a cell that is not empty.
Columns = dict[str, Callable[[str], Any]]
Row = dict[str, Any]


def whole(cell: str) -> int:
    """pandas saves 7 as 7.0 in a column that has gaps."""
    return int(re.sub(r"[.,]0*$", "", cell))


def mind_with(dice: Random) -> str:
    """A mind is known by its own dice as it gets them, and so only in the same world."""
    return f"m{sha256(str(dice.getstate()[1]).encode()).hexdigest()[:12]}"


class Answers:
    """They are added as they are given. The last column is the mind."""

    def __init__(self, columns: Sequence[str], file: str = FILE) -> None:
        self.columns, self.file = [*columns, "mind"], file
        self.rows: list[list[object]] = []

    def table(self) -> "pd.DataFrame":
        """The player is "" where the room's own strategy has played."""
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns, dtype=object)

    def code(self) -> Code:
        """What a run folder keeps in place of a strategy's source."""
        table = self.table()
        source = csv_bytes(table.mask(table.eq("")))
        return Code(self.file, None, ((self.file, source),), Path(self.file))


class Script:
    """A file of answers. Its first column counts each mind's turns."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self.source, self._clock = read_bytes(path, _MOST_BYTES), next(iter(columns))
        self._name = path.name
        self._minds: dict[str, dict[int, Row]] = defaultdict(dict)
        columns = columns | {"mind": str}

        def is_header(cells: list[str]) -> bool:
            return columns.keys() <= {*map(str.lower, cells)}

        rows = iter(read_sheets(path, is_header, _MOST_BYTES)[1][0])
        if not (header := next((row for row in rows if is_header(row.cells)), None)):
            problem = f"is no table of this model's answers, which has {', '.join(columns)}"
            raise InputError(str(path), problem)
        places = {name: [*map(str.lower, header.cells)].index(name) for name in columns}
        for row in rows:
            found: Row = {}
            for name, read in columns.items():
                try:
                    found[name] = read(cell) if (cell := row.cell(places[name])) else None
                except (ValueError, RecursionError):
                    problem = f"line {row.line}: {shown(cell)} cannot stand in the column {name}"
                    raise InputError(str(path), problem) from None
            if self._minds[found["mind"]].setdefault(found[self._clock], found) != found:
                raise InputError(str(path), f"line {row.line}: this answer is given twice")

    def require(self, mind: str) -> None:
        if mind not in self._minds:
            problem = "has the answers of another game, which fit only its own seed and team"
            raise RelayedError("", f"finds that {self._name} {problem}")

    def row(self, mind: str, time: int) -> Row:
        self.require(mind)
        if time not in self._minds[mind]:
            raise RelayedError("", f"finds no answer in {self._name} for {self._clock} {time:,}")
        return self._minds[mind][time]
