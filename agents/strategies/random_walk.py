"""`random`: wander, and take what you step on."""

from dataclasses import dataclass
from math import cos, sin, tau

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, Signal, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategy import Strategy
from noah_mesa.agents.until import Until


class RandomWalk(Strategy):
    """Walks in random directions, takes what it steps on, and goes home when it is full.

    Args:
        briefing: What the person knows from the start.
    """

    path_search = "refine"

    @dataclass(frozen=True)
    class Settings:
        leg: int = parameter(50, 1, 1000, "turns between changes of direction")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(briefing)
        self.goal: Point | None = None
        self.needs_new_leg = False

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        rules, leg = self.briefing.rules, self.briefing.settings.leg
        if self.homing.must_return(view) or len(view.flock) >= rules.flock_size:
            self._publish_errand("going home")
            return self.homing.way_in(view)
        self._publish_errand("wandering")
        if view.turn % leg == 0 or self.needs_new_leg or teleports(rules):  # a jump is a whole leg
            self.needs_new_leg = False
            angle, length = self.briefing.rng.uniform(0, tau), leg * rules.speed
            x, y = view.position
            self.goal = x + length * cos(angle), y + length * sin(angle)
        return self.goal

    def rules_changed(self, old: StandardRules) -> None:
        """A faster helper would come to the end of its leg early, and stand there."""
        self.needs_new_leg |= self.briefing.rules.speed > old.speed or teleports(old)

    def stands_until(self, view: View) -> Until | None:
        """`move` would give the same point until the next leg. Keep the two in step."""
        leg = self.briefing.settings.leg
        return Until(turn=(view.turn // leg + 1) * leg, homing=self.homing)
