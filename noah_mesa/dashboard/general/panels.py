"""Any model in the dashboard, by what its spec declares and what its simulation shows."""

from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.general import views
from noah_mesa.dashboard.general.camera import Camera
from noah_mesa.dashboard.general.game import Game
from noah_mesa.dashboard.panels import Panels

_HELP = (
    "# The page",
    "**Watch** one run, **compare** two on one seed, or **explore** how a parameter changes the "
    "outcome. The same **seed** gives the same run.",
    "A slider spans the usual values, or a guess at them, so type one to go beyond. **Reset** "
    "reads your files again.",
    "A slider **changes the running model** if it can, and so do any buttons and the fields of "
    "the inspector. Go back on the timeline first, and the run forks. **What did this change do?** "
    "plays many futures with and without it.",
    "Point at the map to read a cell. Click an agent to inspect and follow it. The list below the "
    "map colours the agents by any attribute.",
)


def _heading(spec: BoundSpec, choices: Choices) -> Values:
    own = spec.declared.help or filter(None, [spec.about_class])
    return {"changes": "", "illegal": "", "help": [*own, *_HELP]}


PANELS = Panels(Game, Camera, views.draw, _heading)
