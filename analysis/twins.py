"""What a change in mid-run did: each run against its twin, the same seed left unchanged."""

import json
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from noah_mesa.analysis import columns, sweeps
from noah_mesa.analysis.intervals import UNBOUNDED, Bounds, BoundsOf
from noah_mesa.analysis.twin_columns import (
    CHANGE_AT,
    CHANGE_LIST,
    CHANGED,
    DIFFERS,
    ENDED,
    FAILED,
    LATER,
    NO_REPEAT,
    PRESS,
    SAME,
    SAME_VALUES,
    STATUS,
    UNCHANGED,
)


def paired(runs: pd.DataFrame, y: str) -> pd.DataFrame:
    """Those that were changed, if any has a twin's `y` to be held against."""
    own = runs[columns.is_forked(runs) & runs.reindex(columns=[STATUS])[STATUS].ne(NO_REPEAT)]
    return own if y + UNCHANGED in own and own[y + UNCHANGED].notna().any() else runs[:0]


def twin_outcomes(runs: pd.DataFrame) -> list[str]:
    """The columns that are the twins'."""
    return [
        n + UNCHANGED for n in columns.outcomes(runs) if STATUS in runs and n + UNCHANGED in runs
    ]


def outcome_over_time(series: pd.DataFrame) -> str:
    """The first that the model records. Noah's score would show nothing until all are home."""
    known = [name for name in columns.outcomes(series) if series[name].notna().any()]
    return next((name for name in columns.roles(series).outcomes if name in known), "")


def changed(runs: pd.DataFrame) -> list[str]:
    """The columns that say what was changed."""
    names = (name for cell in runs[CHANGED].dropna().unique() for name in cell.split())
    asked = columns.roles(runs).parameters
    called = (name if name in asked else f"{name}_parameter" for name in (*names, PRESS))
    return [name for name in dict.fromkeys(called) if name in asked and runs[name].notna().any()]


def renamed(runs: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """A twin's column follows that of its outcome."""
    if not names or STATUS not in runs:
        return runs.rename(columns=names)

    def later(cell: str) -> str:
        return json.dumps({names.get(name, name): one for name, one in json.loads(cell).items()})

    if LATER in runs:
        runs = runs.assign(**{LATER: runs[LATER].map(later, na_action="ignore")})
    theirs = {old + UNCHANGED: new + UNCHANGED for old, new in names.items()}
    return runs.rename(columns={**names, **theirs})


def summary(
    runs: pd.DataFrame,
    by: Sequence[str] | None = None,
    outcome: str = "score",
    bounds_of: BoundsOf | None = None,
    pool: bool = False,
) -> pd.DataFrame:
    """As `sweeps.summary`, with each run's difference from its twin in the place of its outcome."""

    def bounds(group: pd.DataFrame, _: str) -> Bounds:
        """A difference gets an interval from as many seeds on as its outcome does."""
        own = runs[runs["run"].isin(group["run"])]
        return UNBOUNDED if bounds_of is None or bounds_of(own, outcome) else None

    both = _until_both_end(runs, outcome)
    differences = both[outcome].astype(float) - both[outcome + UNCHANGED].astype(float)
    return sweeps.summary(both.assign(**{outcome: differences}), by, outcome, bounds, pool)


def unchanged_summary(runs: pd.DataFrame, by: Sequence[str], outcome: str) -> pd.DataFrame:
    """The spread of the twins of runs that began at points."""
    both = _until_both_end(runs, outcome)
    return sweeps.summary(
        both.assign(**{outcome: both[outcome + UNCHANGED]}), by, outcome, pool=True
    )


def findings(runs: pd.DataFrame) -> list[str]:
    """What a reader must know of the twins, each as a sentence without its capital and its stop."""
    runs = _forked(runs)
    if runs.empty:
        return []
    status, words = runs[STATUS].astype(str), []
    if status.eq(NO_REPEAT).any():
        words.append(
            "the model does not repeat from its seed: runs of one seed differed with no change. "
            "So no run is compared with an unchanged twin. Draw all chance from model.random or "
            "model.rng, and keep nothing from one run to the next"
        )
    if len(failed := status[status.str.startswith(FAILED) & runs["error"].isna()]):
        words.append(
            f"the unchanged twins of {_share(failed, runs)} failed, so those have no difference. "
            f"The first: {failed.iloc[0].removeprefix(FAILED)}"
        )
    if len(ended := status[status.eq(ENDED)]):
        words.append(f"{_share(ended, runs)} had ended before the change, and so were not changed")
    what = runs.reindex(columns=[CHANGED, PRESS]).astype(object).fillna("")
    for (names, buttons), own in status.groupby([what[CHANGED], what[PRESS]]):
        if not own.eq(DIFFERS).any():
            words += _why_no_difference(set(own), str(names).split(), str(buttons).split())
    return words


def caveats(runs: pd.DataFrame) -> list[str]:
    """The findings, in few enough words for the title of a figure."""
    runs = _forked(runs)
    status = runs.reindex(columns=[STATUS])[STATUS].astype(str)
    ended, failed = status[status.eq(ENDED)], status[status.str.startswith(FAILED)]
    is_idle = status.isin([SAME, SAME_VALUES]).any() and not status.eq(DIFFERS).any()
    every = {
        "The model does not repeat from its seed, so it has no twins.": status.eq(NO_REPEAT).any(),
        f"The twins of {_share(failed, runs)} failed, and give no difference.": len(failed),
        f"{_share(ended, runs)} had ended before the change.": len(ended),
        "No run differs from its unchanged twin.": is_idle,
    }
    return [words for words, holds in every.items() if holds]


def moment(runs: pd.DataFrame) -> str:
    """As "changed after step 500", if a sweep has changed all of these runs."""
    if runs.empty or not columns.is_forked(runs).all():
        return ""
    steps = runs[CHANGE_AT].unique()
    return f"changed after step {steps[0]:,.0f}" if len(steps) == 1 else "changed in mid-run"


def shared_lines(runs: pd.DataFrame) -> list[str]:
    """The changes that are made in every one of them."""
    cells = runs.reindex(columns=[CHANGE_LIST])[CHANGE_LIST].unique()
    first, *others = list(map(lines_in, cells)) or [[]]
    return [line for line in first if all(line in one for one in others)]


def moments(runs: pd.DataFrame) -> list[int]:
    """The steps after which any of them is changed."""
    return sorted({int(line.partition(":")[0]) for line in all_lines(runs)})


def all_lines(runs: pd.DataFrame) -> list[str]:
    """The distinct lines of all their lists of changes, in order."""
    cells = runs[CHANGE_LIST].dropna().unique() if CHANGE_LIST in runs else []
    return list(dict.fromkeys(line for cell in cells for line in lines_in(cell)))


def lines_in(cell: object) -> list[str]:
    """Of the column `change_list`. One of an older release was a parameter of a user's own."""
    return json.loads(cell) if isinstance(cell, str) and re.match(r'\["\d+: ', cell) else []


def _forked(runs: pd.DataFrame) -> pd.DataFrame:
    """With one row for each, also of a series."""
    own = runs[columns.is_forked(runs)]
    return own.drop_duplicates("run") if "run" in own else own


def _share(some: pd.Series, runs: pd.DataFrame) -> str:
    return f"{len(some):,} of {len(runs):,} runs"


def _why_no_difference(statuses: set[str], names: list[str], buttons: list[str]) -> list[str]:
    head, changed = "no run differs from its unchanged twin", " and ".join(names)
    if SAME in statuses and names:
        why = f"The model may read {changed} only when it is built"
        return [f"{head}. {why}, or the change may not matter in these runs"]
    if SAME in statuses:
        return [f"{head}, so pressing {' and '.join(buttons)} did nothing that is measured"]
    if SAME_VALUES in statuses:
        return [f"{head}, as the values of {changed} equal those that the runs already had"]
    return []


def _until_both_end(runs: pd.DataFrame, y: str) -> pd.DataFrame:
    """In a series, a run that has ended keeps its last value while its twin goes on."""
    time = columns.time_of(runs)
    if not (time and LATER in runs):
        return runs
    lasts = runs[runs[LATER].notna()].reset_index(drop=True)
    later = [json.loads(cell) for cell in lasts[LATER]]
    more = lasts.loc[lasts.index.repeat([len(one.get(time, ())) for one in later])]
    if more.empty:
        return runs
    values = [v for one in later for v in one.get(y, [None] * len(one.get(time, ())))]
    times = [step for one in later for step in one.get(time, ())]
    more = more.assign(**{time: np.array(times), y + UNCHANGED: np.array(values, dtype=float)})
    if len(lasts) < runs["run"][runs[y + UNCHANGED].notna()].nunique():  # it has been cut short
        more = more[more[time] <= runs[time].max()]
    return pd.concat([runs.astype({y + UNCHANGED: float}), more], ignore_index=True)
