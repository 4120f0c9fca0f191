"""When a mean has enough seeds. `benchmarks.intervals` measures how often its interval then holds.

A look that finds the interval narrow by luck ends the runs, so there are few looks, and far apart.
"""

from math import ceil, isnan

import numpy as np
from noah_mesa.analysis.intervals import FEWEST_SEEDS, Interval
from numpy.typing import ArrayLike

#: So many equal values end the runs. A kind of run that comes once in 20 has mostly shown by then.
MOST_EQUAL = 60

_SPARE, _LEAST_GROWTH, _MOST_GROWTH = 1.1, 1.25, 3


def reach_of(interval: Interval) -> float:
    """From the mean to the farther end. It is NaN if there is no interval."""
    return max(interval.mean - interval.low, interval.high - interval.mean)


def are_all_equal(values: ArrayLike) -> bool:
    """But for rounding."""
    cells = np.asarray(values, dtype=float)
    return bool(np.allclose(cells, cells[0], rtol=1e-9, atol=0))


def seeds_wanted(seeds: int, reach: float, precision: float, span: float, are_equal: bool) -> int:
    """How many to have at the next look, which is `seeds` if those are enough.

    `span` is the distance between the outcome's limits, and may be infinite.
    """
    if isnan(reach):
        if seeds < FEWEST_SEEDS:
            return FEWEST_SEEDS
        return max(seeds, MOST_EQUAL) if are_equal else 2 * seeds
    if reach <= precision:
        # Few seeds often lack a rare kind of run. They will do if one such could not matter.
        return seeds if span <= precision * seeds else max(seeds, FEWEST_SEEDS)
    growth = _SPARE * min(reach / precision, _MOST_GROWTH) ** 2
    return max(FEWEST_SEEDS, ceil(seeds * min(_MOST_GROWTH, max(_LEAST_GROWTH, growth))))
