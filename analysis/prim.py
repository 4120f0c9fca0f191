"""Finds the boxes in which a condition mostly holds, by Friedman and Fisher's PRIM.

PRIM peels thin slices off a box, and then pastes back what it should have kept. A person usually
chooses where to stop. Here `Search.score` does: the evidence for the boxes, less a price for each
bound that is too high for luck to pay.
"""

from collections.abc import Iterator, Sequence
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlogy

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

LOW, HIGH, CHOICES = 1, -1, 0
MOST_BOXES = 5
MOSTLY = 0.5

_SLICE = 0.1  # the share of a box's points that one peel takes
_LUCK = 6.0  # evidence that the best bound on one idle parameter seldom reaches
_WORTH = 0.03  # of all that there is to explain. With many points, this keeps the bounds few
_LEAST_ADDED = 0.05  # to the coverage, by a box
_TINY = 1e-9


class Side(NamedTuple):
    column: int
    kind: int  # LOW, HIGH or CHOICES


#: The least value for a LOW side, the most for a HIGH one, and otherwise the choices inside.
Limit = float | frozenset[int]
Box = dict[Side, Limit]


def find_boxes(points: Numbers, met: Numbers, unordered: Sequence[int] = ()) -> list[Box]:
    """The boxes, of which there may be none.

    Args:
        points: A row for each point, and a column for each parameter.
        met: For each point, the share of its runs that meet the condition.
        unordered: The columns that number choices from 0 on, which have no order.
    """
    search = Search(points, met, unordered)
    boxes: list[Box] = []
    while len(boxes) < MOST_BOXES:
        best = max(map(search.settled, search.with_one_more(boxes)), key=search.score)
        if search.score(best) <= search.score(boxes) + _TINY:
            break
        boxes = best
    return [search.core_of(box) for box in boxes]


def inside(points: Numbers, *boxes: Box) -> Mask:
    """For each point, whether any of the boxes holds it."""
    found = np.zeros(len(points), dtype=bool)
    for box in boxes:
        within = np.ones(len(points), dtype=bool)
        for (column, kind), limit in box.items():
            if isinstance(limit, frozenset):
                within &= np.isin(points[:, column], list(limit))
            else:
                within &= kind * points[:, column] >= kind * limit
        found |= within
    return found


def evidence(hits: ArrayLike, count: ArrayLike, all_hits: float, all_count: int) -> Numbers:
    """That the rate is higher among `count` points than among the rest: a log likelihood ratio."""
    hits, count = np.asarray(hits), np.asarray(count)
    apart = _surprise(hits, count) + _surprise(all_hits - hits, all_count - count)
    is_higher = hits * all_count > all_hits * count
    return np.where(is_higher, _surprise(all_hits, all_count) - apart, 0.0)


def _surprise(hits: ArrayLike, count: ArrayLike) -> Numbers:
    """What one rate leaves unexplained. It is 0 if all the points are hits, or none is."""
    hits, misses = np.maximum(hits, 0), np.maximum(np.subtract(count, hits), 0)
    return np.asarray(xlogy(count, count) - xlogy(hits, hits) - xlogy(misses, misses))


class Search:
    """The points, and the moves by which a list of boxes gets better."""

    def __init__(self, points: Numbers, met: Numbers, unordered: Sequence[int]) -> None:
        self.points, self.met, self.unordered = points, met, unordered
        self._totals = float(met.sum()), len(met)
        columns = points.shape[1]
        # More parameters, and more choices, give luck more tries.
        price = max(_LUCK + log(columns), _WORTH * float(_surprise(*self._totals)))
        self.prices: dict[Side, float] = {}
        for column in range(columns):
            if column in unordered:
                more = max(0, points[:, column].max() - 1)
                self.prices[Side(column, CHOICES)] = price + more * log(2)
            else:
                self.prices |= {Side(column, LOW): price, Side(column, HIGH): price}

    def score(self, boxes: list[Box]) -> float:
        return self._evidence(inside(self.points, *boxes)) - sum(map(self._price, boxes))

    def with_one_more(self, boxes: list[Box]) -> Iterator[list[Box]]:
        """With the best new box, and then with each old one cut in two, as it may span a gap."""
        taken = inside(self.points, *boxes)
        # Regions that lie like the black squares of a chessboard give peeling no first step.
        starts = [self.peeled(taken), *(half for pair in self._halves({}) for half in pair)]
        yield max(([*boxes, self.pasted(start, taken)] for start in starts), key=self.score)
        for place, box in enumerate(boxes):
            others = boxes[:place] + boxes[place + 1 :]
            for upper, lower in self._halves(box):  # the half with the gap must be pasted first
                yield from ([upper, lower, *others], [lower, upper, *others])

    def peeled(self, taken: Mask) -> Box:
        """Peel until nothing is left, and give the best box on the way. Others have `taken`."""
        box: Box = {}
        best, most = box, -inf
        while (within := inside(self.points, box) & ~taken).any():
            met, gains = self.met[within], []
            for side in self.prices:
                depth = self._depths(side, within)
                edge = np.sort(depth)[int(_SLICE * len(depth))]
                if (kept := depth > edge).any():
                    # For each point lost, or a switch would win by losing half of them at once.
                    gain = (met[kept].mean() - met.mean()) * kept.sum() / (~kept).sum()
                    gains.append((gain, side, self._limit(side, within, kept)))
            if not gains:
                break
            _, side, limit = max(gains, key=lambda one: one[0])
            box = box | {side: limit}
            if (found := self._evidence(inside(self.points, box) | taken)) > most:
                best, most = box, found
        return best

    def pasted(self, box: Box, taken: Mask) -> Box:
        """Move, add or drop the bound that helps most, until none helps."""
        score = self._evidence(inside(self.points, box) | taken) - self._price(box)
        while True:
            moves = (self._moved(box, side, taken) for side in self.prices)
            new_score, new = max(moves, key=lambda move: move[0])
            if new_score <= score + _TINY:
                break
            score, box = new_score, new
        for side in list(box):  # this leaves each midway between the points that decide it
            _, box = self._moved(box, side, taken)
        return box

    def settled(self, boxes: list[Box]) -> list[Box]:
        """Paste each box beside the others, and drop any that is not worth its bounds."""
        while True:
            count, score = len(boxes), self.score(boxes)
            for _ in range(count):
                first, *others = boxes
                first = self.pasted(first, taken := inside(self.points, *others))
                adds = self.met[inside(self.points, first) & ~taken].sum()
                is_slight = adds < _LEAST_ADDED * self.met.sum()
                boxes = others if is_slight else max(others, [*others, first], key=self.score)
            if len(boxes) == count and self.score(boxes) <= score + _TINY:
                return boxes

    def core_of(self, box: Box) -> Box:
        """If the condition mostly fails in a box, any part of it in which that mostly holds."""
        within = inside(self.points, box)
        if self.met[within].mean() >= MOSTLY:
            return box
        inner = Search(self.points[within], self.met[within], self.unordered)
        nothing = np.zeros(len(inner.met), dtype=bool)
        core = box | inner.pasted(inner.peeled(nothing), nothing)
        return core if self.met[inside(self.points, core)].mean() >= MOSTLY else box

    def _moved(self, box: Box, side: Side, taken: Mask) -> tuple[float, Box]:
        """The box with this side at its best place, or open, and the score of that."""
        opened = {other: limit for other, limit in box.items() if other != side}
        within = inside(self.points, opened) & ~taken
        if not within.any():
            return -inf, opened
        depth = self._depths(side, within)
        order = np.argsort(-depth, kind="stable")
        # Each entry stands for a box that keeps one point more. The last has the side open.
        hits = self.met[taken].sum() + np.cumsum(self.met[within][order])
        scores = evidence(hits, taken.sum() + np.arange(1, len(hits) + 1), *self._totals)
        can_part = np.diff(depth[order]) < 0
        scores[:-1] = np.where(can_part, scores[:-1] - self.prices[side], -inf)
        last = int(scores.argmax())
        score, kept = scores[last] - self._price(opened), depth >= depth[order[last]]
        return score, opened if kept.all() else opened | {side: self._limit(side, within, kept)}

    def _halves(self, box: Box) -> Iterator[tuple[Box, Box]]:
        """For each parameter, the box in two parts."""
        within = inside(self.points, box)
        for side in (side for side in self.prices if side.kind != HIGH):
            depth = self._depths(side, within)
            if len(levels := np.unique(depth)) > 1:
                upper = depth >= levels[len(levels) // 2]
                other = Side(side.column, -side.kind)
                yield (
                    box | {side: self._limit(side, within, upper)},
                    box | {other: self._limit(other, within, ~upper)},
                )

    def _depths(self, side: Side, within: Mask) -> Numbers:
        """How far each point lies from this side. Choices lie in the order of their rates."""
        values = self.points[within, side.column]
        if side.kind != CHOICES:
            return side.kind * values
        choices = values.astype(int)
        rates = np.bincount(choices, self.met[within]) / np.bincount(choices).clip(min=1)
        return np.asarray(rates.argsort(kind="stable").argsort()[choices], dtype=float)

    def _limit(self, side: Side, within: Mask, kept: Mask) -> Limit:
        """The one that parts the `kept` points from the others that are `within`."""
        values = self.points[within, side.column]
        if side.kind == CHOICES:
            return frozenset(map(int, values[kept]))
        depth = side.kind * values
        return side.kind * float(depth[kept].min() + depth[~kept].max()) / 2

    def _evidence(self, within: Mask) -> float:
        return float(evidence(self.met[within].sum(), within.sum(), *self._totals))

    def _price(self, box: Box) -> float:
        return sum(self.prices[side] for side in box)
