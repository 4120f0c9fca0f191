"""Spreads points over ranges. A share says how far along its range a value lies, from 0 to 1."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import TypeVar

from noah_mesa.core.parameters import Parameter
from noah_mesa.experiments.values import Span

_Value = TypeVar("_Value")


def latin_hypercube(ranges: int, samples: int, seed: int) -> list[list[float]]:
    """For each range, the share of each point. Every one of `samples` equal slices gets one."""
    from scipy.stats import qmc  # slow to import

    shares: list[list[float]] = qmc.LatinHypercube(ranges, seed=seed).random(samples).T.tolist()
    return shares


def levels(among: Span | Sequence[_Value], parameter: Parameter) -> Span | Sequence[_Value] | range:
    """A span of whole numbers becomes a list of them, so that its ends get their full turn."""
    if isinstance(among, Span) and parameter.is_whole(*among):
        return range(ceil(among.low), floor(among.high) + 1)
    return among


def index_at(share: float, count: int) -> int:
    return min(int(share * count), count - 1)


def number_at(share: float, span: Span) -> float:
    low, high = span
    digits = 8 - floor(log10(high - low))  # few enough that any spreadsheet keeps them
    return min(high, max(low, round(low + share * (high - low), digits)))


def value_at(share: float, among: Span | Sequence[_Value], parameter: Parameter) -> _Value | float:
    values = levels(among, parameter)
    if isinstance(values, Span):
        return number_at(share, values)
    return values[index_at(share, len(values))]
