"""A table of runs as the points of a chart."""

from typing import Any

import pandas as pd

from agents.rules import SHARED_MIND_LABEL
from analysis import sweeps
from noah_mesa.dashboard.explore.explorer import Findings

#: What a chart can show.
OUTCOMES = {
    "score": "score",
    "share": "share of the best possible score",
    "species_saved": "species saved",
    "score_aboard": "points aboard",
    "stranded": "helpers stranded",
    "thinking_seconds": "seconds of thinking",
}
_MOST_LISTED = 3000


def points(findings: Findings, outcome: str) -> dict[str, Any]:
    """The first two varied parameters are the axes. The means are over any others."""
    runs, axes = findings.runs, findings.varied[:2]
    found = {"axes": axes, "averaged": findings.varied[2:], "outcome": OUTCOMES[outcome]}
    if runs.empty:
        return found | {"means": [], "runs": []}
    # A strategy that lacks a varied setting may be the only one that has ended so far.
    runs = runs.copy()
    for missing in [axis for axis in axes if axis not in runs]:
        runs.insert(1, missing, None)
    illegal = "shared_mind" in runs and runs["shared_mind"].any()
    found["caveat"] = f"With {SHARED_MIND_LABEL}." if illegal else ""
    means = sweeps.summary(runs, ["strategy", *axes], outcome)
    listed = runs.assign(**sweeps.parameters(runs)[axes], seed=runs["seed"].astype(str))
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
