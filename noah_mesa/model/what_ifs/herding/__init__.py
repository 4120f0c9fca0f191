"""What if animals fled from helpers, as a herd? After Weatherhead's sheep-herding model.

A calm animal grazes: it moves by the ordinary rule. `herd` and `boids` move the alarmed ones.
A subclass's own `step` is called for those too, but `super().step()` does not move them again.
"""

from dataclasses import dataclass
from math import dist
from typing import Any, ClassVar

from noah_mesa.agents.checks import check_fields, option, parameter
from noah_mesa.agents.geometry import centre
from noah_mesa.core.declaration import Preset
from noah_mesa.core.scene import Circles
from noah_mesa.model.load import Load, share_within
from noah_mesa.model.what_ifs.what_if import WhatIf

# How well a herd has been driven shows in the share of the animals within each ring.
RINGS = {f"within_{km}_km": km for km in (15, 30, 60)}

_RULES = {"map_size": 130, "sight": 12, "animal_move_probability": 0.05, "rain_warning": 100}
_SHEEPDOG = Preset(
    "8 helpers drive 400 animals to the Ark, on a small map with herding",
    {"helpers": 8, "populations": [100] * 4, "turns": 700, "strategy": "sheepdog"}
    | {"rules": _RULES | {"herding": True}},
)


@dataclass(frozen=True, kw_only=True)
class Herding:
    """How animals flee from helpers. Give it as `Rules(herding=Herding(vision=3))`.

    Args:
        enabled: While this is off, the others are ignored.
        vision: The km at which an animal sees helpers and neighbours.
        memory: The turns after the last sighting until it calms down.
        speed: Its speed in flight, as a share of a helper's.
        minimum_distance: The km within which a neighbour is too near.
        flight: The degrees that it can turn away from a helper.
        separation: Those that it can turn from a neighbour that is too near.
        alignment: Those that it can turn to its neighbours' heading.
        cohesion: Those that it can turn toward its neighbours.
    """

    enabled: bool = option(True, "animals flee as a herd; setting any herding.NAME turns it on")
    vision: float = parameter(6.0, 0, 50, "km at which an animal sees helpers and neighbours")
    memory: int = parameter(10, 1, 10_000, "turns after the last sighting until it calms down")
    speed: float = parameter(0.5, 0, 0.95, "of a fleeing animal, as a share of a helper's")
    minimum_distance: float = parameter(0.5, 0, 50, "km within which a neighbour is too near")
    flight: float = parameter(60.0, 0, 180, "degrees it can turn away from a helper")
    separation: float = parameter(20.0, 0, 180, "degrees it can turn from a too near neighbour")
    alignment: float = parameter(20.0, 0, 180, "degrees it can turn to its neighbours' heading")
    cohesion: float = parameter(20.0, 0, 180, "degrees it can turn toward its neighbours")

    def __post_init__(self) -> None:
        check_fields(self, "herding.")


class FleeingHerd(WhatIf):
    about = (
        "What if animals fled from helpers, as a herd? One that sees a helper runs, alarms its "
        "neighbours and keeps together with them, until it calms down. So helpers can drive a "
        "herd. The rings round the Ark show how well: the chart has the share inside each."
    )
    stream = 9
    presets: ClassVar = {"sheepdog": _SHEEPDOG}
    shares: ClassVar = {column: f"within {km} km" for column, km in RINGS.items()}
    title = "Herd"

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        herding: Herding = option(Herding(enabled=False), "how animals flee from helpers")

    def __init__(self, model: Any) -> None:
        from noah_mesa.model.what_ifs.herding.herd import Herd

        super().__init__(model)
        self.herd = Herd(model, model.dice.stream(self.stream))

    @classmethod
    def loads(cls, helpers: int, animals: int, rules: Any) -> list[Load]:
        pairs = animals**2 * share_within(rules.herding.vision + 0.6, rules)
        what = f"pairs of neighbours ({animals:,} animals x those that each sees)"
        advice = "Take fewer animals, a shorter herding.vision or a larger map"
        return [Load("herding", pairs, 1_000_000_000, what, advice)]

    def before_animals(self) -> None:
        self.herd.flee()

    def share(self, column: str) -> float:
        """Of all the animals in the game: free, carried or aboard. Measured from cell to cell."""
        km, animals, ark = RINGS[column], self.model.grid.animal_array, self.model.ark
        is_free = animals["x"] >= 0
        dx, dy = animals["x"][is_free] - ark.pos[0], animals["y"][is_free] - ark.pos[1]
        carried = [dist(one.pos, ark.pos) <= km for one in self.model.helpers for _ in one.flock]
        inside = int((dx * dx + dy * dy <= km * km).sum()) + sum(carried) + len(ark.berths)
        return inside / max(1, len(dx) + len(carried) + len(ark.berths))

    def animals_apart(self) -> dict[str, Any]:
        return {"fleeing animal": self.herd.alarmed}

    def circles(self) -> list[Circles]:
        return [Circles(centre(self.model.ark.pos), list(RINGS.values()))]
