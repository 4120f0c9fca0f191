"""What the columns of a table of runs are.

Each row names the parameters and the outcomes in its cell `column_roles`. Unlike `attrs`, a column
outlasts a merge and a CSV file. Those that say how a run was played are known by their names, and
the user has added the rest.
"""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd
from noah_mesa.analysis.point_columns import NAMES, SHORT, TABLE
from noah_mesa.analysis.twin_columns import (
    AT_START,
    CHANGE_AT,
    CHANGE_LIST,
    CHANGED,
    LATER,
    STATUS,
    UNCHANGED,
)
from pandas.api.types import is_numeric_dtype

#: What it means when one of these parameters has no value.
WHEN_EMPTY = {"turns": "drawn", "population": "mixed", CHANGE_AT: "start", CHANGE_LIST: "none"}

ROLES = "column_roles"

_RECORD = {ROLES, "seed", "run", "experiment", "settings", "parameters", "spec_name", "not_legal"}
_RECORD |= {"error", "model_hash", "spec_outcomes", CHANGED, STATUS, LATER, NAMES, *SHORT}
_RECORD |= {f"{name}_version" for name in ("noah_mesa", "rules", "mesa", "numpy", "python")}
_INDEX = re.compile(r"index|level_\d|Unnamed: \d(\.\d)?")  # as pandas names one that is a column
_FIRST, _LAST = ("suite", "scenario", "stage", "model", "strategy"), ("populations", "ark", "names")


class Roles(NamedTuple):
    parameters: list[str]
    outcomes: list[str]
    added: list[str]


def roles_cell(parameters: Iterable[str], outcomes: Iterable[str], is_series: bool = False) -> str:
    both = {"parameters": list(parameters), "outcomes": list(outcomes)}
    return json.dumps(both | ({"series": True} if is_series else {}), separators=(",", ":"))


def roles(runs: pd.DataFrame) -> Roles:
    return roles_among(list(runs.columns), runs[ROLES].unique() if ROLES in runs else [])


def roles_among(names: Sequence[str], cells: Iterable[object]) -> Roles:
    """`cells` are those of `column_roles`. Tables that were joined have one each."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if not texts:
        return _by_position([name for name in names if name != ROLES])
    asked = _listed(texts, "parameter", names)
    measured = [name for name in _listed(texts, "outcome", names) if name not in asked]
    ours = {
        *_RECORD,
        *asked,
        *measured,
        *(short for long, short in SHORT.items() if NAMES in names and long not in names),
        *(f"{n}_{end}" for n in asked for end in ("hash", "drawn")),
    }
    return Roles(asked, measured, [n for n in names if not (n in ours or _INDEX.fullmatch(str(n)))])


def parameters(runs: pd.DataFrame) -> pd.DataFrame:
    """As they were asked for, with any column of the user's that tells treatments apart."""
    names, _, added = roles(runs)
    table = runs[names].copy()
    for name in (name for name in names if f"{name}_drawn" in runs):
        table[name] = table[name].mask(runs[f"{name}_drawn"].eq(True))  # from the seed
    return table.assign(**{name: runs[name] for name in _treatments(runs, table, added)})


def outcomes(runs: pd.DataFrame) -> list[str]:
    """Those that have a mean, the user's own among them."""
    _, own, added = roles(runs)
    numeric = [name for name in own + added if name != time_of(runs) and _is_numeric(runs[name])]
    return sorted(numeric, key=lambda name: (runs[name].isna().all(), name != "score"))


def added(runs: pd.DataFrame) -> list[str]:
    """By the user."""
    return roles(runs).added


def time_of(runs: pd.DataFrame) -> str | None:
    """In a time series, the column of the time."""
    first = next(iter(roles(runs).outcomes), None)
    return first if first in ("turn", "step") and "seconds" not in runs else None


def is_series(runs: pd.DataFrame) -> bool:
    """Whether its rows are moments of runs, and not, say, the agents of each moment."""
    cells = runs[ROLES].dropna().unique() if ROLES in runs and "run" in runs else []
    return len(cells) > 0 and all("series" in json.loads(cell) for cell in cells)


def illegal(runs: pd.DataFrame) -> pd.Series:
    """For each run, the words for how it broke the game's rules, or "" if it kept them."""
    return runs.reindex(columns=["not_legal"])["not_legal"].astype(object).fillna("")


def is_forked(runs: pd.DataFrame) -> pd.Series:
    """For each run, whether its sweep had a `change_at`."""
    is_ours = CHANGED in runs  # in a file of an earlier release, a reporter may have that name
    return runs.reindex(columns=[STATUS])[STATUS].notna() & is_ours


def kept_apart(runs: pd.DataFrame) -> list[str]:
    """What no mean may be taken over: changed runs and others, or two tables of points."""
    tables = [TABLE] if TABLE in runs and runs[TABLE].nunique(dropna=False) > 1 else []
    return [CHANGE_AT] * (is_forked(runs).nunique() > 1) + tables


def varied(runs: pd.DataFrame, given: Sequence[str] = ()) -> list[str]:
    """Without those that only follow from others or from `given`, as settings do."""
    table, added, apart = parameters(runs), roles(runs).added, kept_apart(runs)
    # Each cell as a number, and each row once. Counting in pandas took longer than the figure.
    rows = set(zip(*(pd.factorize(column)[0].tolist() for _, column in table.items()), strict=True))
    codes = {name: [row[place] for row in rows] for place, name in enumerate(table.columns)}
    chosen = [name for name in given if name in table]
    names = sorted(table.columns, key=lambda name: (name in _LAST) - (name in _FIRST))
    names.sort(key=lambda name: str(name).startswith(AT_START) + 2 * (name == CHANGE_LIST))
    for name in (name for name in names if name not in chosen):
        # The user's own names are shown even if they follow, as they say what the rest mean.
        others = [] if (name in added and not given) or name in apart else chosen
        if _combinations(codes, [*others, name]) > _combinations(codes, others):
            chosen.append(name)
    return [name for name in chosen if name not in given]


def _listed(cells: list[str], role: str, names: Sequence[str]) -> list[str]:
    """A summary adds the role to a name that it needs for itself, as in `low_outcome`."""
    try:
        listed = [name for cell in cells for name in json.loads(cell)[f"{role}s"]]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"the column {ROLES} has been changed; load the runs again") from None
    twins = [f"{n.removesuffix(UNCHANGED)}_{role}{UNCHANGED}" for n in listed if UNCHANGED in n]
    forms = (form for one in listed for form in (one, f"{one}_{role}"))
    return [name for name in dict.fromkeys([*forms, *twins]) if name in names]


def _by_position(names: list[str]) -> Roles:
    """An export of 0.2 has what was varied, `seed`, outcomes, `experiment`, parameters and `run`.

    One of 0.1 has all its parameters before `seed`.
    """
    seed = names.index("seed")

    def first(*marks: str, start: int) -> int:
        return next((i for i in range(start, len(names)) if names[i] in marks), len(names))

    experiment = first("experiment", "error", start=seed)
    run = first("run", "error", start=experiment)
    ours = [i for i, name in enumerate(names) if name in ("error", "python_version", "not_legal")]
    before = [
        n for n in names[:seed] if not (n in ("run", "experiment") or _INDEX.fullmatch(str(n)))
    ]
    fixed, added = names[experiment + 1 : run], names[max([run, *ours]) + 1 :]
    return Roles(before + fixed, names[seed + 1 : experiment], added)


def _treatments(runs: pd.DataFrame, table: pd.DataFrame, added: list[str]) -> list[str]:
    """Words are labels. Numbers are outcomes, unless they lie as the labels of tables would."""
    found: list[str] = []
    usable = [n for n in added if not runs[n].map(lambda cell: isinstance(cell, list | dict)).any()]
    for name in sorted(usable, key=lambda n: (_is_numeric(runs[str(n)]), runs[n].nunique())):
        keys = [table[n] for n in table if table[n].nunique(dropna=False) > 1]
        keys += [runs[name] for name in found]
        combination = runs.groupby(keys or runs["seed"] * 0, dropna=False).ngroup()
        column = runs[name]
        is_note = column.is_unique and len(column) > 1  # on each run
        is_word = not (_is_numeric(column) or is_note)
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
