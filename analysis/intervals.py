"""Means with confidence intervals, which claim no more than the values show.

docs/experiments.md explains the methods, and `benchmarks.intervals` measures how often they hold.
"""

from collections.abc import Callable
from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtrit  # scipy.stats takes half a second more to import

CONFIDENCE = 0.95
#: For an outcome of which nothing is known. Fewer too often miss a kind of run that is rare.
FEWEST_SEEDS = 30
MORE_SEEDS = (
    f"Where there is no interval, more seeds are needed: {FEWEST_SEEDS} or more that differ."
)

_ROUNDING = 1e-12
_TAIL = (1 - CONFIDENCE) / 2
_POWER, _MOST_TO_SETTLE = 0.8, 10_000
_FARTHEST = 100  # times the largest value. An interval that reaches beyond says nothing

#: The least and the most that an outcome can be, and then any jump by which it moves, as a score
#: does with one more species. It is None for an outcome of which nothing is known.
Bounds = tuple[float, ...] | None
#: Gives them for some runs and the name of an outcome.
BoundsOf = Callable[[pd.DataFrame, str], Bounds]
UNBOUNDED = (-inf, inf)


class Interval(NamedTuple):
    """Where the values give no idea of the noise, `low` and `high` are NaN."""

    mean: float
    low: float
    high: float
    #: For a difference: whether it might as well be 0.
    within_noise: bool = True


def mean_interval(values: pd.Series, bounds: Bounds = UNBOUNDED) -> Interval:
    return Interval(*mean_intervals(values.to_frame(), "mean", bounds).iloc[0].tolist())


def mean_intervals(values: pd.DataFrame, name: str, bounds: Bounds = UNBOUNDED) -> pd.DataFrame:
    """For each column: a row with its mean, under this name, and `low` and `high`.

    A column that lacks a value has no mean, since the runs that lack one are seldom typical.
    """
    cells, count = values.to_numpy(float, na_value=nan), len(values)
    with np.errstate(all="ignore"):  # an outcome may be infinite
        mean = cells.sum(axis=0) / count
        error = np.sqrt(((cells - mean) ** 2).sum(axis=0) / (count - 1) / count)
        low, high = _student(mean, error, count - 1, count, bounds)
        if count >= FEWEST_SEEDS:
            low, high = _widened_for_skew(cells, low, high, bounds)
        if bounds and np.isfinite(ends := bounds[:2]).all() and count > 1:
            is_share = np.isin(cells, ends).all(axis=0)
            low, high = np.where(is_share, _exact(cells == ends[1], *ends), (low, high))
    return pd.DataFrame({name: mean, "low": low, "high": high}, values.columns)


def weighted_intervals(
    values: pd.DataFrame, shares: ArrayLike, seeds: ArrayLike, name: str, bounds: Bounds
) -> pd.DataFrame:
    """Likewise where each row counts by its share of 1. Rows that share a seed share their luck."""
    cells, own = values.to_numpy(float, na_value=nan), np.asarray(shares)[:, None]
    places, distinct = pd.factorize(np.asarray(seeds))
    sums, of_seeds = np.zeros((len(distinct), cells.shape[1])), np.bincount(places, own[:, 0])
    with np.errstate(invalid="ignore"):
        np.add.at(sums, places, own * cells)
        mean = sums.sum(axis=0)
        # Plain values with the same mean and the same standard error. Unequal weights are worth
        # fewer runs (Kish), so Student's t is that of so few.
        worth, count = 1 / (of_seeds**2).sum(), len(distinct)
        wider = stdtrit(max(worth - 1, 1), 1 - _TAIL) / stdtrit(count - 1, 1 - _TAIL)
        plain = mean + wider * count * (sums - of_seeds[:, None] * mean)
    if np.allclose(worth, count) and len(cells) == count:
        plain = cells  # to the last digit, as true and false must be
    table = mean_intervals(pd.DataFrame(plain, columns=values.columns), name, bounds)
    if bounds is None and round(worth) < FEWEST_SEEDS:
        table[["low", "high"]] = nan
    return table.assign(**{name: mean})


def mixed_intervals(
    values: pd.DataFrame, parts: pd.Series, seeds: pd.Series, name: str, bounds: Bounds
) -> pd.DataFrame:
    """Likewise for the mean of the means of some parts, which have different numbers of seeds."""
    size = parts.groupby(parts).transform("size")
    shares, count = 1 / size / parts.nunique(), seeds.nunique()
    if size.min() < 2:  # its noise cannot be told from the differences between the parts
        return weighted_intervals(values, shares, seeds, name, bounds)
    with np.errstate(invalid="ignore"):
        mean = values.mul(shares, axis="index").sum(skipna=False)
        # Each part's noise is widened by its own Student's t (Cochran and Cox).
        wider = stdtrit(size - 1, 1 - _TAIL) / stdtrit(count - 1, 1 - _TAIL)
        wider *= np.sqrt(size / (size - 1) * (count - 1) / count)
        noise = (values - values.groupby(parts).transform("mean")).mul(shares * wider, axis="index")
        table = mean_intervals(mean + count * noise.groupby(seeds).sum(), name, bounds)
    if bounds is None and size.min() < FEWEST_SEEDS:
        table[["low", "high"]] = nan
    return table.assign(**{name: mean})


def suite_interval(values: pd.Series, bounds: Bounds = UNBOUNDED) -> Interval:
    """The mean over scenarios, of values whose index has a level "scenario"."""
    if values.index.get_level_values("scenario").nunique() == 1:
        return mean_interval(values, bounds)
    mean, error, freedom, count = _over_scenarios(values)
    low, high = _student(mean, error, freedom, count, bounds)
    return Interval(mean, float(low), float(high))


def paired_interval(differences: pd.Series, bounds: Bounds, among: int = 1) -> Interval:
    """Likewise for the differences between two outcomes, each of which has these bounds.

    The intervals of so many comparisons all hold together (Bonferroni's correction). Between
    equals the differences have no skew, so even few of them can show that a lead is no luck.
    """
    mean, error, freedom, count = _over_scenarios(differences)
    tail = _TAIL / among
    reach = error * float(stdtrit(freedom, 1 - tail))
    if reach <= _ROUNDING * abs(mean):  # they show no noise, so only their signs can tell
        return Interval(mean, nan, nan, mean == 0 or 0.5**count > tail)
    most = bounds[1] - bounds[0] if bounds else inf if count >= FEWEST_SEEDS else nan
    low, high = np.clip([mean - reach, mean + reach], -most, most).tolist()
    return Interval(mean, low, high, not abs(mean) > reach)


def seeds_to_settle(differences: pd.Series, among: int = 1) -> int | None:
    """How many more seeds would show a lead of this size four times in five, if it is real.

    It is None for a lead that is too small for any number worth naming.
    """
    mean, error, freedom, _ = _over_scenarios(differences)
    scenarios = differences.index.get_level_values("scenario").nunique()
    seeds, tail = len(differences) / scenarios, _TAIL / among
    more = np.arange(1, _MOST_TO_SETTLE + 1)
    if error <= _ROUNDING * abs(mean):  # as in `paired_interval`, only their signs can tell
        settles = (0.5 ** ((seeds + more) * scenarios) <= tail) & (mean != 0)
    else:
        later = (seeds + more - 1) * (freedom / (seeds - 1) if seeds >= 2 else scenarios)
        errors = stdtrit(later, 1 - tail) + stdtrit(later, _POWER)
        settles = errors * error * np.sqrt(seeds / (seeds + more)) <= abs(mean)
    if not settles.any():
        return None
    needed = int(more[settles.argmax()])
    step = 10 ** max(0, len(str(needed)) - 2)  # more digits would claim too much
    return int(-(-needed // step) * step)


def _over_scenarios(values: pd.Series) -> tuple[float, float, float, int]:
    """The mean, its standard error, the degrees of freedom, and the number of values.

    The scenarios are given, so only the spread within each is noise (Welch and Satterthwaite).
    With a single seed that cannot be told from the spread between them, which then counts too.
    """
    scenarios = values.groupby(level="scenario")
    games, means = scenarios.size(), scenarios.mean()
    with np.errstate(invalid="ignore"):
        mean = float(means.mean()) if values.notna().all() else nan
        if not games.min() >= 2:  # or there are none
            return mean, float(means.std() / np.sqrt(len(means))), len(means) - 1, len(means)
        variances = scenarios.var() / games / len(games) ** 2
    variance = float(variances.sum(skipna=False))
    freedom = variance**2 / (variances**2 / (games - 1)).sum() if variance > 0 else 1
    return mean, variance**0.5, freedom, len(values)


def _student(mean: Any, error: Any, freedom: float, count: int, bounds: Bounds) -> Any:
    """The ends of one interval or of many, within the bounds."""
    least, most, jump, *_ = *(bounds or UNBOUNDED), 0
    with np.errstate(invalid="ignore", divide="ignore"):
        reach = error * stdtrit(freedom, 1 - _TAIL) if bounds or count >= FEWEST_SEEDS else nan
        are_equal = reach <= _ROUNDING * abs(mean)
        # So large a share of all runs could differ, and still not have shown in so few.
        unseen = 1 - _TAIL ** np.divide(1, count)
        reach = np.maximum(reach, unseen * jump)
        unseen = unseen if np.isfinite(most - least) else nan
        low = np.where(are_equal, mean - unseen * (mean - least), np.maximum(least, mean - reach))
        high = np.where(are_equal, mean + unseen * (most - mean), np.minimum(most, mean + reach))
    return low, high


def _widened_for_skew(cells: Any, low: Any, high: Any, bounds: Bounds) -> Any:
    """By Hall's transformation (1992), and by Cox's interval if the values look lognormal."""
    count, mean = len(cells), cells.mean(axis=0)
    t, skew = stdtrit(count - 1, 1 - _TAIL), _skew(cells)
    for side in (-t, t):
        shift = side / count**0.5 - skew / (6 * count)
        root = np.cbrt(1 + skew * shift)
        end = mean - cells.std(axis=0, ddof=1) * 3 * shift / (root**2 + root + 1)
        low, high = np.where(end < low, end, low), np.where(end > high, end, high)
    if bounds:
        return np.clip([low, high], bounds[0], bounds[1])

    logs = np.log(np.abs(cells))
    spread, sign = logs.var(axis=0, ddof=1), np.sign(mean)
    reach = t * np.sqrt(spread / count + spread**2 / (2 * count - 2))
    end = sign * np.exp(logs.mean(axis=0) + spread / 2 + reach)
    is_lognormal = (cells * sign > 0).all(axis=0) & (_skew(logs) > -2 * (6 / count) ** 0.5)
    end = np.where(is_lognormal, end, mean)
    ends = np.minimum(low, end), np.maximum(high, end)
    return np.where(abs(end) > _FARTHEST * np.abs(cells).max(axis=0), nan, ends)


def _skew(cells: Any) -> Any:
    return ((cells - cells.mean(axis=0)) ** 3).mean(axis=0) / cells.std(axis=0) ** 3


def _exact(are_most: Any, least: float, most: float) -> Any:
    """For values that are each at one bound, as true and false are."""
    return least + (most - least) * exact_shares(are_most.sum(axis=0), (~are_most).sum(axis=0))


def exact_shares(hits: Any, misses: Any) -> Any:
    """The ends of Clopper and Pearson's interval for the share of hits."""
    low = np.where(hits, betaincinv(hits, misses + 1, _TAIL), 0)
    high = np.where(misses, betaincinv(hits + 1, misses, 1 - _TAIL), 1)
    return np.array([low, high])
