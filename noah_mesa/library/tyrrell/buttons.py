"""What can be done to a running world. Each is a plain function, so you can call it by hand."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

from noah_mesa.core.errors import InputError, checked, counted, unknown, whole_number
from noah_mesa.spec import Button, Parameter

from .places import Water
from .wildlife import Avian, Feline, Predator

if TYPE_CHECKING:
    from .model import TyrrellModel

_PREDATORS: dict[str, type[Predator]] = {"feline": Feline, "avian": Avian}


def carry_animal(model: TyrrellModel, cell: tuple[int, int]) -> str:
    """Set the animal down on another cell. It is not told, so it believes that it has stayed."""
    model.animal.cell = place = model.cell_at(cell)
    return f"The animal is on {place.coordinate}, and does not know it."


def dry_up(model: TyrrellModel, share: float = 0.5) -> str:
    """Dry up a share of the water for good, the poorest sources first.

    Args:
        share: of the sources of water that are left
    """
    # No dice are thrown and no source is removed, so the rest of the world keeps its luck.
    wet = [one for one in model.sources if isinstance(one, Water) and one.richness]
    number = round(checked("share", float, share, 0, 1) * len(wet))
    for source in sorted(wet, key=attrgetter("richness"))[:number]:
        source.richness = 0
    return f"It dried up {number} of {counted(len(wet), 'source')} of water."


def release_predators(
    model: TyrrellModel, cell: tuple[int, int], count: int = 2, kind: str = "feline"
) -> str:
    """Let a pack of predators loose on a cell.

    Args:
        count: how many there are in the pack
        kind: avian ones are faster, and see further
    """
    if kind not in _PREDATORS:
        raise InputError("kind", unknown("a kind of predator", kind, _PREDATORS))
    predator, place, count = _PREDATORS[kind], model.cell_at(cell), whole_number("count", count, 1)
    if count > (room := predator.most - len(model.agents_by_type.get(predator, ()))):
        raise InputError("count", f"the map has room for only {counted(room, f'{kind} predator')}")
    model.add_pack(predator, count, place)
    return f"It let {counted(count, f'{kind} predator')} loose on {place.coordinate}."


BUTTONS = {
    "carry_animal": Button(carry_animal, "Carry the animal", "cell"),
    "dry_up": Button(
        dry_up, "Dry up water", arguments={"share": Parameter(low=0, high=1, step=0.05)}
    ),
    "release_predators": Button(
        release_predators,
        on="cell",
        arguments={"count": Parameter(kind=int, low=1, high=20), "kind": list(_PREDATORS)},
    ),
}
