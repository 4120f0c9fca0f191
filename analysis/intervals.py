"""Means with confidence intervals."""

from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

CONFIDENCE = 0.95
_ROUNDING = 1e-12
_QUANTILE = (1 + CONFIDENCE) / 2


class Interval(NamedTuple):
    """One value gives no idea of the noise: `low` and `high` are then NaN."""

    mean: float
    low: float
    high: float
    #: If all the values were equal, so that it has no width: how many there were.
    equal_values: int | None = None

    @property
    def within_noise(self) -> bool:
        """For a difference: whether it might as well be 0."""
        if self.equal_values is not None:  # they show no noise, so only their signs can tell
            return self.mean == 0 or 2 * 0.5**self.equal_values > 1 - CONFIDENCE
        return not (self.low > 0 or self.high < 0)


def mean_interval(values: pd.Series) -> Interval:
    """Student's t interval."""
    return _around(
        values.mean(), values.var() / max(1, values.count()), values.count() - 1, values.count()
    )


def mean_intervals(values: pd.DataFrame, name: str) -> pd.DataFrame:
    """The same for each column: a row with its mean, under this name, and `low` and `high`."""
    with np.errstate(invalid="ignore"):  # an outcome may be infinite
        mean, reach = values.mean(), values.sem() * stats.t.ppf(_QUANTILE, values.count() - 1)
    return pd.DataFrame({name: mean, "low": mean - reach, "high": mean + reach})


def suite_interval(values: pd.Series) -> Interval:
    """The mean over scenarios, of values whose index has a level "scenario".

    The scenarios are given, so only the spread within each is noise (Welch and Satterthwaite).
    With a single seed that cannot be told from the spread between them, which then counts too.
    """
    scenarios = values.groupby(level="scenario")
    games = scenarios.count()
    if not games.min() >= 2:  # or there are none
        return mean_interval(scenarios.mean())
    variances = scenarios.var() / games / len(games) ** 2
    variance = variances.sum()
    freedom = variance**2 / (variances**2 / (games - 1)).sum() if variance else 1
    return _around(scenarios.mean().mean(), variance, freedom, int(games.sum()))


def _around(mean: float, variance: float, freedom: float, values: int) -> Interval:
    if freedom <= 0:
        return Interval(float(mean), nan, nan)
    reach = stats.t.ppf(_QUANTILE, freedom) * variance**0.5
    is_flat = reach <= _ROUNDING * abs(mean)
    return Interval(
        float(mean), float(mean - reach), float(mean + reach), values if is_flat else None
    )
