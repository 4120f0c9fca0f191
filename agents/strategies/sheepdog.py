"""`sheepdog`: drive the animals toward the Ark. It is meant for the preset of the same name."""

from cmath import phase, rect
from dataclasses import dataclass
from functools import cached_property
from math import tau
from typing import Literal

from noah_mesa.agents.checks import option, parameter
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Briefing, Signal, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.drover import Drover
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategy import Strategy


class Sheepdog(Strategy):
    """Circles the Ark, always just outside the outermost animal ahead, which flees inward.

    Obstacles would break up the circle. Among them, each dog fetches a herd by itself, as a
    `Drover`. So does one that takes over in mid-game, since it has no place in the circle.

    A point is a complex number here, with the Ark at 0.

    Args:
        briefing: What the person knows from the start.
    """

    path_search = "refine"

    @dataclass(frozen=True)
    class Settings:
        behind: float = parameter(2.0, 0, 50, "km to keep outside the outermost animal")
        closing: float = parameter(0.3, 0, 5, "km to close in for each km, with none in sight")
        pen: float = parameter(14.0, 1, 1000, "km from the Ark at which it stops closing in")
        heel: float = parameter(3.3, 0, 50, "km to keep behind a herd that it fetches")
        method: Literal["auto", "circle", "fetch"] = option(
            "auto", "auto circles on the plain, and fetches among obstacles"
        )

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(briefing)
        self.home = complex(*self.homing.home)
        self.post: complex | None = rect(  # the team spreads around the rim first
            min(self.homing.radius, 0.6 * briefing.rules.map_size),
            tau * briefing.id / briefing.helpers,
        )
        rules, method = briefing.rules, self.briefing.settings.method
        is_plain = getattr(rules, "terrain", "plain") == "plain"
        self.circles = method == "circle" or (method == "auto" and is_plain)
        self.next_turn = 0

    @cached_property
    def drover(self) -> Drover:
        return Drover(self.briefing, self.homing)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        has_missed_turns, self.next_turn = view.turn > self.next_turn, view.turn + 1
        if has_missed_turns and self.briefing.settings.method == "auto":
            self.circles = False
        if self.circles:
            return self.circle(view)
        return self.fetch(view, has_missed_turns) if self.briefing.id else None

    def rules_changed(self, old: StandardRules) -> None:
        """It would never get to a post that is now out of range."""
        if self.post and abs(self.post) > self.homing.radius:
            self.post = rect(self.homing.radius, phase(self.post))

    def fetch(self, view: View, has_missed_turns: bool) -> Point | None:
        must_return = self.homing.must_return(view)
        if must_return or has_missed_turns:
            self.drover.start_afresh(view)
        goal: Point | None
        if must_return:
            note, goal = "going home", self.homing.way_in(view)
        else:
            note, goal = self.drover.errand(view)
        self.publish_note(note)
        return goal

    def circle(self, view: View) -> Point | None:
        here, settings = complex(*view.position) - self.home, self.briefing.settings
        if self.homing.must_return(view):
            if self.briefing.chart:  # the way to its post may lead out of range, again and again
                self.post = 0.8 * here
            self.publish_note("going home")
            return self.homing.way_in(view)
        if self.post is not None and abs(self.on_map(self.post) - here) > 1:
            self.publish_note("walking to its post")
            goal = self.post
        else:
            self.post, stride = None, 3 * self.briefing.rules.speed
            if self.ahead(here, [other.position for other in view.people if other.id]):
                self.publish_note("waiting for the helper ahead")
                return None  # or the team would bunch up, and leave the far side open
            ahead = self.ahead(here, [centre(animal.cell) for animal in view.animals])
            self.publish_note("driving the herd" if ahead else "closing in")
            closer = abs(here) - settings.closing * stride
            radius = max([closer, settings.pen, *(km + settings.behind for km in ahead)])
            goal = rect(radius, phase(here) + stride / radius)
            if self.is_blocked(goal):  # it takes up its round again beyond the obstacle
                further = (goal * rect(1, tau * step / 100) for step in range(1, 100))
                goal = self.post = next((p for p in further if not self.is_blocked(p)), goal / 2)
        goal = self.on_map(goal) + self.home
        return goal.real, goal.imag

    def ahead(self, here: complex, points: list[Point]) -> list[float]:
        """The km from the Ark of those that are further round it, anticlockwise."""
        seen = (complex(*point) - self.home for point in points)
        return [abs(there) for there in seen if (there * here.conjugate()).imag > 0]

    def on_map(self, point: complex) -> complex:
        """The nearest point that one can get to."""
        there, chart = self.within_walls(point), self.briefing.chart
        return (
            complex(*(chart.reachable(there, self.homing.radius) if chart else there)) - self.home
        )

    def is_blocked(self, point: complex) -> bool:
        """On terrain: whether it is in an obstacle, or so far round one that it is out of range."""
        chart, there = self.briefing.chart, self.within_walls(point)
        return chart is not None and self.homing.km_home(there) > self.homing.radius

    def within_walls(self, point: complex) -> Point:
        point, edge = point + self.home, self.briefing.rules.map_size - 0.01
        return min(max(point.real, 0), edge), min(max(point.imag, 0), edge)
