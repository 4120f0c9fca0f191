"""A rule such as "A=planner,B=0.5*greedy+0.5*planner,C=0.4,F", and the grades that it gives."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from noah_mesa.core.errors import InputError, shown, unknown

_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_TERM = re.compile(rf"(?P<number>{_NUMBER})|(?:(?P<factor>{_NUMBER})\*)?(?P<name>\w+)")
_EXAMPLE = "as A=planner,B=0.5*greedy+0.5*planner,C=0.4,F"
_DIGITS = 12  # whoever equals a strategy has matched it

#: A sum. Each term is a factor and a strategy, or a number and no name.
Threshold = list[tuple[float, str]]


class Grade(NamedTuple):
    name: str
    #: Of the full points: by their values if all grades are numbers, and else in even steps.
    fraction: float
    threshold: Threshold


class Rule:
    def __init__(self, text: str, strategies: Collection[str]) -> None:
        parts = [[one.strip() for one in part.split("=")] for part in text.split(",")]
        if len(parts[-1]) == 2:
            parts.append(["0" if all(re.fullmatch(_NUMBER, one[0]) for one in parts) else "F"])
        names = [part[0] for part in parts]
        if {len(part) for part in parts[:-1]} != {2} or len(parts[-1]) > 1 or not all(names):
            raise InputError("--grades", f"must list them from the best, {_EXAMPLE}")
        if len(set(names)) < len(names):
            raise InputError("--grades", "names a grade twice. The last is for all the rest")
        points = [float(one) for one in names if re.fullmatch(_NUMBER, one)]
        if len(points) < len(names) or not points[0] == max(points) > 0 <= min(points):
            points = list(map(float, range(len(names))))[::-1]  # as also where 1 is the best grade
        thresholds = [*(_threshold(part[1], strategies) for part in parts[:-1]), []]
        fractions = (one / points[0] for one in points)
        #: From the best. The last asks for nothing.
        self.grades = list(map(Grade, names, fractions, thresholds))

    @property
    def strategies(self) -> list[str]:
        return list({name: None for one in self.grades for _, name in one.threshold if name})

    def needed(self, means: Mapping[str, float]) -> dict[str, float]:
        """For each grade but the last, given the strategies' means."""
        return {
            grade.name: sum(f * (means[name] if name else 1) for f, name in grade.threshold)
            for grade in self.grades[:-1]
        }

    def grade(self, mean: float, means: Mapping[str, float], at_most: int = 0) -> Grade:
        """`at_most` is the place of the best that it may get."""
        needed = self.needed(means)
        earned = (g for g in self.grades[at_most:-1] if round(mean - needed[g.name], _DIGITS) >= 0)
        return next(earned, self.grades[-1])


def _threshold(text: str, strategies: Collection[str]) -> Threshold:
    terms = []
    for word in "".join(text.lower().split()).split("+"):
        if not (term := _TERM.fullmatch(word)):
            problem = f"{shown(text)} is no number, strategy or sum of them, {_EXAMPLE}"
            raise InputError("--grades", problem)
        if term["name"] and term["name"] not in strategies:
            raise InputError("--grades", unknown("a built-in strategy", term["name"], strategies))
        terms.append((float(term["number"] or term["factor"] or 1), term["name"] or ""))
    return terms
