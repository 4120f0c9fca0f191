"""A table of runs as the points of a chart."""

from math import inf, nan
from typing import Any

import pandas as pd

from noah_mesa.analysis import columns
from noah_mesa.analysis.intervals import FEWEST_SEEDS
from noah_mesa.analysis.tournament import ranked_games
from noah_mesa.core.spec import NOT_LEGAL, BoundSpec
from noah_mesa.dashboard.explore.archive import Findings
from noah_mesa.experiments.reports.summaries import remarks, standings, sweep_table

_MOST_LISTED = 3000
_INFINITE = {inf: "infinite", -inf: "minus infinite"}  # which JSON cannot hold


def outcomes(findings: Findings, spec: BoundSpec) -> dict[str, str]:
    """Their labels by their names: the spec's, and then the model's own reporters."""
    runs = findings.runs
    own = [name for name in columns.outcomes(runs) if name != "seconds"] if len(runs) else []
    return {name: one.label for name, one in spec.outcomes.items() if one.is_number} | {
        name: name for name in own if name not in spec.outcomes
    }


def points(findings: Findings, outcome: str, label: str = "") -> dict[str, Any]:
    """The first two varied parameters are the axes. The means are over any others."""
    runs, axes = findings.runs, findings.varied[:2]
    found: dict[str, Any] = {"axes": axes, "averaged": findings.varied[2:]}
    found |= {"outcome": label or outcome, "ranked": findings.is_tournament}
    if runs.empty:
        return found | {"means": [], "runs": []}
    if outcome not in runs:  # every run so far has failed
        runs = runs.assign(**{outcome: None})
    # A strategy that lacks a varied setting may be the only one that has ended so far.
    runs = runs.copy()
    for missing in [axis for axis in axes if axis not in runs]:
        runs.insert(0, missing, None)
    if "strategy" not in runs:  # a curve is then a model's
        runs.insert(0, "strategy", runs["model"].str.replace("@.*", "", regex=True))
    if findings.is_tournament:
        means = standings(runs, outcome).rename(columns={"games": "runs"})
        runs = ranked_games(runs.assign(share=0)).assign(share=runs.get("share"))
    else:
        means = sweep_table(runs, ["strategy", *axes], outcome)
        found["remark"] = " ".join(
            [*remarks(runs, outcome, means), *(f"{one}." for one in findings.shortfalls)]
        )
        found["precision"] = _precision_to_offer(means, runs[outcome])
    illegal = ", ".join(filter(None, columns.illegal(runs).unique()))
    found["caveat"] = illegal and f"With {NOT_LEGAL.format(illegal)}."
    listed = runs.assign(**columns.parameters(runs)[axes], seed=runs["seed"].astype(str))
    more = ["run", "seed", "error", *["scenario"] * findings.is_tournament]
    return found | {
        "means": _rows(means, axes, outcome, ["low", "high", "runs", "failures"]),
        "runs": _rows(listed.head(_MOST_LISTED), axes, outcome, more),
    }


def _precision_to_offer(means: pd.DataFrame, values: pd.Series) -> str:
    """A round number, about half as wide as the widest interval is, or will be once it is given."""
    reach = ((means["high"] - means["low"]) / 2).max()
    if pd.isna(reach):
        reach = 2 * values.astype(float).replace([inf, -inf], nan).std() / FEWEST_SEEDS**0.5
    return f"{float(f'{reach / 2:.1g}'):g}" if 0 < reach < inf else ""


def _rows(table: pd.DataFrame, axes: list[str], outcome: str, more: list[str]) -> list[Any]:
    def at(row: Any, axis: str) -> Any:
        value = row[axis]
        return columns.WHEN_EMPTY.get(axis) if value is None else _INFINITE.get(value, value)

    plain = table.astype(object).where(table.notna(), None)
    return [
        {"strategy": row["strategy"], "at": [at(row, axis) for axis in axes]}
        | {"value": None if row[outcome] in _INFINITE else row[outcome]}
        | {"instead": _INFINITE.get(row[outcome], "failed" if row.get("error") else "no value")}
        | {name: row[name] for name in more}
        for row in plain.to_dict("records")
    ]
