"""A chart of what a model reports, over time."""

from collections.abc import Mapping, Sequence
from typing import Any

from noah_mesa.core.errors import is_finite
from noah_mesa.dashboard.views.part import part

Curves = dict[str, list[tuple[int, float]]]

_MOST_POINTS, _MOST_CURVES = 300, 12
_chart = part("series_chart", ["sides", "unit", "span"])


def curves(times: Sequence[int], columns: Mapping[str, Sequence[Any]], rows: int) -> Curves:
    """Of the first rows, thinned out. A column without a number is left out."""
    picked = [*range(0, rows - 1, 1 + rows // _MOST_POINTS), rows - 1] if rows > 0 else []
    found = {
        name: [(times[row], float(column[row])) for row in picked if _is_number(column[row])]
        for name, column in columns.items()
    }
    return dict([pair for pair in found.items() if pair[1]][:_MOST_CURVES])


def series_chart(sides: Sequence[tuple[str, Curves]], unit: str, span: int) -> None:
    _chart(sides=sides, unit=unit, span=span)


def _is_number(value: object) -> bool:
    return is_finite(value) or type(value).__name__ in ("bool", "bool_")
