"""The observed numbers in one row, and how far a run's own row is from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

TINY = 1e-12


@dataclass(frozen=True)
class Data:
    values: Floats
    series: list[Places]  # for each reporter: where its values are, in the order of their steps

    def size(self, places: Places) -> float:
        """How large the values of one series are."""
        return float(root_mean_square(self.values[places]))

    def gaps(self, made: Floats) -> Floats:
        """For each run and each series: by how much a typical value misses the data."""
        misses = made - self.values
        return np.column_stack([root_mean_square(misses[:, one]) for one in self.series])

    def nearest(self, made: Floats, count: int) -> Places:
        """The nearest runs, the best first. Each series counts alike, whatever its unit."""
        gaps = self.gaps(made)
        near = np.arange(len(made))
        for _ in range(2):  # the second time, the units come from runs that are already near
            units = np.median(gaps[near], axis=0) + gaps[near].min(axis=0)
            units = np.where(units > 0, units, gaps[near].mean(axis=0) + TINY)
            near = np.argsort(root_mean_square(gaps / units), kind="stable")[:count]
        return near


def root_mean_square(values: Floats) -> Floats:
    """Of each row."""
    result: Floats = np.sqrt(np.mean(values**2, axis=-1))
    return result


def quantiles(values: Floats, weights: Floats, shares: list[float]) -> Floats:
    """Of each column. Each is one of the values, so whole numbers stay whole."""
    result: Floats = np.quantile(values, shares, axis=0, weights=weights, method="inverted_cdf")
    return result


def effective(weights: Floats) -> float:
    """How many draws of equal weight would tell as much."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def resampled(weights: Floats, count: int, dice: np.random.Generator) -> Places:
    """Each place about as often as its weight says, with less luck than separate draws have."""
    marks = (np.arange(count) + dice.random()) / count
    return np.searchsorted(np.cumsum(weights / weights.sum()), marks).clip(max=len(weights) - 1)
