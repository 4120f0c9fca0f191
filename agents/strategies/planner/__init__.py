"""`planner`: the strongest built-in strategy. docs/planner.md explains how it thinks.

Perception is `news`, `memory` and `team`, judgement is `worth`, and navigation is `route`, which
follows `lanes` or `scouting` over the `ground`. This file chooses among them.
"""

from collections.abc import Sequence
from math import dist

from agents.geometry import Point
from agents.observation import Briefing, Encounter, Sighting, Signal, View
from agents.strategies.homing import Homing
from agents.strategies.planner.memory import Memory
from agents.strategies.planner.news import News
from agents.strategies.planner.settings import PlannerSettings
from agents.strategies.planner.team import leads, secured
from agents.strategy import Strategy

_INSIDE = 0.01  # km from a cell's edge


class Planner(Strategy):
    """Weighs what each animal is worth against the km that it costs. It is the default.

    Args:
        briefing: What the person knows from the start.
    """

    Settings = PlannerSettings

    def __init__(self, briefing: Briefing) -> None:
        # These need NumPy, which `noah --help` has no time to import.
        from agents.strategies.planner.route import Route
        from agents.strategies.planner.worth import Worth

        super().__init__(briefing)
        self.homing = Homing(self.briefing)
        self.news = News(self.briefing)
        self.memory = Memory(self.briefing)
        self.worth = Worth(self.briefing, self.news)
        self.route = Route(self.briefing, self.homing, self.worth)

    def signal(self, view: View) -> int | None:
        if view.shared:  # there is nothing left to tell
            self.news.read_manifest(view.turn, secured(view, self.briefing.id))
            return None
        if view.aboard is not None:
            self.news.read_manifest(view.turn, view.aboard)
        return self.news.tell(view) if view.people else None

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        if self.briefing.id == 0:
            return None
        if heard and view.aboard is None:
            self.news.hear(view.turn, heard)
        if self.homing.must_return(view):
            return self.homing.home
        if self.worth.is_stale(view):
            self.worth.appraise(view, self.homing.moves_left(view))
            self.route.reconsider(view)
        if not self.worth.per_km:  # all is aboard or in the flock
            return self.homing.home if view.aboard is None else None
        self.route.ground.walk(view)
        if view.shared:
            view = view._replace(animals=(*view.animals, *leads(view, self.briefing)))
        return (view.animals and self.chase(view)) or self.route.goal(view)

    def chase(self, view: View) -> Point | None:
        """Where to step for the animal that pays best, if any pays more than searching does."""
        (x, y), goal = view.position, None
        best = self.briefing.settings.detour_cost * self.worth.per_km
        for animal in view.animals:
            gender = animal.gender or self.memory.gender_of(animal, view.turn)
            if gain := self.worth.gain(animal.species, gender):
                i, j = animal.cell
                step = _within(x, i), _within(y, j)
                if (pay := gain / (dist(view.position, step) + 1)) > best:
                    best, goal = pay, step
        return goal

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        if not encounter.here:
            return encounter.flock
        keep = self.worth.best_flock(encounter.flock + encounter.here)
        self.memory.note(encounter, keep)
        return keep


def _within(at: float, cell: int) -> float:
    """The nearest coordinate that is safely inside the cell."""
    return min(max(at, cell + _INSIDE), cell + 1 - _INSIDE)
