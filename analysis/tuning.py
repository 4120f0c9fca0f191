"""What tuning gained, from runs of the stages "before" and "after" on the same seeds."""

from collections.abc import Mapping

import pandas as pd
from noah_mesa.analysis.intervals import Bounds, paired_interval


def gain(
    runs: pd.DataFrame,
    found: Mapping[str, object],
    outcome: str,
    minimize: bool,
    target: float | None,
    if_failed: float,
    bounds: Bounds,
) -> pd.DataFrame:
    """One row: what was found, and how much better it is. A gain above 0 is always for the good."""
    column = runs.get(f"{outcome}_outcome", runs[outcome]).astype(float).fillna(if_failed)
    games = runs.assign(scenario=runs.get("scenario", ""), _y=column).query("stage != 'search'")
    values = games.pivot(index=["scenario", "seed"], columns="stage", values="_y")
    means = values.mean(skipna=False)
    better = values if not minimize else -values
    if target is not None:  # the mean of each column is then minus its distance from the target
        better = (values - target) * (means < target).map({True: 1, False: -1})
    difference = paired_interval(better["after"] - better["before"], bounds)
    row = {
        **found,
        f"{outcome}_before": means["before"],
        f"{outcome}_after": means["after"],
        **({} if target is None else {"target": target}),
        "gain": difference.mean,
        "low": difference.low,
        "high": difference.high,
        "within_noise": difference.within_noise,
        "games": len(values),
        "failures": int(runs["error"].notna().sum()),
    }
    return pd.DataFrame([row])
