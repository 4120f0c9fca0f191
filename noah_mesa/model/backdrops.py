"""What the figures and the dashboard ask about the ground under a game."""

from typing import TYPE_CHECKING, Any

from noah_mesa.core.scene import Backdrop

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


def backdrop_of(model: "NoahModel") -> Backdrop | None:
    return next(filter(None, (what_if.backdrop() for what_if in model.what_ifs)), None)


def explored_by(model: "NoahModel", person: int, before: int) -> Any:
    """True for the cells that it knew of before this turn, or None if it has the whole map."""
    found = (what_if.explored(person, before) for what_if in model.what_ifs)
    return next((cells for cells in found if cells is not None), None)


def safe_range(model: "NoahModel", turn: int) -> float:
    """In km. While it is dry, a helper can count on the rain warning and no more."""
    return float(min(model.rules.rain_warning, model.turns - turn) * model.rules.speed)
