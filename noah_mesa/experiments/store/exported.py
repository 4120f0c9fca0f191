"""Runs that `export` wrote, read back."""

import json
from contextlib import suppress
from pathlib import Path

import pandas as pd

from noah_mesa.analysis.columns import ROLES, roles, roles_cell
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.frames import read_csv, read_parquet
from noah_mesa.core.spec import DEFAULT, spec_named
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.store.database import SQLITE

_MARKS = ["seed", "experiment", "run", "error"]


def is_export(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return path.suffix.lower() in (".csv", ".parquet") and file.read(len(SQLITE)) != SQLITE
    return False


def read_export(path: Path) -> pd.DataFrame:
    if is_parquet := path.suffix.lower() == ".parquet":
        require_extra("parquet")
    try:
        runs = read_parquet(path) if is_parquet else read_csv(path)
        _require_as_written(runs)
        asked, outcomes, _ = roles(runs)
    except (ValueError, OSError) as error:
        problem = f"is not a table of runs as export writes it ({str(error).strip()})"
        raise InputError(str(path), f"{problem}. Export it again, or read it with pandas") from None
    runs["error"] = runs["error"].astype(object).where(runs["error"].notna(), None)
    if ROLES not in runs:  # an older release has exported it
        runs.insert(list(runs.columns).index("run") + 1, ROLES, None)
    cells = runs[ROLES].astype(object).groupby(runs["run"], sort=False).ffill()
    runs[ROLES] = cells.where(cells.notna(), roles_cell(asked, outcomes)).astype(object)
    for name in runs[outcomes].select_dtypes(exclude=["number", "bool"]):
        runs[name] = runs[name].map(_unpacked)
    return runs


def _require_as_written(runs: pd.DataFrame) -> None:
    """A spreadsheet may have saved it again, in its own way."""
    if missing := [name for name in _MARKS if name not in runs]:
        if any(mark in runs.columns[0] for mark in ";\t"):
            raise ValueError("its cells are not separated by commas")
        raise ValueError(f"it has no column {missing[0]}")
    always = runs.filter([*_MARKS[:-1], "spec_name"])
    if len(runs) and all(isinstance(seed, str) and seed.isdecimal() for seed in runs["seed"]):
        raise ValueError("every cell is quoted, so its numbers cannot be told from its text")
    if texts := [seed for seed in runs["seed"] if isinstance(seed, str | float) and seed == seed]:
        raise ValueError(f"its column seed has {shown(texts[0])}, and not a plain whole number")
    if runs["seed"].dtype.kind != "i" or always.isna().any(axis=None):
        raise ValueError("a row is not whole")
    for spec_name, own in runs.groupby(runs.get("spec_name", pd.Series(DEFAULT, runs.index))):
        numbers = [n for n, one in spec_named(str(spec_name)).outcomes.items() if one.is_number]
        for name, column in own.filter(numbers).items():
            if texts := [cell for cell in column if isinstance(cell, str)]:
                raise ValueError(f"its column {name} has {shown(texts[0])}, and not a plain number")


def _unpacked(cell: object) -> object:
    """A reporter's list goes out as JSON text."""
    with suppress(ValueError):
        return json.loads(cell) if isinstance(cell, str) and cell.startswith(("[", "{")) else cell
    return cell
