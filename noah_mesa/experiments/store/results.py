"""Runs as a DataFrame, in an order that does not depend on when each was played."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from noah_mesa.analysis.columns import ROLES, roles, roles_cell
from noah_mesa.analysis.point_columns import NUMBER, SHORT, TABLE
from noah_mesa.analysis.twin_columns import CHANGE_LIST, LATER, NO_REPEAT, STATUS, UNCHANGED
from noah_mesa.core.errors import InputError, shown, unknown
from noah_mesa.core.files.text import user_path
from noah_mesa.core.parameters import OWN
from noah_mesa.core.spec import LABELS, SUBMISSION, VERSIONS, spec_of
from noah_mesa.experiments.runner.worker import Result, Twin
from noah_mesa.experiments.store.exported import is_export, read_export
from noah_mesa.experiments.store.rows import READS, Row
from noah_mesa.experiments.store.store import Store
from noah_mesa.experiments.store.unchanged import series_beside, twin_names, with_doubt_shared

Results = pd.DataFrame | str | PathLike[str]

_ROWS_AT_ONCE = 500  # a row takes far less room in a DataFrame than in a dict
# pandas prints the first and the last columns, and more of both if the last are narrow.
_LAST = ["steps_played", "seconds", *VERSIONS, "settings", OWN, "spec_name", "not_legal", "error"]
_MARKS = ["seed", "experiment", "run", "error"]  # every table of runs has them
_NO_SERIES = "holds no time series; run its experiment again with --series-every K"


def load_results(
    path: str | PathLike[str], *, series: bool = False, table: str | None = None
) -> pd.DataFrame:
    """Read a results file, and return one row for each run. No code is ever loaded.

    What was varied comes first, then `seed`, the outcomes, the other parameters, and `error`.

    Args:
        path: The file that an experiment was given as `out`, or one that `export` wrote.
        series: Return a row for each step that `series_every` recorded, in place of each run.
        table: Return one of the `tables` that the experiment kept, such as "species". Each of its
            rows has the parameters of its run.
    """
    if not isinstance(path, str | PathLike):
        raise InputError("results", f"must name a results file, not {shown(path)}")
    if series and table:
        raise InputError("table", "give either a table or the series, not both")
    if is_export(user_path(path)):
        if series or table:
            raise InputError(str(path), "holds one table; the others are in the results file")
        return read_export(user_path(path))
    with closing(Store(user_path(path))) as store:
        if series and not store.has_series():  # every report asks, so spare it the table
            raise InputError(str(path), _NO_SERIES)
        runs = table_of(store.rows())
        twins: dict[str, Twin] = {}
        if series:
            parts, twins = _series_of(store, runs)
            parts, problem = parts | _failed_beside(parts, runs), _NO_SERIES
        elif table:
            parts = {
                run: pd.DataFrame(one["columns"]).astype(dict.fromkeys(one["Int64"], "Int64"))
                for run, one in store.table(table).items()
            }
            problem = unknown("a table that it has kept", table, store.table_names())
            problem += f". To keep it, run the experiment again with --tables {table}"
        else:
            return runs
    if not parts:
        raise InputError(str(path), problem)
    return _beside_parameters(parts, runs, twins, is_series=series or table in ("steps", "turns"))


def runs_of(results: Results) -> pd.DataFrame:
    if not isinstance(results, pd.DataFrame):
        return load_results(results)
    if missing := [name for name in ("seed", "experiment", "error") if name not in results]:
        problem = f"must be a table of runs, with all its columns; it lacks {', '.join(missing)}"
        raise InputError("results", problem)
    levels = [name for name in results.index.names if name is not None and name not in results]
    if levels:  # as pd.concat({"dry": a, "wet": b}, names=["soil"]) gives
        results = results.reset_index(levels)[[*results.columns, *levels]]
    if "spec_name" not in results:  # an older release has exported it
        rows: Any = results.to_dict("records")
        results = results.assign(not_legal=pd.Series(map(spec_of().illegal, rows), results.index))
    return results


def table_of(rows: Iterable[Row]) -> pd.DataFrame:
    if not (frames := _frames(iter(rows))):
        return pd.DataFrame(columns=["strategy", "seed", *spec_of().outcomes, *_MARKS[1:]])
    parameters, outcomes, record, unchanged = frames
    parameters = _with_versions_apart(parameters, record)
    record["error"] = record["error"].astype(object).where(record["error"].notna(), None)
    taken = {*parameters.columns, *record.columns, ROLES, *twin_names(outcomes.columns, record)}
    renamed = {name: f"{name}_outcome" for name in taken}
    outcomes = outcomes.rename(columns=renamed)
    if STATUS in record:
        record[STATUS] = with_doubt_shared(record)
        unchanged = unchanged[record[STATUS].ne(NO_REPEAT)].dropna(axis="columns", how="all")
        outcomes = outcomes.join(unchanged.rename(columns=renamed).add_suffix(UNCHANGED))

    asked = parameters.drop(columns="seed")
    for name in (name for name in asked.columns if f"{name}_drawn" in record):
        asked[name] = asked[name].mask(record[f"{name}_drawn"].eq(True))  # from the seed
    rows_of_points = [asked[[TABLE]], record[[NUMBER]]] if NUMBER in record else []
    last = [asked, parameters[["seed"]], record[["run"]]]
    keys = pd.concat([record[["experiment"]], *rows_of_points, *last], axis=1, ignore_index=True)
    order = keys.sort_values(list(keys.columns), key=_sortable).index

    first = [*_varied(asked, record["spec_name"]), "seed"]
    if STATUS in record and record[STATUS].notna().all():  # there it follows from the others
        first = [name for name in first if name != CHANGE_LIST]
    fixed = parameters.drop(columns=first)
    cell = roles_cell([*first[:-1], *fixed.columns], outcomes.columns)
    record.insert(1, ROLES, _repeated(cell, record))
    points = pd.DataFrame({name: record.pop(name) for name in SHORT if name in record})
    taken = {*parameters.columns, *outcomes.columns}
    points = points.rename(columns={long: n for long, n in SHORT.items() if n not in taken})
    parts = [points, parameters[first], outcomes, record.pop("experiment").to_frame(), fixed]
    # The copy joins the columns into blocks. With over a hundred, pandas warns at each new one.
    return pd.concat([*parts, record], axis=1).loc[order].reset_index(drop=True).copy()


def _repeated(cell: str, table: pd.DataFrame) -> pd.Series:
    """As objects, the rows share one copy of the text."""
    return pd.Series(cell, table.index, dtype=object)


def _frames(rows: Iterator[Row]) -> list[pd.DataFrame]:
    """One for each part of a row. A column stands where it comes earliest in any row."""
    pieces: list[list[pd.DataFrame]] = [[] for _ in Row._fields]
    places: list[dict[str, int]] = [{} for _ in Row._fields]
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        for part, cells in enumerate(zip(*some, strict=True)):
            pieces[part].append(_typed(pd.DataFrame(cells, dtype=object), whole=False))
            for names in set(map(tuple, cells)):
                for place, name in enumerate(names):
                    places[part][name] = min(places[part].get(name, place), place)
    return [
        _typed(pd.concat(frames, ignore_index=True))[sorted(found, key=partial(_place, found))]
        for frames, found in zip(pieces, places, strict=True)
        if frames
    ]


def _place(places: dict[str, int], name: str) -> tuple[int, int, str]:
    if name in LABELS:
        return -1, LABELS.index(name), name
    return (1, _LAST.index(name), name) if name in _LAST else (0, places[name], name)


def _varied(asked: pd.DataFrame, specs: pd.Series) -> list[str]:
    """What differs only between models or strategies, as their settings do, follows from those."""
    kinds = [name for name in ("model", "strategy") if name in asked]
    within = asked.groupby([specs, *(asked[name] for name in kinds)], dropna=False)
    values = within.nunique(dropna=False).max().to_dict() | dict(asked[kinds].nunique(dropna=False))
    return [name for name in asked.columns if values[name] > 1]


def _typed(table: pd.DataFrame, whole: bool = True) -> pd.DataFrame:
    """Numbers among which some are missing are still numbers, if a float can hold their digits.

    In a piece of a table, a column of missing values has no type yet.
    """
    for name in table.columns[table.dtypes == np.dtype(object)]:
        present = table[name].dropna()
        kinds = set(map(type, present))
        is_long = int in kinds and any(type(one) is int and abs(one) > 2**53 for one in present)
        if is_long and not (whole and kinds == {int} and len(present) == len(table)):
            continue
        is_numbers = whole and kinds <= {int, float}
        table[name] = pd.to_numeric(table[name]) if is_numbers else table[name].infer_objects()
    return table


def _sortable(column: pd.Series) -> pd.Series:
    return column.astype(str) if column.dtype == object else column


def _with_versions_apart(parameters: pd.DataFrame, record: pd.DataFrame) -> pd.DataFrame:
    """Edited code is other code: mine.py@1f0c22ab and mine.py@9be07d51."""
    model = parameters.get("model", record["spec_name"]).fillna(record["spec_name"])
    names = {name: parameters[name] for name in parameters if f"{name}_hash" in record}
    files = _edited_files(record.pop(READS), record)
    for name, called in (names | {"model": model}).items():
        hashes = record[f"{name}_hash"].astype(object).fillna("format1").str[:8]
        if name == "model" and files.ne("").any():
            hashes = hashes.mask(files != "", (hashes + files).map(_short_hash))
        if name == "strategy" and SUBMISSION in record:  # its data files may have been edited
            hashes = hashes.mask(record[SUBMISSION].notna(), record[SUBMISSION].str[:8])
        if (edited := hashes.groupby(called).transform("nunique") > 1).any():
            if name not in parameters:
                parameters.insert(0, name, called)
            mark = "+" if name == "model" else "@"  # a model's name has the hash of its class
            parameters[name] = called.mask(edited, called + mark + hashes)
    return parameters


def _edited_files(reads: pd.Series, record: pd.DataFrame) -> pd.Series:
    """For each run, as text: those of its files that a later run has read with other content."""
    known = {text: json.loads(text) for text in reads.dropna().drop_duplicates(keep="last")}
    latest = dict(pair for one in known.values() for pair in one.items())
    edited = {
        text: "".join(sorted(f"{name}{then}" for name, then in one.items() if latest[name] != then))
        for text, one in known.items()
    }
    # An older release noted none. Its runs may differ from those of the same code that read any.
    may_differ = (reads.notna() & reads.ne("{}")) | record["run"].str.contains("-")
    is_doubtful = reads.isna() & record["model_hash"].isin(record["model_hash"][may_differ])
    return reads.map(edited).astype(object).fillna("").mask(is_doubtful, "unknown")


def _short_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:8]


def _series_of(store: Store, runs: pd.DataFrame) -> tuple[dict[str, pd.DataFrame], dict[str, Twin]]:
    """By run, for those that have one: its series, and the twin that stands beside that."""
    parts, twins = {}, {}
    for run, status in runs.reindex(columns=["run", STATUS]).itertuples(index=False):
        _, result = store.get(run) or (None, Result())
        if result.series:
            parts[run] = pd.DataFrame(result.series)
        if result.twin and result.twin.series and status != NO_REPEAT:
            twins[run] = result.twin
    return parts, twins


def _failed_beside(series: dict[str, pd.DataFrame], runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A row with only the first time for each run that failed, or a mean would leave it out."""
    kinds = runs.set_index("run")[["experiment", "spec_name"]].apply(tuple, axis="columns")
    firsts = {kinds[run]: rows.iloc[:1, :1] for run, rows in series.items()}
    failed = kinds[runs["run"][runs["error"].notna()]]
    return {str(run): firsts[kind] for run, kind in failed.items() if kind in firsts}


def _beside_parameters(
    parts: dict[str, pd.DataFrame], runs: pd.DataFrame, twins: dict[str, Twin], is_series: bool
) -> pd.DataFrame:
    """The rows of each run, in the place of its outcomes."""
    rows = pd.concat({run: part for run, part in parts.items() if len(part)} or parts)
    filled = runs[runs["run"].isin(parts)].dropna(axis="columns", how="all")
    taken = {*_MARKS, *twin_names(rows.columns, runs)}
    renamed = {n: f"{n}_outcome" for n in rows.columns if n in taken or f"{n}_outcome" in filled}
    rows = rows.rename(columns=renamed)
    rows = _typed(series_beside(rows, twins, renamed) if twins else rows)
    own, (asked, outcomes, _) = list(rows.columns), roles(runs)
    clashing = {name: f"{name}_parameter" for name in own}
    cells = runs.drop(columns=outcomes).rename(columns=clashing)
    measured = [name for name in own if name != LATER]
    cell = roles_cell((clashing.get(name, name) for name in asked), measured, is_series)
    cells[ROLES] = _repeated(cell, cells)
    table = cells.merge(rows.assign(run=rows.index.get_level_values(0)), on="run")
    names = list(cells.columns)
    after_seed = names.index("seed") + 1
    return table[[*names[:after_seed], *own, *names[after_seed:]]]
