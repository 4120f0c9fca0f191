"""Runs as CSV or Parquet."""

from os import PathLike

import pandas as pd

from agents.checks import InputError
from noah_mesa.experiments.extras import require_extra
from noah_mesa.experiments.results import Results, load_results
from noah_mesa.files.output import beside, checked_output, write_whole
from noah_mesa.files.sheets import csv_bytes


def export(
    results: Results, out: str | PathLike[str] | None = None, *, series: bool = False
) -> pd.DataFrame:
    """Write the runs of a results file, or any table, to a .csv or .parquet file, and return it.

    `out` is by default the results file's name with .csv. `series` is as for `load_results`.
    """
    if series and isinstance(results, pd.DataFrame):
        raise InputError("series", "time series come from a results file, and not from a table")
    usual = "-series.csv" if series else ".csv"
    path = checked_output("out", out or beside(results, usual), ".csv", ".parquet")
    if is_parquet := path.suffix.lower() == ".parquet":
        require_extra("parquet")
    table = results if isinstance(results, pd.DataFrame) else load_results(results, series=series)
    data = table.apply(_of_one_type).to_parquet(index=False) if is_parquet else csv_bytes(table)
    write_whole(path, data)
    return table


def _of_one_type(column: pd.Series) -> pd.Series:
    """Two strategies may have a setting of one name, one a number and one a word."""
    if column.dtype == object and set(map(type, column.dropna())) != {bool}:
        return column.astype("string")
    return column
