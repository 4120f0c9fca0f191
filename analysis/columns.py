"""What the columns of a table of runs are.

They stand in this order: what was varied, `seed`, the outcomes, `experiment`, the other parameters,
`run` and how it was played up to `error`, and then any that the user has added. A table that an
older release has exported has all its parameters before `seed`.
"""

import re
from collections.abc import Sequence

import pandas as pd
from pandas.api.types import is_numeric_dtype

#: What it means when one of these parameters has no value.
WHEN_EMPTY = {"turns": "drawn", "population": "mixed"}

_NO_PARAMETER = re.compile(r"run|experiment|index|level_\d|Unnamed: \d")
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
    numeric = [name for name in own + added if name != time_of(runs) and _is_numeric(runs[name])]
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
    return runs.reindex(columns=["not_legal"])["not_legal"].astype(object).fillna("")


def varied(runs: pd.DataFrame, given: Sequence[str] = ()) -> list[str]:
    """Without those that only follow from others or from `given`, as settings do."""
    table, added = parameters(runs), _layout(runs)[2]
    # Each cell as a number, and each row once. Counting in pandas took longer than the figure.
    rows = set(zip(*(pd.factorize(column)[0].tolist() for _, column in table.items()), strict=True))
    codes = {name: [row[place] for row in rows] for place, name in enumerate(table.columns)}
    chosen = [name for name in given if name in table]
    names = sorted(table.columns, key=lambda name: (name in _LAST) - (name in _FIRST))
    for name in (name for name in names if name not in chosen):
        # The user's own names are shown even if they follow, as they say what the rest mean.
        others = [] if name in added and not given else chosen
        if _combinations(codes, [*others, name]) > _combinations(codes, others):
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
    ours = [i for i, name in enumerate(names) if name in ("error", "python_version", "not_legal")]
    # pandas puts an index that has become a column first.
    before = [name for name in names[:seed] if not _NO_PARAMETER.fullmatch(str(name))]
    fixed, added = names[experiment + 1 : run], names[max([run, *ours]) + 1 :]
    return before + fixed, names[seed + 1 : experiment], added


def _treatments(runs: pd.DataFrame, table: pd.DataFrame, added: list[str]) -> list[str]:
    """Words are labels. Numbers are outcomes, unless they lie as the labels of tables would."""
    found: list[str] = []
    usable = [n for n in added if not runs[n].map(lambda cell: isinstance(cell, list | dict)).any()]
    for name in sorted(usable, key=lambda n: (_is_numeric(runs[str(n)]), runs[n].nunique())):
        keys = [table[n] for n in table if table[n].nunique(dropna=False) > 1]
        keys += [runs[name] for name in found]
        combination = runs.groupby(keys or runs["seed"] * 0, dropna=False).ngroup()
        column = runs[name]
        is_word = not (_is_numeric(column) or column.is_unique)  # or it is a note on each run
        if (
            is_word
            or _parts_copies(runs, column, combination)
            or _in_blocks(runs, column, combination)
        ):
            found.append(name)
    return found


def _parts_copies(runs: pd.DataFrame, column: pd.Series, combination: pd.Series) -> bool:
    """Whether it tells apart runs that are otherwise alike, with no more values than it needs."""
    same = [combination, *(runs[name] for name in ("seed", time_of(runs)) if name)]
    copies, values = column.groupby(same), column.groupby(combination).nunique(dropna=False)
    return bool(copies.nunique(dropna=False).max() > 1 and values.max() <= copies.size().max())


def _in_blocks(runs: pd.DataFrame, column: pd.Series, combination: pd.Series) -> bool:
    """Whether each value marks one stretch of rows, which is a whole sweep on seeds of its own."""
    stretches = column.ne(column.shift()).sum()
    seeds = runs["seed"].groupby([column, combination]).nunique().unstack()
    if stretches != len(seeds) or stretches < 2 or not seeds.ge(2).all(axis=None):
        return False
    return seeds.shape[1] > 1 or seeds.iloc[:, 0].nunique() == 1  # or it may well be chance


def _is_numeric(column: pd.Series) -> bool:
    return is_numeric_dtype(column) or is_numeric_dtype(column.dropna().infer_objects())


def _combinations(codes: dict[str, list[int]], names: list[str]) -> int:
    return len(set(zip(*(codes[name] for name in names), strict=True))) if names else 1
