"""A table of runs as the points of a chart."""

from typing import Any

import pandas as pd

from analysis import columns
from noah_mesa.core.spec import NOT_LEGAL
from noah_mesa.dashboard.explore.explorer import Findings
from noah_mesa.experiments.reports.summaries import sweep_table
from noah_mesa.model.outcomes import OUTCOMES

_MOST_LISTED = 3000


def points(findings: Findings, outcome: str) -> dict[str, Any]:
    """The first two varied parameters are the axes. The means are over any others."""
    runs, axes = findings.runs, findings.varied[:2]
    found = {"axes": axes, "averaged": findings.varied[2:], "outcome": OUTCOMES[outcome].label}
    if runs.empty:
        return found | {"means": [], "runs": []}
    # A strategy that lacks a varied setting may be the only one that has ended so far.
    runs = runs.copy()
    for missing in [axis for axis in axes if axis not in runs]:
        runs.insert(0, missing, None)
    illegal = ", ".join(filter(None, columns.illegal(runs).unique()))
    found["caveat"] = illegal and f"With {NOT_LEGAL.format(illegal)}."
    means = sweep_table(runs, ["strategy", *axes], outcome)
    listed = runs.assign(**columns.parameters(runs)[axes], seed=runs["seed"].astype(str))
    return found | {
        "means": _rows(means, axes, outcome, ["low", "high", "runs"]),
        "runs": _rows(listed.head(_MOST_LISTED), axes, outcome, ["run", "seed", "error"]),
    }


def _rows(table: pd.DataFrame, axes: list[str], outcome: str, more: list[str]) -> list[Any]:
    plain = table.astype(object).where(table.notna(), None)
    return [
        {"strategy": row["strategy"], "at": [row[axis] for axis in axes], "value": row[outcome]}
        | {name: row[name] for name in more}
        for row in plain.to_dict("records")
    ]
