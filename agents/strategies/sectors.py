"""`sectors`: chase as `greedy` does, but divide the map among the team and sweep it."""

from dataclasses import dataclass

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.greedy import Greedy
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategies.wedge import GOLDEN, Wedge


class Sectors(Greedy):
    """Each helper owns a wedge around the Ark, and zigzags out and in across it.

    Args:
        briefing: What the person knows from the start.
    """

    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        inner: float = parameter(0.3, 0, 0.9, "where a sweep turns out again: 0 Ark, 1 rim")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.wedge = Wedge(briefing, self.homing)
        self.legs = 0

    stands_until = Greedy.stands_until

    def rules_changed(self, old: StandardRules) -> None:
        self.wedge = Wedge(self.briefing, self.homing)  # it ends where the safe range does

    def next_goal(self, view: View) -> Point:
        self.legs += 1
        across = self.legs * GOLDEN % 1
        out = 0.995 if self.legs % 2 else self.briefing.settings.inner  # the rim itself is a wall
        if teleports(self.briefing.rules):  # it sees only where it lands, so spread that evenly
            out = (self.legs * 2**0.5 % 1) ** 0.5
        return self.wedge.point(across, out * self.wedge.rim(across))
