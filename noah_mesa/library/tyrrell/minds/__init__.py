"""The built-in minds, by name."""

from noah_mesa.core.code import REMOTE, CodeParameter
from noah_mesa.core.errors import StrategyError

from ..actions import checked_action
from .drives import Drives
from .free_flow import FreeFlow
from .priorities import Priorities
from .random_choice import RandomChoice

MINDS = {"random": RandomChoice, "drives": Drives, "free_flow": FreeFlow, "priorities": Priorities}

STRATEGY = CodeParameter(
    "strategy",
    default="drives",
    doc=f"{', '.join(MINDS)}, or FILE.py[:CLASS]",
    base="noah_mesa.library.tyrrell:Mind",
    built_in=MINDS,
    error=StrategyError,
    remote=REMOTE,
    referee={"action": checked_action},
)
