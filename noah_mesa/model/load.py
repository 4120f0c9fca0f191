"""The work of one turn that comes of several values together, and the limits on it."""

from math import pi
from typing import NamedTuple

from noah_mesa.agents.checks import InputError
from noah_mesa.agents.rules import StandardRules

MAX_SIGHTINGS = 5_000_000


class Load(NamedTuple):
    field: str  # the value to blame
    amount: float
    limit: int
    what: str  # follows the amount
    advice: str
    lead: str = "each turn would take"

    def require(self, share: float = 1, whose: str = "the") -> None:
        if self.amount > (limit := int(share * self.limit)):
            problem = f"{self.lead} about {self.amount:,.0f} {self.what}"
            raise InputError(
                self.field, f"{problem}, over {whose} limit of {limit:,}. {self.advice}"
            )


def share_within(km: float, rules: StandardRules) -> float:
    """Of the map, and so of the animals, around one point."""
    return min(1, pi * km**2 / rules.map_size**2)


def sightings(helpers: int, animals: int, rules: StandardRules) -> Load:
    # A cell is seen as soon as its edge is, and one's own always.
    amount = helpers * animals * share_within(rules.sight + 0.6, rules)
    what = f"sightings ({helpers:,} helpers x the animals that each sees)"
    advice = "Take fewer helpers or animals, a shorter sight or a larger map"
    return Load("sight", amount, MAX_SIGHTINGS, what, advice)
