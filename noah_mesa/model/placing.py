"""Puts a helper or an animal on another spot in mid-game, unless it cannot be there."""

from math import isinf
from typing import TYPE_CHECKING

from noah_mesa.agents.checks import InputError, shown
from noah_mesa.agents.geometry import Cell, Point, cell_of

if TYPE_CHECKING:
    from noah_mesa.agents.animal import Animal
    from noah_mesa.agents.helper import Helper
    from noah_mesa.model.model import NoahModel


def dry_cell(model: "NoahModel", given: Cell) -> Cell:
    grid = model.grid
    if len(given) != 2 or not all(at in range(grid.width) for at in given):
        raise InputError("cell", f"{shown(given)} is no cell of the map")
    cell = int(given[0]), int(given[1])
    if grid.land and not grid.land.is_open(cell):
        raise InputError("cell", f"{cell} is blocked")
    if grid.obstacles and not grid.obstacles.is_open(cell):
        raise InputError("cell", f"{cell} is flooded")
    return cell


def put_animal(model: "NoahModel", animal: "Animal", cell: Cell) -> None:
    model.grid.move_agent(animal, dry_cell(model, cell))


def put_helper(model: "NoahModel", helper: "Helper", point: Point) -> None:
    cell = dry_cell(model, cell_of(point))
    for what_if in model.what_ifs:
        if (ground := what_if.backdrop()) and isinf(ground.km_home[cell]):
            raise InputError("cell", f"no way leads from {cell} to the Ark")
    is_exclusive = model.rules.blocking and cell not in (helper.pos, model.ark.pos)
    if is_exclusive and model.grid.count_helpers(cell):
        raise InputError("cell", f"{cell} is occupied by another helper")
    helper.position = point
