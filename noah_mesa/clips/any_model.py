"""The scenes of a Mesa model that draws none: its agents by kind, over its property layers."""

from collections.abc import Callable, Sequence
from itertools import cycle
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd

from noah_mesa.core.errors import InputError, is_finite, unknown
from noah_mesa.core.scene import Board, Lines, Marks, Raster, Scene
from noah_mesa.dashboard.any_model.moment import (
    MOST_CATEGORIES,
    Group,
    Moment,
    box_around,
    first_colouring,
    spelled,
)
from noah_mesa.dashboard.any_model.space import Space

_SHAPES: Sequence[Any] = ("disc", "triangle", "diamond", "cross")  # one for each class of agent
_GROUNDS = ("#8fc46f", "#e6b84f", "#7fb8dd", "#c9a0c9")
_RAMP = ("#440154", "#3b528b", "#21918c", "#5ec962", "#d8c419")  # viridis
_GREY = "#8a919a"
_SIDE = 100  # of a board for a space that has no cells

#: For each kind of mark: its name, its colour, and which values of the attribute it stands for.
Kinds = list[tuple[str, Any, Callable[[Any], bool]]]


def scenes_of(moments: list[Moment], space: Space, colour_by: str | None) -> list[Scene]:
    """They are made together, so that a colour means the same in all."""
    groups = [group for moment in moments for group in moment.groups]
    attributes = dict.fromkeys(name for group in groups for name in group.attributes)
    if colour_by is not None and colour_by not in attributes:
        raise InputError("colour_by", unknown("an attribute of the agents", colour_by, attributes))
    name = colour_by or first_colouring(moments[0])
    kinds = _kinds(name, groups) if name else []
    classes = list(dict.fromkeys(group.name for group in groups))
    spans = _spans(moments)

    left, bottom, right, top = space.box or box_around(groups)
    scale = 1 if space.has_cells else _SIDE / max(right - left, top - bottom)
    size = max(1, round((right - left) * scale)), max(1, round((top - bottom) * scale))
    crowd = max(sum(len(group.ids) for group in moment.groups) for moment in moments)
    width = max(1, max(size) / 120) if space.has_cells else min(4, 45 / sqrt(crowd or 1))

    def on_board(places: Any) -> Any:
        return (np.reshape(places, (-1, 2)) - (left, top)) * (scale, -scale) - 0.5

    def board(moment: Moment) -> Board:
        layers: list[Any] = [
            Raster(layer, np.nan_to_num(data[:, ::-1] - spans[layer][0]), colour, spans[layer][1])
            for (layer, data), colour in zip(moment.layers.items(), cycle(_GROUNDS))
            if space.has_cells
        ]
        if len(moment.edges):
            ends = on_board(moment.edges).reshape(-1, 2, 2)
            layers.append(Lines("link", np.insert(ends, 2, np.nan, axis=1).reshape(-1, 2), _GREY))
        for group in moment.groups:
            points, number = on_board(group.places), classes.index(group.name)
            points = points if group.is_fixed else _spread(points, width)
            shape: Any = "tile" if group.is_fixed else _SHAPES[number % len(_SHAPES)]
            for label, colour, rows in _parts(group, number, name, kinds, len(classes) > 1):
                rows = np.isfinite(points).all(axis=1) & rows
                ids = () if group.is_fixed else np.array(group.ids)[rows].tolist()
                wide = 1 if group.is_fixed else 0.85 * width
                layers.append(Marks(label, points[rows], colour, shape, size=wide, ids=ids))
        return Board("", size, layers)

    boards = list(map(board, moments))
    counts = [{m.name: len(m.points) for m in one.layers if isinstance(m, Marks)} for one in boards]
    counted = dict.fromkeys(kind for count in counts for kind in count if count[kind])
    return [
        Scene([one], {kind: f"{count.get(kind, 0):,}" for kind in counted})
        for one, count in zip(boards, counts, strict=True)
    ]


def _spread(points: Any, width: float) -> Any:
    """Those of one place stand a little apart."""
    before = pd.DataFrame(points).groupby([0, 1], dropna=False).cumcount().to_numpy()
    aside = np.column_stack([np.cos(2.4 * before), np.sin(2.4 * before)])
    return points + 0.25 * width * aside * (before > 0)[:, None]


def _parts(
    group: Group, number: int, name: str | None, kinds: Kinds, has_company: bool
) -> list[tuple[str, Any, Any]]:
    """The name and the colour of each of its marks, and which of the agents that has."""
    if name in group.attributes:
        values, owner = group.attributes[name], f"{group.name}, " * has_company
        return [(owner + label, colour, list(map(fits, values))) for label, colour, fits in kinds]
    colour: Any = _GREY if kinds else number
    if group.is_fixed and has_company:
        colour = _GROUNDS[number % len(_GROUNDS)]
    if group.switch:
        return [(f"{group.name}, {group.switch}", colour, group.attributes[group.switch])]
    return [(group.name, colour, True)]


def _kinds(name: str, groups: list[Group]) -> Kinds:
    """A colour for each value if they are few. Many numbers are put into ranges."""
    seen = dict.fromkeys(value for group in groups for value in group.attributes.get(name, ()))
    numbers = sorted(filter(is_finite, seen))
    values = [*numbers, *(one for one in seen if one == one and not is_finite(one))]
    if len(values) <= MOST_CATEGORIES or not numbers:
        kinds: Kinds = [
            (f"{name} = {spelled(value)}", colour, lambda one, value=value: one == value)  # type: ignore[misc]
            for colour, value in enumerate(values[:MOST_CATEGORIES])
        ]
    else:
        ends = np.linspace(numbers[0], numbers[-1], len(_RAMP) + 1)
        kinds = [
            (
                f"{name} {spelled(ends[i])} to {spelled(ends[i + 1])}",
                colour,
                lambda one, i=i: is_finite(one) and ends[1:-1].searchsorted(one, "right") == i,  # type: ignore[misc]
            )
            for i, colour in enumerate(_RAMP)
        ]

    def is_other(value: Any) -> bool:
        return not any(fits(value) for _, _, fits in kinds)

    return [*kinds, (f"other {name}", _GREY, is_other)] if any(map(is_other, seen)) else kinds


def _spans(moments: list[Moment]) -> dict[str, tuple[float, float]]:
    """For each property layer: the value that is left blank, and how far above that it goes."""
    ends: dict[str, tuple[float, float]] = {}
    for name, data in (layer for moment in moments for layer in moment.layers.items()):
        low, high, finite = *ends.get(name, (0, -np.inf)), data[np.isfinite(data)]
        ends[name] = float(finite.min(initial=low)), float(finite.max(initial=high))
    return {name: (low, high - low if high > low else 1) for name, (low, high) in ends.items()}
