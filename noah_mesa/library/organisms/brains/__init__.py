"""The built-in brains, by name."""

from typing import Any

from noah_mesa.core.code import REMOTE, CodeListParameter, CodeParameter
from noah_mesa.core.errors import StrategyError

from ..referee import checked_action, checked_byte
from .black_plague import BlackPlague
from .farmer import Farmer
from .grazer import Grazer
from .purple_pestilence import PurplePestilence
from .random_walk import RandomWalk

BRAINS = {
    "random": RandomWalk,
    "grazer": Grazer,
    "black_plague": BlackPlague,
    "purple_pestilence": PurplePestilence,
    "farmer": Farmer,
}

_ALIKE: dict[str, Any] = {
    "base": "noah_mesa.library.organisms:Brain",
    "built_in": BRAINS,
    "error": StrategyError,
    "remote": REMOTE,
    "referee": {"action": checked_action, "byte": checked_byte},
}
STRATEGY = CodeParameter(
    "strategy", default="grazer", doc=f"{', '.join(BRAINS)}, or FILE.py[:CLASS]", **_ALIKE
)
RIVALS = CodeListParameter(
    "rivals", default=(), doc="more brains in the same world, as grazer+farmer", **_ALIKE
)
