"""Runs as CSV or Parquet."""

import csv
import re
from os import PathLike
from pathlib import Path

import pandas as pd

from noah_mesa.analysis.columns import ROLES
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.frames import csv_bytes, parquet_bytes, unguarded
from noah_mesa.core.files.output import beside, checked_output, require_apart, write_whole
from noah_mesa.core.files.sheets import SEPARATORS
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.store.results import Results, load_results


def export(
    results: Results,
    out: str | PathLike[str] | None = None,
    *,
    series: bool = False,
    table: str | None = None,
) -> pd.DataFrame:
    """Write a table to a file, and return the table. `load_results` reads runs back.

    CSV has no types, so `pd.read_csv` would take the text 007 for 7. In Parquet, a column with both
    numbers and words is text. In both, a list is JSON text.

    Args:
        results: A results file, or any DataFrame.
        out: A .csv or .parquet file. By default it is a .csv named after the results file.
        series: Write the file's time series, in place of its runs.
        table: Write this one of the tables that the file has kept.
    """
    if (series or table) and isinstance(results, pd.DataFrame):
        raise InputError("results", "series and kept tables come from a file, not from a DataFrame")
    path = checked_output("out", out or usual_file(results, series, table), ".csv", ".parquet")
    if is_parquet := path.suffix.lower() == ".parquet":
        require_extra("parquet")
    if not isinstance(rows := results, pd.DataFrame):
        rows = load_results(rows, series=series, table=table)
    if rows is not results and not is_parquet:
        _require_no_additions(path, rows, is_named=out is not None)
    require_apart({"out": path}, [results] if rows is not results else [])
    written = rows
    if series or table:  # in each of a run's many rows, that cell would be most of the file
        written = rows.assign(**{ROLES: rows[ROLES].mask(rows["run"].duplicated())})
    write_whole(path, parquet_bytes(written) if is_parquet else csv_bytes(written))
    return rows


def usual_file(results: Results, series: bool, table: str | None) -> Path | None:
    name = "series" if series else re.sub(r"\W", "_", table or "")
    our_header = rb"\A(?=.*\brun\b)(?=.*\bexperiment\b)(?=.*\bseed\b)"
    return beside(results, f"-{name}.csv" if name else ".csv", our_header)


def _require_no_additions(path: Path, rows: pd.DataFrame, is_named: bool) -> None:
    """To an earlier export the user may have added notes. Another table goes, if it is named."""
    if path.exists():
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            first = file.readline()
        separator = max(SEPARATORS, key=first.count)  # a spreadsheet may have saved it
        names = [unguarded(name) for name in next(csv.reader([first], delimiter=separator), [])]
        added = [name for name in names if name not in rows]
        if added and (not is_named or set(rows) <= {*names, "model"}):
            problem = f"{path} has a column {shown(added[0])} that would be lost"
            raise InputError("out", f"{problem}, and is left as it is; name another file")
