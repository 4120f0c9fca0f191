"""The food and the organisms, with what each saw and did in its last round."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from noah_mesa.spec import Board, Marks, Raster, Scene, Things

from .brain import Action, View

if TYPE_CHECKING:
    from .model import OrganismsModel

FOOD = "#5aa83c"


class _Saw(NamedTuple):
    """It is put into words only if somebody inspects it."""

    view: View | None

    def __str__(self) -> str:
        if self.view is None:
            return "nothing yet"
        words = [f"here: {self.view.food} food"]
        for direction, has_food, byte in self.view.neighbours:
            seen = ["food"] * has_food + [f"byte {byte}"] * (byte is not None)
            words.append(f"{direction}: {' and '.join(seen) or 'nothing'}")
        return "; ".join(words)


def _did(view: View | None, answer: Action | None) -> str:
    if view is None or answer is None:
        return "nothing yet"
    if answer.direction is None:
        return "stayed"
    if answer.direction not in view.vacant:
        return "stayed, since the way was blocked"
    return f"{'moved' if answer.verb == 'move' else 'reproduced'} {answer.direction}"


def scene_of(model: OrganismsModel) -> Scene:
    world, layers, things = model.parameters, [], []
    everyone = list(model.agents_by_type[model.organism_class])
    for colour, species in enumerate(model.species):
        own = [one for one in everyone if one.species is species]
        points, energies = [one.cell.coordinate for one in own], [one.energy for one in own]
        ids, views = [one.unique_id for one in own], [getattr(one, "view", None) for one in own]
        layers.append(
            Marks(
                species.name, points, colour, "disc", energies, world.max_energy, "energy", ids=ids
            )
        )
        did = list(map(_did, views, [getattr(one, "answer", None) for one in own]))
        facts = {
            "energy": energies,
            "byte": [one.byte for one in own],
            "saw": list(map(_Saw, views)),
            "did": did,
        }
        things.append(Things(species.name, ids, facts))
    food = Raster("food", model.food.copy(), FOOD, world.max_food)
    counts = {one.name: f"{one.population:,}" for one in model.species}
    board = Board("", (world.width, world.height), [food, *layers])
    return Scene([board], counts | {"Units of food": f"{model.food.sum():,}"}, things=things)
