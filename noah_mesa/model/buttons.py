"""What can be done to a running game. Each is a plain function, so you can call it by hand.

None throws a die or makes an animal, so everyone keeps the luck that they would have had.
"""

from typing import TYPE_CHECKING

from noah_mesa.agents.checks import InputError, counted, whole_number
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Gender
from noah_mesa.core.declaration import Button
from noah_mesa.core.parameters import Parameter
from noah_mesa.model.placing import dry_cell
from noah_mesa.model.rules import loads
from noah_mesa.model.scenario import MAX_HELPERS

if TYPE_CHECKING:
    from noah_mesa.agents.helper import Helper
    from noah_mesa.model.model import NoahModel


def send_helpers(model: "NoahModel", count: int = 4) -> str:
    """Send more helpers out from the Ark. They too must be home before the flood.

    Args:
        count: how many join the team
    """
    count = whole_number("count", count, 0)
    if (team := len(model.helpers) + count) > MAX_HELPERS:
        raise InputError("count", f"{team:,} helpers would be over the limit of {MAX_HELPERS:,}")
    for load in loads(team, len(model.agents) - len(model.scheduler.people), model.rules):
        load._replace(field="count").require()
    for _ in range(count):
        model.add_helper()
    return f"The team now has {counted(team, 'helper')}."


def move_pair(model: "NoahModel", cell: Cell, species: int = 0) -> str:
    """Move a free male and a free female of a species to a cell. No helper is told.

    Args:
        species: its number, from 0. In the usual worlds that is the rarest
    """
    species = whole_number("species", species, 0, len(model.populations) - 1)
    cell, name = dry_cell(model, cell), model.names[species]
    free = [one for one in model.grid.animals if one.species == species and one.free]
    if not free:
        raise InputError("species", f"no animal of {name} is free: each is aboard, led or gone")
    found = (next((one for one in free if one.gender is gender), None) for gender in Gender)
    pair = [one for one in found if one is not None]
    for animal in pair:
        model.grid.move_agent(animal, cell)
    return f"It moved {' and '.join(f'a {one.gender}' for one in pair)} of {name} to {cell}."


def carry_home(model: "NoahModel", helper: "Helper") -> str:
    """Carry a helper to the Ark, with its flock."""
    model.grid.move_agent(helper, model.ark.pos)
    return f"Helper {helper.id} is on the Ark, and leads {counted(len(helper.flock), 'animal')}."


BUTTONS = {
    "send_helpers": Button(send_helpers, arguments={"count": Parameter(kind=int, low=0, high=100)}),
    "move_pair": Button(move_pair, "Move a pair", "cell", {"species": Parameter(kind=int, low=0)}),
    "carry_home": Button(carry_home, "Carry a helper home", "Helper"),
}
