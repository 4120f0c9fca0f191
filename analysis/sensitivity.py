"""Which parameters move an outcome: SALib's methods, on points of the unit cube."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from analysis import style
from analysis.intervals import CONFIDENCE

_BOOTSTRAP_SEED = 1
_MEANINGS = {
    "morris": "mean change of {} across the parameter's range (Morris μ*)",
    "sobol": "share of the variance of {}, interactions included (Sobol total index)",
}


def sample(names: Sequence[str], method: str, samples: int, seed: int) -> pd.DataFrame:
    """The points to play: a column for each parameter, from 0 (its lowest value) to 1."""
    from SALib.sample import morris, sobol

    if method == "morris":
        points = morris.sample(_problem(names), samples, seed=seed)
    else:
        points = sobol.sample(_problem(names), samples, calc_second_order=False, seed=seed)
    return pd.DataFrame(points, columns=list(names))


def effects(points: pd.DataFrame, scores: Sequence[float], method: str) -> pd.DataFrame:
    """One row for each parameter, the strongest first."""
    from SALib.analyze import morris, sobol

    problem, outcomes = _problem(list(points.columns)), np.array(scores, dtype=float)
    common = {"conf_level": CONFIDENCE, "seed": _BOOTSTRAP_SEED}
    if method == "morris":
        found = morris.analyze(problem, points.to_numpy(), outcomes, **common)
        effect, reach = found["mu_star"], found["mu_star_conf"]
        more = {"signed_effect": found["mu"], "spread": found["sigma"]}
    elif np.ptp(outcomes) == 0:  # no variance to share out
        effect = reach = np.zeros(len(points.columns))
        more = {"first_order": effect}
    else:
        found = sobol.analyze(problem, outcomes, calc_second_order=False, **common)
        effect, reach, more = found["ST"], found["ST_conf"], {"first_order": found["S1"]}
    columns = {"effect": effect, "low": np.maximum(0, effect - reach), "high": effect + reach}
    table = pd.DataFrame({name: np.asarray(values) for name, values in (columns | more).items()})
    table.insert(0, "parameter", list(points.columns))
    table = table.sort_values("effect", ascending=False, kind="stable", ignore_index=True)
    return table.assign(method=method)


def meaning(table: pd.DataFrame) -> str:
    first = table.iloc[0]
    return _MEANINGS[first["method"]].format(first.get("outcome", "score"))


def plot_effects(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, places = style.axes(ax, style.bars_size(len(table))), range(len(table))
    reach = [table["effect"] - table["low"], table["high"] - table["effect"]]
    ax.barh(places, table["effect"], 0.6, xerr=reach, color=style.SKY)
    ax.set_yticks(places, table["parameter"], parse_math=False)
    ax.set_xlabel(meaning(table), parse_math=False)
    ax.set(ylim=(len(table) - 0.5, -0.5))
    return ax


def _problem(names: Sequence[str]) -> dict[str, Any]:
    return {"num_vars": len(names), "names": list(names), "bounds": [[0, 1]] * len(names)}
