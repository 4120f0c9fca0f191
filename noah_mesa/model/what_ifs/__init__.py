"""What-if worlds, one a module. docs/what-ifs.md describes them."""

from noah_mesa.model.what_ifs import (
    herding,
    legs,
    patches,
    rising_water,
    senses,
    shared_mind,
    shuffling,
    teleport,
    terrain,
)
from noah_mesa.model.what_ifs.what_if import WhatIf as WhatIf

#: Their hooks are called in this order.
WHAT_IFS: list[type[WhatIf]] = [
    shuffling.Shuffling,
    senses.Senses,
    legs.Legs,
    shared_mind.SharedMind,
    teleport.Teleport,
    herding.FleeingHerd,
    terrain.Terrains,
    patches.Patches,
    rising_water.RisingWater,
]
