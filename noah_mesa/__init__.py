"""Noah's helpers: an agent-based model to teach with, on Mesa.

The names below are the whole public interface; docs/api.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from noah_mesa.shadowing import require_ours

__version__ = "0.1.0"

if TYPE_CHECKING:
    from agents.animal import Animal as Animal
    from agents.checks import parameter as parameter
    from agents.geometry import centre as centre
    from agents.helper import Helper as Helper
    from agents.noah import Noah as Noah
    from agents.observation import Briefing as Briefing
    from agents.observation import Encounter as Encounter
    from agents.observation import Gender as Gender
    from agents.observation import Neighbour as Neighbour
    from agents.observation import SharedView as SharedView
    from agents.observation import Sighting as Sighting
    from agents.observation import Signal as Signal
    from agents.observation import View as View
    from agents.rules import Herding as Herding
    from agents.rules import Rules as Rules
    from agents.strategies.checklist import Checklist as Checklist
    from agents.strategies.checklist import nearest as nearest
    from agents.strategies.greedy import Greedy as Greedy
    from agents.strategies.homing import Homing as Homing
    from agents.strategies.planner import Planner as Planner
    from agents.strategies.random_walk import RandomWalk as RandomWalk
    from agents.strategies.sectors import Sectors as Sectors
    from agents.strategies.sheepdog import Sheepdog as Sheepdog
    from agents.strategy import Strategy as Strategy
    from agents.strategy import StrategyError as StrategyError
    from noah_mesa.dashboard.notebook import show_dashboard as show_dashboard
    from noah_mesa.experiments.export import export as export
    from noah_mesa.experiments.replay import replay as replay
    from noah_mesa.experiments.report import report as report
    from noah_mesa.experiments.results import load_results as load_results
    from noah_mesa.experiments.sensitivity import sensitivity as sensitivity
    from noah_mesa.experiments.summaries import plot_sweep as plot_sweep
    from noah_mesa.experiments.summaries import summarize as summarize
    from noah_mesa.experiments.summaries import with_gain as with_gain
    from noah_mesa.experiments.sweep import sweep as sweep
    from noah_mesa.experiments.tournament import tournament as tournament
    from noah_mesa.experiments.tune import tune as tune
    from noah_mesa.figures import plot_map as plot_map
    from noah_mesa.figures import plot_saved as plot_saved
    from noah_mesa.figures import plot_tracks as plot_tracks
    from noah_mesa.files.scenario_file import load_scenario as load_scenario
    from noah_mesa.model import NoahModel as NoahModel
    from noah_mesa.scenario import Scenario as Scenario

# Each is imported on first use: Mesa alone takes over a second, which `noah --help` cannot spare.
_EXPORTS = {
    "agents.animal": ["Animal"],
    "agents.checks": ["parameter"],
    "agents.geometry": ["centre"],
    "agents.helper": ["Helper"],
    "agents.noah": ["Noah"],
    "agents.observation": [
        "Briefing",
        "Encounter",
        "Gender",
        "Neighbour",
        "SharedView",
        "Sighting",
        "Signal",
        "View",
    ],
    "agents.rules": ["Herding", "Rules"],
    "agents.strategies.checklist": ["Checklist", "nearest"],
    "agents.strategies.greedy": ["Greedy"],
    "agents.strategies.homing": ["Homing"],
    "agents.strategies.planner": ["Planner"],
    "agents.strategies.random_walk": ["RandomWalk"],
    "agents.strategies.sectors": ["Sectors"],
    "agents.strategies.sheepdog": ["Sheepdog"],
    "agents.strategy": ["Strategy", "StrategyError"],
    "noah_mesa.dashboard.notebook": ["show_dashboard"],
    "noah_mesa.experiments.export": ["export"],
    "noah_mesa.experiments.replay": ["replay"],
    "noah_mesa.experiments.report": ["report"],
    "noah_mesa.experiments.results": ["load_results"],
    "noah_mesa.experiments.sensitivity": ["sensitivity"],
    "noah_mesa.experiments.summaries": ["plot_sweep", "summarize", "with_gain"],
    "noah_mesa.experiments.sweep": ["sweep"],
    "noah_mesa.experiments.tournament": ["tournament"],
    "noah_mesa.experiments.tune": ["tune"],
    "noah_mesa.figures": ["plot_map", "plot_saved", "plot_tracks"],
    "noah_mesa.files.scenario_file": ["load_scenario"],
    "noah_mesa.model": ["NoahModel"],
    "noah_mesa.scenario": ["Scenario"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULE_OF)
# A script called analysis.py hides our package of that name. It can still use all but these.
_NEED_ANALYSIS = {
    *("plot_map", "plot_saved", "plot_tracks", "plot_sweep", "report", "summarize", "with_gain"),
    *("sensitivity", "tournament", "tune", "show_dashboard"),
}

require_ours("agents")


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'noah_mesa' has no attribute {name!r}")
    if name in _NEED_ANALYSIS:
        require_ours("analysis")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
