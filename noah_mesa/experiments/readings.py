"""What a run gives for each observed value."""

from bisect import bisect_right
from collections.abc import Sequence
from math import nan
from typing import Any

from noah_mesa.core.files.observed import FINAL
from noah_mesa.experiments.runner.worker import Result

_LARGEST = 10**300  # a float cannot hold every int

#: A reporter and a step.
Cell = tuple[str, int]


def reporters_in(result: Result) -> list[str]:
    """Those that are numbers, or that had no value in this run."""
    _, *over_time = (result.series or {"step": []}).items()
    at_end = {name: [value] for name, value in (result.outcomes | result.reported).items()}
    return [
        name
        for name, values in (at_end | dict(over_time)).items()
        if name != "seconds" and not any(isinstance(one, str | list | dict) for one in values)
    ]


def is_over_time(result: Result, name: str) -> bool:
    return name in (result.series or ())


def readings(result: Result, cells: Sequence[Cell], lag: int = 0) -> list[float]:
    """NaN where it has no number. A run that has ended keeps its last values."""
    series, at_end = result.series or {}, result.outcomes | result.reported
    steps = [step - lag for step in next(iter(series.values()), [])]
    found = []
    for name, step in cells:
        value: Any = None
        if name in at_end and (step == FINAL or name not in series):
            value = at_end[name]
        elif name in series and steps:
            row = len(steps) - 1 if step == FINAL else bisect_right(steps, step) - 1
            if row >= 0 and (steps[row] == step or row == len(steps) - 1):
                value = series[name][row]
        is_number = isinstance(value, float) or (isinstance(value, int) and abs(value) < _LARGEST)
        found.append(float(value) if is_number else nan)
    return found
