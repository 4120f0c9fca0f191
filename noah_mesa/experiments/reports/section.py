"""One part of a report: its words, its table and its figures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

import pandas as pd

from noah_mesa.analysis import columns, twins
from noah_mesa.analysis.intervals import MORE_SEEDS
from noah_mesa.core.changes import by_step, parsed
from noah_mesa.core.spec import NOT_LEGAL, not_standard
from noah_mesa.experiments.reports import summaries

_MOST_CHANGES = 8


class Plot(NamedTuple):
    name: str
    size: tuple[float, float]
    draw: Callable[..., Any]  # takes `ax`


@dataclass(frozen=True)
class Section:
    title: str
    about: str
    table: pd.DataFrame
    plots: list[Plot] = field(default_factory=list)
    caption: str = ""  # for the figures, which are also seen without the page


def section(
    title: str,
    sentences: list[str],
    table: pd.DataFrame,
    y: str,
    runs: pd.DataFrame,
    plots: list[Plot],
) -> Section:
    """One that also says which rules its runs were played under."""
    rules, illegal = not_standard(summaries.changed_rules(runs)), columns.illegal(runs)
    for why, games in illegal[illegal != ""].value_counts().items():
        sentences.append(f"In {games:,} of {len(runs):,} runs, {NOT_LEGAL.format(why)}.")
    sentences.append(_changes_in_all(runs))
    no_interval = "" if MORE_SEEDS in sentences else without_interval(table, y)
    about = " ".join(filter(None, [*sentences, no_interval, rules]))
    return Section(title, about, table, plots, caption=rules)


def _changes_in_all(runs: pd.DataFrame) -> str:
    shared = by_step(parsed(twins.shared_lines(runs)))
    words = [f"{what} after step {step:,}" for step, what in shared.items()]
    if more := len(words[_MOST_CHANGES:]):
        words[_MOST_CHANGES:] = [f"and {more:,} more"]
    return f"Changed in every run: {'; '.join(words)}." if words else ""


def without_interval(table: pd.DataFrame, y: str) -> str:
    means = table[y].astype(float)
    if not ((means.abs() < inf) & table["low"].isna()).any():
        return ""
    return "Where there is no interval, the values were all equal or more seeds are needed."
