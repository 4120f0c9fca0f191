"""What a sweep varied, and how the score answered. In a table of runs, the parameters are the
columns before `seed`."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.intervals import mean_interval

#: What it means when one of these parameters has no value.
WHEN_EMPTY = {"turns": "drawn", "population": "mixed"}


def parameters(runs: pd.DataFrame) -> pd.DataFrame:
    """As they were asked for: a T that was drawn from the seed is no parameter."""
    table = runs[list(runs.columns[: list(runs.columns).index("seed")])]
    if "turns_drawn" in runs:
        table = table.assign(turns=runs["turns"].mask(runs["turns_drawn"].astype(bool)))
    return table.drop(columns=["run", "experiment"], errors="ignore")


def has_shared_mind(runs: pd.DataFrame) -> pd.Series:
    """For each run, whether it broke the game's rules in this way."""
    return runs.reindex(columns=["shared_mind"])["shared_mind"].eq(True)


def varied(runs: pd.DataFrame) -> list[str]:
    """Without those that only follow from others, as a strategy's settings do from it."""
    table = parameters(runs).drop_duplicates()
    # These two follow from others more often than they are varied.
    names = sorted(table.columns, key=lambda name: name in ("populations", "ark"))
    chosen: list[str] = []
    for name in names:
        if len(table[[*chosen, name]].drop_duplicates()) > _combinations(table, chosen):
            chosen.append(name)
    return chosen


def summary(
    runs: pd.DataFrame, by: Sequence[str] | None = None, outcome: str = "score"
) -> pd.DataFrame:
    """For each combination: the mean of the good runs with its interval, and the failures."""
    by = varied(runs) if by is None else list(by)
    table = parameters(runs)[by].assign(_all=0)
    rows = []
    for _, group in runs.groupby([table[name] for name in table], dropna=False):
        # Runs that share a seed share their luck, so each seed counts once.
        mean, low, high = mean_interval(group[outcome].astype(float).groupby(group["seed"]).mean())
        rows.append(
            {
                **{name: table.loc[group.index[0], name] for name in by},
                outcome: mean,
                "low": low,
                "high": high,
                "runs": len(group),
                "strandings": int((group["stranded"] > 0).sum()),
                "failures": int(group["error"].notna().sum()),
            }
        )
    return pd.DataFrame(rows)


def paired_gain(runs: pd.DataFrame, baseline: Mapping[str, object]) -> pd.Series:
    """Each score, less that of the run that differs from it only in having the baseline's values.

    The two share a seed, so much of their luck cancels. It is NaN if either failed or is missing.
    """
    table = parameters(runs)
    is_baseline = table[list(baseline)].eq(pd.Series(baseline)).all(axis="columns")
    # A setting that the baseline's strategy lacks cannot be the same.
    lacking = table[is_baseline].isna().all() & ~table.columns.isin(WHEN_EMPTY)
    same = [table[name] for name in varied(runs) if name not in baseline and not lacking[name]]
    scores = runs["score"].where(is_baseline).groupby([runs["seed"], *same], dropna=False)
    return runs["score"] - scores.transform("first")


def failures(runs: pd.DataFrame) -> pd.DataFrame:
    """For each strategy that failed: how often, and the first such run with its error."""
    failed = runs[runs["error"].notna()].groupby("strategy", as_index=False)
    return failed.agg(failures=("run", "size"), run=("run", "first"), error=("error", "first"))


def _combinations(table: pd.DataFrame, names: list[str]) -> int:
    return len(table[names].drop_duplicates()) if names else 1
