"""What the draws of a fit show, in plain words."""

from collections.abc import Iterator
from itertools import combinations
from math import floor, log10
from typing import Any

import numpy as np
import pandas as pd
from noah_mesa.analysis.fitting.data import TINY, Floats, quantiles
from noah_mesa.analysis.fitting.kinds import CHOICE, HIGH, LOW, STEPPED, WEIGHT

_LOOSE = 0.7  # of the interval that it had before the data
_TIED = 0.6  # of its spread is left, once the other is known
_WORTH_TELLING = 0.1  # of its range
_AT_EDGE = 0.06  # of an interval's width, from its end to that of the range
_HOLLOW = 0.4  # of an interval has next to no draws


def number(value: float, width: float = 0) -> str:
    """With three digits, or enough to tell apart values that are `width` apart."""
    if value == int(value) and abs(value) < 1e15:
        return f"{int(value):,}"
    first = floor(log10(abs(value)))
    digits = max(3, first + 1, first - floor(log10(width)) + 2 if width > 0 else 0)
    return f"{value:,.{min(digits, 8)}g}"


def span(one: Any) -> str:
    """The interval of one row of the table of parameters."""
    return " to ".join(number(end, one.high - one.low) for end in (one.low, one.high))


def chances(draws: pd.DataFrame, name: str) -> "pd.Series[float]":
    """The weight of each value, the likeliest first."""
    return draws.groupby(name)[WEIGHT].sum().sort_values(ascending=False, kind="stable")


def of_parameters(parameters: pd.DataFrame, draws: pd.DataFrame) -> Iterator[str]:
    weights = draws[WEIGHT].to_numpy()
    for one in _rows(parameters):
        if one.kind == CHOICE:
            yield from _of_choice(one, chances(draws, one.parameter))
        elif _has_hollow(one, draws[one.parameter].to_numpy(float), weights):
            yield (
                f"The data do not pin {one.parameter} down to one place: separate parts of "
                f"{span(one)} fit, and the values between them do not."
            )
        elif one.share > _LOOSE * (HIGH - LOW):
            yield (
                f"The data do not pin {one.parameter} down: its interval, {span(one)}, covers "
                "most of its range. Observe something else that it affects, or fix its value."
            )
        else:
            yield from _of_edges(one, chances(draws, one.parameter))
    yield from _of_ties(parameters, draws)


def at_edge(name: str, side: str, end: float, is_limit: bool) -> str:
    advice = "The model allows no more room" if is_limit else "Widen the range, and fit again"
    return (
        f"The best values of {name} lie at the {side} edge of its range, {number(end)}. {advice}."
    )


def pairs(parameters: pd.DataFrame, draws: pd.DataFrame) -> pd.DataFrame:
    """The closest first. `spread_left` is what remains of one's spread once the other is known."""
    weights, rows = draws[WEIGHT].to_numpy(), []
    for pair in combinations(_ordered(parameters, draws), 2):
        a, b = (draws[one.parameter].to_numpy(float) for one in pair)
        left = min(_left(a, [b], weights), _left(b, [a], weights))
        covariance = np.cov(a, b, aweights=weights)
        correlation = covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1])
        rows.append((pair[0].parameter, pair[1].parameter, correlation, left))
    table = pd.DataFrame(rows, columns=["parameter", "other", "correlation", "spread_left"])
    return table.sort_values("spread_left", kind="stable", ignore_index=True)


def _rows(table: pd.DataFrame) -> list[Any]:
    return list(table.itertuples(index=False))


def _ordered(parameters: pd.DataFrame, draws: pd.DataFrame) -> list[Any]:
    return [p for p in _rows(parameters) if p.kind != CHOICE and draws[p.parameter].nunique() > 1]


def _of_choice(one: Any, weights: "pd.Series[float]") -> Iterator[str]:
    if one.share > _LOOSE:
        words = ", ".join(f"{value} {weight:.0%}" for value, weight in weights.head(5).items())
        yield f"The data do not pin {one.parameter} down. Its likeliest values are {words}."


def _has_hollow(one: Any, values: Floats, weights: Floats) -> bool:
    marks = quantiles(values, weights, list(np.linspace(0.1, 0.9, 17)))
    gap = np.diff(marks).max()
    is_wide = one.share > _WORTH_TELLING and gap > _HOLLOW * (one.high - one.low)
    return bool(is_wide and (one.kind != STEPPED or gap > 2 * one.largest_step))


def _of_edges(one: Any, weights: "pd.Series[float]") -> Iterator[str]:
    ends = ("lower", one.range_low, one.low), ("upper", one.range_high, one.high)
    for side, end, reached in ends:
        is_near = abs(reached - end) <= _AT_EDGE * (one.high - one.low) + 1e-4 * (
            one.range_high - one.range_low
        )
        if is_near and (one.kind != STEPPED or weights.get(end, 0) >= 0.7 * weights.max()):
            yield at_edge(one.parameter, side, end, end in (one.limit_low, one.limit_high))


def _of_ties(parameters: pd.DataFrame, draws: pd.DataFrame) -> Iterator[str]:
    every = _ordered(parameters, draws)
    loose = {one.parameter for one in every if one.share > _WORTH_TELLING and one.low < one.high}
    told: set[str] = set()
    for a, b, correlation, left in pairs(parameters, draws).itertuples(index=False):
        if left < _TIED and {a, b} & loose:
            told |= {a, b}
            how = f"a higher {a} fits as well with a {'higher' if correlation > 0 else 'lower'} {b}"
            how = how if abs(correlation) > 0.5 else "the values that fit lie along a curve"
            yield (
                f"{a} and {b} can only be known together: {how}. "
                "Measure one of them in another way, and the other will follow."
            )
    columns = {one.parameter: draws[one.parameter].to_numpy(float) for one in every}
    weights = draws[WEIGHT].to_numpy()
    group = [
        name
        for name, own in columns.items()
        if name in loose - told
        and len(columns) > 2
        and _left(own, [v for n, v in columns.items() if n != name], weights) < _TIED
    ]
    if len(group) > 2:
        names = f"{', '.join(group[:-1])} and {group[-1]}"
        yield f"{names} can only be known together: a change in one is made up for by the others."


def _left(values: Floats, given: list[Floats], weights: Floats) -> float:
    """The share of their spread that a smooth curve through the `given` does not explain."""
    standard = [(one - one.mean()) / (one.std() + TINY) for one in given]
    design = np.column_stack([np.ones(len(values)), *(x**n for x in standard for n in (1, 2, 3))])
    if len(values) < 4 * design.shape[1]:  # a curve would go through so few by luck
        return 1
    roots = np.sqrt(weights)
    slopes = np.linalg.lstsq(design * roots[:, None], values * roots)[0]
    before, after = values - weights @ values, values - design @ slopes
    return float(np.sqrt((weights @ after**2) / (weights @ before**2)))
