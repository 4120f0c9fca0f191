"""What can be done to a running world. Each is a plain function, so you can call it by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noah_mesa.core.errors import InputError, checked, counted, whole_number
from noah_mesa.spec import Button, Parameter

if TYPE_CHECKING:
    from .model import OrganismsModel


def cull(model: OrganismsModel, share: float = 0.5) -> str:
    """Kill a share of all the organisms, chosen by chance.

    Args:
        share: of the organisms, whatever their brain
    """
    everyone = list(model.agents_by_type[model.organism_class])
    number = round(checked("share", float, share, 0, 1) * len(everyone))
    for organism in model.random.sample(everyone, number):
        organism.remove()
    return f"It killed {number:,} of {counted(len(everyone), 'organism')}."


def drop_food(model: OrganismsModel, cell: tuple[int, int], units: int = 20) -> str:
    """Put food on a cell, as much of it as the cell can hold.

    Args:
        units: of food
    """
    at = model.cell_at(cell).coordinate
    added = min(whole_number("units", units, 1), model.parameters.max_food - model.food.item(at))
    model.food[at] += added
    return f"{at} has got {counted(added, 'unit')} of food, and now holds {model.food.item(at):,}."


def release(model: OrganismsModel, cell: tuple[int, int], brain: int = 0) -> str:
    """Put a new organism with full energy on a vacant cell, even if its kind has died out.

    Args:
        brain: 0 is the strategy, 1 is the first rival, and so on
    """
    species = model.species[whole_number("brain", brain, 0, len(model.species) - 1)]
    if not (place := model.cell_at(cell)).is_empty:
        raise InputError("cell", f"{place.coordinate} is occupied by an organism")
    new = model.organism_class(model, species, place, model.parameters.max_energy)
    return f"Organism {new.unique_id} is a new {species.name} on {place.coordinate}."


BUTTONS = {
    "cull": Button(cull, arguments={"share": Parameter(low=0, high=1, step=0.05)}),
    "drop_food": Button(
        drop_food, on="cell", arguments={"units": Parameter(kind=int, low=1, high=100)}
    ),
    "release": Button(
        release, "Release an organism", "cell", {"brain": Parameter(kind=int, low=0)}
    ),
}
