"""What the columns of a table of runs are.

They stand in this order: what was varied, `seed`, the outcomes, `experiment`, the other parameters,
`run` and how it was played up to `error`, and then any that the user has added. A table that an
older release has exported has all its parameters before `seed`.
"""

from collections.abc import Sequence

import pandas as pd
from pandas.api.types import is_numeric_dtype

#: What it means when one of these parameters has no value.
WHEN_EMPTY = {"turns": "drawn", "population": "mixed"}

_FIRST, _LAST = ("suite", "scenario", "stage", "model", "strategy"), ("populations", "ark", "names")


def parameters(runs: pd.DataFrame) -> pd.DataFrame:
    """As they were asked for, with any column of the user's that tells treatments apart."""
    names, _, added = _layout(runs)
    table = runs[names].copy()
    for name in (name for name in names if f"{name}_drawn" in runs):
        table[name] = table[name].mask(runs[f"{name}_drawn"].eq(True))  # from the seed
    return table.assign(**{name: runs[name] for name in _treatments(runs, table, added)})


def outcomes(runs: pd.DataFrame) -> list[str]:
    """Those that have a mean, the user's own among them."""
    _, own, added = _layout(runs)
    others = {*parameters(runs).columns, time_of(runs)}
    numeric = [name for name in own + added if name not in others and _is_numeric(runs[name])]
    return sorted(numeric, key=lambda name: (runs[name].isna().all(), name != "score"))


def added(runs: pd.DataFrame) -> list[str]:
    """By the user."""
    return _layout(runs)[2]


def time_of(runs: pd.DataFrame) -> str | None:
    """In a time series, the column of the time."""
    first = next(iter(_layout(runs)[1]), None)
    return first if first in ("turn", "step") and "seconds" not in runs else None


def illegal(runs: pd.DataFrame) -> pd.Series:
    """For each run, the words for how it broke the game's rules, or "" if it kept them."""
    return runs.reindex(columns=["illegal"])["illegal"].astype(object).fillna("")


def varied(runs: pd.DataFrame, given: Sequence[str] = ()) -> list[str]:
    """Without those that only follow from others or from `given`, as settings do."""
    table, added = parameters(runs).drop_duplicates(), _layout(runs)[2]
    chosen = [name for name in given if name in table]
    names = sorted(table.columns, key=lambda name: (name in _LAST) - (name in _FIRST))
    for name in (name for name in names if name not in chosen):
        # The user's own names are shown even if they follow, as they say what the rest mean.
        others = [] if name in added and not given else chosen
        if len(table[[*others, name]].drop_duplicates()) > _combinations(table, others):
            chosen.append(name)
    return [name for name in chosen if name not in given]


def _layout(runs: pd.DataFrame) -> tuple[list[str], list[str], list[str]]:
    """The names of the parameters, of the outcomes, and of what was added."""
    names = list(runs.columns)
    seed = names.index("seed")

    def first(*marks: str, start: int) -> int:
        return next((i for i in range(start, len(names)) if names[i] in marks), len(names))

    experiment = first("experiment", "error", start=seed)
    run = first("run", "error", start=experiment)
    end = max(
        [
            run,
            *(i for i, name in enumerate(names) if name in ("error", "python_version", "illegal")),
        ]
    )
    before = [name for name in names[:seed] if name not in ("run", "experiment")]
    return before + names[experiment + 1 : run], names[seed + 1 : experiment], names[end + 1 :]


def _treatments(runs: pd.DataFrame, table: pd.DataFrame, added: list[str]) -> list[str]:
    """Words are labels. So are numbers that tell apart runs which are otherwise the same."""
    found: list[str] = []
    usable = [n for n in added if not runs[n].map(lambda cell: isinstance(cell, list | dict)).any()]
    for name in sorted(usable, key=lambda n: (_is_numeric(runs[str(n)]), runs[n].nunique())):
        alike = [table[n] for n in table if table[n].nunique(dropna=False) > 1]
        alike += [runs[name] for name in found]
        same = [*alike, runs["seed"], *(runs[n] for n in [time_of(runs)] if n)]
        copies = runs.groupby(same, dropna=False)[name]
        values = runs[name].groupby(alike or runs["seed"] * 0, dropna=False).nunique(dropna=False)
        parts_copies = (
            copies.nunique(dropna=False).max() > 1 and values.max() <= copies.size().max()
        )
        # A word that each run has to itself is a note, and no treatment.
        if parts_copies or not (_is_numeric(runs[name]) or runs[name].is_unique):
            found.append(name)
    return found


def _is_numeric(column: pd.Series) -> bool:
    return is_numeric_dtype(column) or is_numeric_dtype(column.dropna().infer_objects())


def _combinations(table: pd.DataFrame, names: list[str]) -> int:
    return len(table[names].drop_duplicates()) if names else 1
