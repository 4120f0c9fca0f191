"""Lays the places out on a new map."""

from math import ceil
from random import Random
from typing import Any

from mesa.discrete_space import Cell

from .mind import Kind
from .places import Cereal, Fruit, Place, Water

SIZE = 25
_CLASSES = {Kind.WATER: Water, Kind.CEREAL: Cereal, Kind.FRUIT: Fruit}
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def groups(random: Random, least: int, most: int, size: int = 1) -> list[int]:
    """The sizes of whole clusters or packs, which together have from `least` to `most` members."""
    return [size] * random.randint(ceil(least / size), most // size)


def lay_out(model: Any) -> None:
    random, everywhere = model.random, model.grid.all_cells.cells
    _scatter(model, Kind.WATER, groups(random, 20, 36), everywhere)
    wet = {near for water in model.places.values() for near in water.cell.connections.values()}
    shore, inland = ([cell for cell in everywhere if (cell in wet) == by] for by in (True, False))

    cover = random.randint(25, 51)
    while cover:
        size = min(cover, random.randint(1, 12))
        _scatter(model, Kind.COVER, [size], shore if random.random() < 0.8 else inland)
        cover -= size
    for size in groups(random, 45, 71):
        _scatter(model, Kind.CEREAL, [size], shore if random.random() < 0.2 else inland)
    _scatter(model, Kind.FRUIT, groups(random, 50, 81, size=5), everywhere)
    _scatter(model, Kind.SHADE, groups(random, 20, 41, size=5), everywhere)
    _scatter(model, Kind.DANGER, groups(random, 5, 21, size=3), everywhere)
    _scatter(model, Kind.DEN, [1], everywhere)
    _scatter(model, Kind.LANDMARK, [1] * model.parameters.landmarks, everywhere)


def _scatter(model: Any, kind: Kind, sizes: list[int], starts: list[Cell]) -> None:
    """A cluster of each size, which starts on one of these cells."""
    for size in sizes:
        cluster: list[Cell] = []
        while len(cluster) < size:
            around = (cell.connections.get(side) for cell in cluster for side in _SIDES)
            choices = (
                [cell for cell in around if cell and cell not in cluster] if cluster else starts
            )
            free = [cell for cell in choices if cell.is_empty]
            cluster = [*cluster, model.random.choice(free)] if free else []  # hemmed in: start anew
        for cell in cluster:
            _CLASSES.get(kind, Place)(model, cell, kind)
