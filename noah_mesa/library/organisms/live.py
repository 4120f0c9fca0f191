"""What can change in mid-run: which parameters, an organism's energy, and the brains' luck."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from noah_mesa.spec import Number

from .agents import Organism

if TYPE_CHECKING:
    from .model import OrganismsModel

LIVE = ["food_appears", "food_doubles", "move_cost", "food_energy", "max_energy", "max_food"]
FIXED = {
    "width": "the grid is made from it",
    "height": "the grid is made from it",
    "rounds": "the length of a run is set as it starts",
}


def editable(agent: object) -> dict[str, Number] | None:
    if not isinstance(agent, Organism):
        return None
    write, most = partial(setattr, agent, "energy"), agent.model.parameters.max_energy
    return {"energy": Number(agent.energy, write, 1, most, is_whole=True)}


def reseed(model: OrganismsModel, seed: int) -> None:
    """The model's own dice have been reseeded by now, and each brain's follow from those."""
    for organism in model.agents_by_type[model.organism_class]:
        organism.reseed(model.random.getrandbits(64))
