"""A chart of what a model reports, over time."""

from collections.abc import Mapping, Sequence
from typing import Any

from noah_mesa.core.errors import is_finite
from noah_mesa.dashboard.views.part import Orders, part

Curves = dict[str, list[tuple[int, float]]]

_MOST_POINTS, MOST_CURVES = 300, 12
_chart = part("series_chart", ["sides", "unit", "span", "tints", "marks", "dots"])


def curves(
    times: Sequence[int], columns: Mapping[str, Sequence[Any]], rows: int, most: int = MOST_CURVES
) -> Curves:
    """Of the first rows, thinned out. A column without a number is left out."""
    picked = [*range(0, rows - 1, 1 + rows // _MOST_POINTS), rows - 1] if rows > 0 else []
    found = {
        name: [(times[row], float(column[row])) for row in picked if _is_number(column[row])]
        for name, column in columns.items()
    }
    return dict([pair for pair in found.items() if pair[1]][:most])


def axis_end(reached: int, span: int) -> int:
    """Many models settle long before their last step, so the axis grows with the run."""
    ends = (first * 10**zeros for zeros in range(1, 7) for first in (1, 2, 5))
    return min(span, next((end for end in ends if end >= reached), span))


def series_chart(
    sides: Sequence[tuple[str, Curves]],
    unit: str,
    span: int,
    marks: Sequence[tuple[int, str]],
    dots: Curves,
    orders: Orders,
    colours: Mapping[str, str | int] | None = None,
) -> None:
    """`dots` are observed data, by the names of the curves."""
    tints = dict(colours or {})
    _chart(sides=sides, unit=unit, span=span, marks=marks, dots=dots, tints=tints, orders=orders)


def _is_number(value: object) -> bool:
    return is_finite(value) or type(value).__name__ in ("bool", "bool_")
