"""The values at which a curve is played. They are the same wherever the slider stands."""

from bisect import bisect_left
from math import ceil, floor, log10

from noah_mesa.dashboard.choose.controls import Control

_NEIGHBOURS = 6
_ROUND_VALUES_OF_A_DECADE = (1, 1.5, 2, 3, 5, 7)
_MOST_EVEN_STEPS = 12


def around(slider: Control) -> list[float]:
    """Its own value and the nearest round ones, so that a nudge adds only one new value."""
    value = slider["value"]
    others = [one for one in _round_values(slider) if one != value]
    first = max(0, min(bisect_left(others, value) - _NEIGHBOURS // 2, len(others) - _NEIGHBOURS))
    return sorted([value, *others[first : first + _NEIGHBOURS]])


def _round_values(slider: Control) -> list[float]:
    """A wide range grows by factors, as its slider does in browser/control.js."""
    low, high, whole = slider["low"], slider["high"], slider["whole"]
    if low >= high:
        return []
    if not slider.get("even") and low >= 0 and high >= 50 * max(low, 1 if whole else 0.1):
        powers = range(0 if whole else -1, ceil(log10(high)))
        inner = [one * 10.0**power for power in powers for one in _ROUND_VALUES_OF_A_DECADE]
    else:
        step = _round_step(max((high - low) / _MOST_EVEN_STEPS, 1 if whole else 0))
        inner = [step * count for count in range(ceil(low / step), ceil(high / step))]
    tidy = {float(f"{one:.12g}") for one in [low, *inner, high] if low <= one <= high}
    return [int(r) if r.is_integer() else r for r in sorted(tidy) if r.is_integer() or not whole]


def _round_step(least: float) -> float:
    decade = 10.0 ** floor(log10(least))
    return next(factor * decade for factor in (1, 2, 5, 10) if factor * decade >= least)
