"""Means with confidence intervals, which claim no more than the values show."""

from collections.abc import Callable
from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit  # Student's t; scipy.stats takes half a second more to import

CONFIDENCE = 0.95
_ROUNDING = 1e-12
_TAIL = (1 - CONFIDENCE) / 2

#: The least and the most that an outcome can be.
Bounds = tuple[float, float]
#: Gives them for some runs and the name of an outcome.
BoundsOf = Callable[[pd.DataFrame, str], Bounds]
UNBOUNDED: Bounds = (-inf, inf)


class Interval(NamedTuple):
    """Where the values give no idea of the noise, `low` and `high` are NaN."""

    mean: float
    low: float
    high: float
    #: If all the values were equal: how many there were.
    equal_values: int | None = None

    @property
    def within_noise(self) -> bool:
        """For a difference: whether it might as well be 0."""
        if self.equal_values is not None:  # they show no noise, so only their signs can tell
            return self.mean == 0 or 0.5**self.equal_values > _TAIL
        return not (self.low > 0 or self.high < 0)


def mean_interval(values: pd.Series, bounds: Bounds = UNBOUNDED) -> Interval:
    """Student's t interval, within the bounds."""
    count = values.count()
    return _interval(values.mean(), values.sem(), count - 1, count, bounds)


def mean_intervals(values: pd.DataFrame, name: str, bounds: Bounds = UNBOUNDED) -> pd.DataFrame:
    """The same for each column: a row with its mean, under this name, and `low` and `high`."""
    with np.errstate(invalid="ignore"):  # an outcome may be infinite
        mean, error, count = values.mean(), values.sem(), values.count()
    low, high, _ = _ends(mean, error, count - 1, count, bounds)
    return pd.DataFrame({name: mean, "low": low, "high": high})


def suite_interval(values: pd.Series, bounds: Bounds = UNBOUNDED) -> Interval:
    """The mean over scenarios, of values whose index has a level "scenario".

    The scenarios are given, so only the spread within each is noise (Welch and Satterthwaite).
    With a single seed that cannot be told from the spread between them, which then counts too.
    """
    scenarios = values.groupby(level="scenario")
    games = scenarios.count()
    if not games.min() >= 2:  # or there are none
        return mean_interval(scenarios.mean(), bounds)
    variances = scenarios.var() / games / len(games) ** 2
    variance = variances.sum()
    freedom = variance**2 / (variances**2 / (games - 1)).sum() if variance else 1
    return _interval(scenarios.mean().mean(), variance**0.5, freedom, games.sum(), bounds)


def paired_interval(differences: pd.Series, bounds: Bounds) -> Interval:
    """Likewise for the differences between two outcomes, each of which has these bounds."""
    found, most = suite_interval(differences), bounds[1] - bounds[0]
    low, high = np.clip([found.low, found.high], -most, most).tolist()
    return found._replace(low=low, high=high)


def _interval(mean: float, error: Any, freedom: float, count: int, bounds: Bounds) -> Interval:
    low, high, are_equal = _ends(mean, error, freedom, count, bounds)
    return Interval(float(mean), float(low), float(high), int(count) if are_equal else None)


def _ends(mean: Any, error: Any, freedom: Any, count: Any, bounds: Bounds) -> tuple[Any, Any, Any]:
    """Of one interval or of many, and whether its values were all equal."""
    least, most = bounds
    with np.errstate(invalid="ignore", divide="ignore"):
        reach = error * stdtrit(freedom, 1 - _TAIL)
        are_equal = reach <= _ROUNDING * abs(mean)
        # So large a share of all runs could differ, and still not have shown in so few.
        unseen = 1 - _TAIL ** np.divide(1, count) if np.isfinite(most - least) else nan
        low = np.where(are_equal, mean - unseen * (mean - least), np.maximum(least, mean - reach))
        high = np.where(are_equal, mean + unseen * (most - mean), np.minimum(most, mean + reach))
    return low, high, are_equal
