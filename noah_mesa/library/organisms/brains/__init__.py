"""The built-in brains, by name."""

from noah_mesa.core.code import CodeListParameter, CodeParameter
from noah_mesa.core.errors import StrategyError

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

_BASE = "noah_mesa.library.organisms:Brain"
STRATEGY = CodeParameter(
    "strategy",
    default="grazer",
    doc=f"{', '.join(BRAINS)}, or FILE.py[:CLASS]",
    base=_BASE,
    built_in=BRAINS,
    error=StrategyError,
)
RIVALS = CodeListParameter(
    "rivals",
    default=(),
    doc="more brains in the same world, as grazer+farmer",
    base=_BASE,
    built_in=BRAINS,
    error=StrategyError,
)
