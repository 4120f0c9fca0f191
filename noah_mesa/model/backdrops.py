"""What the figures and the dashboard ask about the ground under a game."""

from typing import TYPE_CHECKING, Any

from noah_mesa.agents.strategies.jumps import ANYWHERE, teleports
from noah_mesa.core.scene import Backdrop

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


def backdrop_of(model: "NoahModel") -> Backdrop | None:
    backdrop = None
    for what_if in model.what_ifs:
        backdrop = what_if.over(backdrop) if backdrop else what_if.backdrop()
    return backdrop


def water_level(model: "NoahModel", turns: int) -> int:
    """When so many turns have been played."""
    return max((what_if.water_level(turns) for what_if in model.what_ifs), default=0)


def explored_by(model: "NoahModel", person: int, before: int) -> Any:
    """True for the cells that it knew of before this turn, or None if it has the whole map."""
    found = (what_if.explored(person, before) for what_if in model.what_ifs)
    return next((cells for cells in found if cells is not None), None)


def safe_range(model: "NoahModel", turn: int, rules: Any = None) -> float:
    """In km. While it is dry, a helper can count on the rain warning and no more."""
    rules = rules or model.rules  # they may have been others then
    if teleports(rules):
        return ANYWHERE
    return float(min(rules.rain_warning, model.turns - turn) * rules.speed)
