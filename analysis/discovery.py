"""Boxes in the parameters' own values, and what they are worth on fresh runs."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

import pandas as pd
from noah_mesa.analysis import prim
from noah_mesa.analysis.intervals import exact_shares
from noah_mesa.analysis.prim import CHOICES, HIGH, LOW, Box, Numbers, Side

COLUMNS = ["box", "parameter", "low", "high", "coverage", "density"]
COLUMNS += ["coverage_low", "coverage_high", "density_low", "density_high"]

_CONFIRMED = 1.92  # evidence that luck reaches about one time in forty

Label = bool | int | float | str


class Range(NamedTuple):
    """What is varied of one parameter. The place of a choice is its number in the list."""

    name: str
    low: float
    high: float
    is_whole: bool = False
    choices: Sequence[Label] = ()
    is_ordered: bool = True

    def value(self, place: float) -> Label:
        if self.choices:
            return self.choices[int(place)]
        return int(place) if self.is_whole else float(place)

    def place(self, value: Label) -> float:
        return self.choices.index(value) if self.choices else float(value)

    def rounded(self, limit: float, kind: int) -> float:
        """A bound that can be said: a value that was played, or to about 0.1% of the range."""
        if self.is_whole:
            return ceil(limit) if kind == LOW else floor(limit)
        digits = 2 - floor(log10((self.high - self.low) / 3))
        return min(max(round(limit, digits), self.low), self.high)


class Sample(NamedTuple):
    points: Numbers  # a row for each, with its place in each range
    met: Numbers  # for each point, the share of its runs that meet the condition


class Share(NamedTuple):
    value: float
    low: float
    high: float


def searched(ranges: Sequence[Range], sample: Sample) -> list[Box]:
    unordered = [column for column, one in enumerate(ranges) if not one.is_ordered]
    return [
        {
            side: limit
            if isinstance(limit, frozenset)
            else ranges[side.column].rounded(limit, side.kind)
            for side, limit in box.items()
        }
        for box in prim.find_boxes(*sample, unordered)
    ]


def confirmed(boxes: list[Box], fresh: Sample) -> list[Box]:
    """Those in which the condition holds more often than outside all of them, the best first."""
    outside = ~prim.inside(fresh.points, *boxes)

    def stands_out(box: Box) -> bool:
        within = prim.inside(fresh.points, box)
        own, both = fresh.met[within], fresh.met[within | outside]
        return bool(prim.evidence(own.sum(), len(own), both.sum(), len(both)) >= _CONFIRMED)

    def merit(box: Box) -> float:
        coverage, density = measured(fresh, box)
        return coverage.value * density.value

    return sorted(filter(stands_out, boxes), key=merit, reverse=True)


def measured(sample: Sample, *boxes: Box) -> tuple[Share, Share]:
    """The coverage and the density of these boxes together."""
    own = sample.met[prim.inside(sample.points, *boxes)]
    return share(own.sum(), sample.met.sum()), share(own.sum(), len(own))


def share(hits: float, count: float) -> Share:
    """With Clopper and Pearson's interval. The runs of a point are alike, so count as one."""
    low, high = exact_shares(hits, max(count - hits, 0))
    return Share(float(hits / count), float(low), float(high))


def spans(ranges: Sequence[Range], box: Box, column: int) -> list[tuple[float, float]]:
    """The places that a box takes of one range: from low to high, or each of its choices."""
    limits = {side.kind: limit for side, limit in box.items() if side.column == column}
    low, high = ranges[column].low, ranges[column].high
    for kind, limit in limits.items():
        if isinstance(limit, frozenset):
            return [(place, place) for place in sorted(limit)]
        low, high = (limit, high) if kind == LOW else (low, limit)
    return [(low, high)]


def bounded(*boxes: Box) -> list[int]:
    """The columns that matter."""
    return sorted({side.column for box in boxes for side in box})


def table_of(ranges: Sequence[Range], boxes: list[Box], fresh: Sample) -> pd.DataFrame:
    rows = []
    for number, box in enumerate(boxes, 1):
        coverage, density = measured(fresh, box)
        measures = coverage.value, density.value, *coverage[1:], *density[1:]
        for column in bounded(box):
            one = ranges[column]
            for low, high in spans(ranges, box, column):
                rows.append([number, one.name, one.value(low), one.value(high), *measures])
    return pd.DataFrame(rows, columns=COLUMNS)


def boxes_in(table: pd.DataFrame, ranges: Sequence[Range]) -> list[Box]:
    """The reverse of `table_of`."""
    boxes: dict[int, Box] = {}
    for number, name, low, high in table[COLUMNS[:4]].itertuples(index=False):
        column = [one.name for one in ranges].index(name)
        one, box = ranges[column], boxes.setdefault(number, {})
        if one.is_ordered:
            ends = (LOW, one.place(low), one.low), (HIGH, one.place(high), one.high)
            box |= {Side(column, kind): limit for kind, limit, end in ends if limit != end}
        else:
            earlier = box.get(side := Side(column, CHOICES))
            own = frozenset([int(one.place(low))])
            box[side] = own | earlier if isinstance(earlier, frozenset) else own
    return list(boxes.values())
