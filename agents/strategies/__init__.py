"""The built-in strategies, one a file or folder, and the toolkit that they share with users."""

from agents.strategies.greedy import Greedy
from agents.strategies.planner import Planner
from agents.strategies.random_walk import RandomWalk
from agents.strategies.sectors import Sectors
from agents.strategies.sheepdog import Sheepdog
from agents.strategies.wall_follower import WallFollower
from agents.strategy import Strategy

BUILT_IN: dict[str, type[Strategy]] = {
    "random": RandomWalk,
    "greedy": Greedy,
    "sectors": Sectors,
    "planner": Planner,
    "sheepdog": Sheepdog,
    "wall_follower": WallFollower,
}
DEFAULT = "planner"
