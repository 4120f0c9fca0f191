"""How well a herd has been driven: the share of the animals within each ring around the Ark."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel

RINGS = (15, 30, 60)  # km
RING_COLUMNS = {km: f"within_{km}_km" for km in RINGS}


def share_within(km: float, model: NoahModel) -> float:
    """Of all the animals in the game: free, carried or aboard. Measured from cell to cell."""
    animals, ark = model.grid.animal_array, model.ark
    is_free = animals["x"] >= 0
    dx, dy = animals["x"][is_free] - ark.pos[0], animals["y"][is_free] - ark.pos[1]
    carried = [dist(helper.pos, ark.pos) <= km for helper in model.helpers for _ in helper.flock]
    inside = int((dx * dx + dy * dy <= km * km).sum()) + sum(carried) + len(ark.berths)
    return inside / max(1, len(dx) + len(carried) + len(ark.berths))


RING_REPORTERS = {column: partial(share_within, km) for km, column in RING_COLUMNS.items()}


def ring_shares(model: NoahModel) -> dict[str, float]:
    """The shares as they are now, by the names of their columns. Empty without herding."""
    if not model.rules.herding.enabled:
        return {}
    return {name: share(model) for name, share in RING_REPORTERS.items()}
