"""Which parameters move an outcome: SALib's methods, on points of the unit cube."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from noah_mesa.analysis import style
from noah_mesa.analysis.intervals import CONFIDENCE, mean_intervals

_BOOTSTRAP_SEED = 1
_LEVELS = 1000  # with SALib's usual four, most values of a list would never be played
_MEANINGS = {
    "morris": "mean change of {} across the parameter's range (Morris μ*)",
    "sobol": "share of the variance of {}, interactions included (Sobol total index)",
}


def sample(names: Sequence[str], method: str, samples: int, seed: int) -> pd.DataFrame:
    """The points to play: a column for each parameter, from 0 (its lowest value) to 1."""
    from SALib.sample import morris, sobol

    if method == "morris":
        points = morris.sample(_problem(names), samples, num_levels=_LEVELS, seed=seed)
    else:
        points = sobol.sample(_problem(names), samples, calc_second_order=False, seed=seed)
    return pd.DataFrame(points, columns=list(names))


def effects(points: pd.DataFrame, scores: Sequence[float], method: str) -> pd.DataFrame:
    """One row for each parameter, the strongest first. `points` are the places that were played."""
    from SALib.analyze import sobol

    more: dict[str, Any]
    effect: Any
    reach: Any
    problem, outcomes = _problem(list(points.columns)), np.array(scores, dtype=float)
    common = {"conf_level": CONFIDENCE, "seed": _BOOTSTRAP_SEED}
    if method == "morris":
        each = _elementary_effects(points, outcomes)
        sizes = mean_intervals(each.abs(), "size")
        effect, reach = sizes["size"], sizes["high"] - sizes["size"]
        more = {"signed_effect": each.mean(), "spread": each.std()}
    elif np.ptp(outcomes) == 0:  # no variance to share out
        effect, reach = np.zeros(len(points.columns)), np.nan
        more = {"first_order": effect}
    else:
        found = sobol.analyze(problem, outcomes, calc_second_order=False, **common)
        effect, reach = found["ST"], np.where(found["ST_conf"] > 0, found["ST_conf"], np.nan)
        more = {"first_order": np.clip(found["S1"], 0, 1)}
    most = np.inf if method == "morris" else 1  # an estimate of a share may come out above it
    ends = {"effect": effect, "low": effect - reach, "high": effect + reach}
    columns = {name: np.clip(values, 0, most) for name, values in ends.items()}
    table = pd.DataFrame({name: np.asarray(values) for name, values in (columns | more).items()})
    table.insert(0, "parameter", list(points.columns))
    table = table.sort_values("effect", ascending=False, kind="stable", ignore_index=True)
    return table.assign(method=method)


def meaning(table: pd.DataFrame) -> str:
    first = table.iloc[0]
    return _MEANINGS[first["method"]].format(first.get("outcome", "score"))


def plot_effects(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, places = style.axes(ax, style.bars_size(len(table))), range(len(table))
    ax.barh(places, table["effect"], 0.6, color=style.SKY)
    ax.errorbar(table["effect"], places, xerr=style.reach(table, "effect"), ls="", color="black")
    ax.set_yticks(places, table["parameter"], parse_math=False)
    ax.set_xlabel(meaning(table), parse_math=False)
    ax.set(ylim=(len(table) - 0.5, -0.5))
    return ax


def _elementary_effects(points: pd.DataFrame, outcomes: Any) -> pd.DataFrame:
    """For each path and parameter: the outcome's change, over the step that was really taken.

    SALib divides by the step that it asked for, which a switch or a list cannot take.
    """
    count = len(points.columns)
    steps = np.diff(points.to_numpy().reshape(-1, count + 1, count), axis=1)
    changes = np.diff(outcomes.reshape(-1, count + 1, 1), axis=1)
    slopes = np.divide(changes, steps, out=np.zeros(steps.shape), where=steps != 0)
    return pd.DataFrame(slopes.sum(axis=1), columns=points.columns)


def _problem(names: Sequence[str]) -> dict[str, Any]:
    return {"num_vars": len(names), "names": list(names), "bounds": [[0, 1]] * len(names)}
