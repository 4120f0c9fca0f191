"""What tuning gained, from runs of the stages "before" and "after" on the same seeds."""

from collections.abc import Mapping

import pandas as pd

from analysis.intervals import suite_interval


def gain(runs: pd.DataFrame, strategy: str, settings: Mapping[str, object]) -> pd.DataFrame:
    """One row. A game that failed counts as a share of 0."""
    games = runs.assign(scenario=runs.get("scenario", ""), share=runs["share"].fillna(0))
    games = games[games["stage"] != "search"]
    shares = games.pivot(index=["scenario", "seed"], columns="stage", values="share")
    difference = suite_interval(shares["after"] - shares["before"])
    row = {
        "strategy": strategy,
        "settings": dict(settings),
        "share_before": shares["before"].mean(),
        "share_after": shares["after"].mean(),
        "gain": difference.mean,
        "low": difference.low,
        "high": difference.high,
        "within_noise": difference.within_noise,
        "games": len(shares),
        "failures": int(runs["error"].notna().sum()),
    }
    return pd.DataFrame([row])
