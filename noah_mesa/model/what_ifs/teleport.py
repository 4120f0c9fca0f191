"""What if travel cost nothing? After HOG2's teleporting unit.

This breaks the game's rules on purpose, to measure what it costs to walk.
"""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from noah_mesa.agents.checks import option
from noah_mesa.agents.geometry import Point, walk
from noah_mesa.model.what_ifs.what_if import WhatIf

if TYPE_CHECKING:
    from noah_mesa.agents.helper import Helper


class Teleport(WhatIf):
    about = (
        "What if travel cost nothing? One move takes a helper and its flock to any open cell. This "
        "breaks the game's rules on purpose, to measure what it costs to walk."
    )
    illegal = "teleporting"

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        teleport: bool = option(False, "one move goes anywhere: breaks the rules on purpose")

    def limit_move(self, helper: "Helper", end: Point) -> Point:
        return walk(helper.position, helper.next_bend or end, inf, self.model.rules.map_size)
