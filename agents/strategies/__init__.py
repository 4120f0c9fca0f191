"""The built-in strategies, one a file or folder, and the toolkit that they share with users."""

from noah_mesa.agents.strategies.greedy import Greedy
from noah_mesa.agents.strategies.planner import Planner
from noah_mesa.agents.strategies.random_walk import RandomWalk
from noah_mesa.agents.strategies.sectors import Sectors
from noah_mesa.agents.strategies.sheepdog import Sheepdog
from noah_mesa.agents.strategies.wall_follower import WallFollower
from noah_mesa.agents.strategy import Strategy

BUILT_IN: dict[str, type[Strategy]] = {
    "random": RandomWalk,
    "greedy": Greedy,
    "sectors": Sectors,
    "planner": Planner,
    "sheepdog": Sheepdog,
    "wall_follower": WallFollower,
}
DEFAULT = "planner"
