"""`planner`: the strongest built-in strategy. docs/planner.md explains how it thinks.

Perception is `news`, `memory` and `team`, judgement is `worth` and `room`, and navigation is
`route`, which follows `lanes` or `scouting` over the `ground`. This file chooses among them.
On terrain, `territory`, `habitats` and `pathfinder` take the place of the wedge and the lanes.
One who teleports follows a `tour`.

It arranges no meetings and uses no couriers, because neither paid in a simplified simulator: the
walk to a meeting costs more than the news saves, and every flock still needs a trip to the Ark.
"""

from collections.abc import Sequence
from math import ceil, dist, inf

from noah_mesa.agents.geometry import Point
from noah_mesa.agents.notes import Mark
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, Signal, View
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.jumps import longest_chase
from noah_mesa.agents.strategies.planner.memory import Memory
from noah_mesa.agents.strategies.planner.news import News
from noah_mesa.agents.strategies.planner.scales import planned_by
from noah_mesa.agents.strategies.planner.settings import PlannerSettings
from noah_mesa.agents.strategies.planner.team import leads, secured
from noah_mesa.agents.strategy import Strategy
from noah_mesa.agents.until import Until

_INSIDE = 0.01  # km from a cell's edge
_TURNS_OF_A_STRETCH = 8
_SCOUTING, _MOWING = "searching fresh ground", "searching along lanes"


class Planner(Strategy):
    """Weighs what each animal is worth against the km that it costs. It is the default.

    Args:
        briefing: What the person knows from the start.
    """

    Settings = PlannerSettings
    path_search = "refine"

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(self.briefing)
        self.news = News(self.briefing)
        self.memory = Memory(self.briefing)
        self._make_plans()
        self._decided: tuple[Point | None, str] = None, ""
        self._chasing = "chasing"
        if self.briefing.id == 0:
            self.publish_note("telling those who pass what is aboard")
        # The last decision holds until this turn, or until one of these species is in sight.
        self._good_until, self._wanted = inf, frozenset[int]()

    def signal(self, view: View) -> int | None:
        if view.shared:  # there is nothing left to tell
            self.news.read_manifest(view.turn, secured(view, self.briefing.id))
            return None
        if view.aboard is not None:
            self.news.read_manifest(view.turn, view.aboard)
        return self.news.tell(view)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        if self.briefing.id == 0:
            return None
        if heard and view.aboard is None:
            self.news.hear(view.turn, heard)
        if self.briefing.chart and self.worth.per_km and self._is_at_a_bend(view):
            self.route.ground.walk(view)
        goal, doing = self._decide(view)
        if (goal, doing) != self._decided:
            self._decided = goal, doing
            if self.worth.per_km:
                self.route.ground.walk(view)
            self.publish_note(doing, *self._marks(goal, doing))
        return goal

    def stands_until(self, view: View) -> Until | None:
        """Keep this in step with `signal`, `_decide` and `chase`."""
        if self._good_until <= view.turn + 1 or self.news.has_more_to_tell(view):
            return None
        if view.animals and any(animal.species in self._wanted for animal in view.animals):
            return None
        return Until(
            turn=None if self._good_until == inf else ceil(self._good_until),
            species=self._wanted,
            people=self.news.is_teller(view),
            signals=view.aboard is None,
            homing=self.homing,
        )

    def rules_changed(self, old: StandardRules) -> None:
        """It plans anew, and keeps what it has learnt of the Ark, the animals and the ground."""
        if planned_by(old) != planned_by(self.briefing.rules):
            before = self.route
            self._make_plans()
            self.route.take_over(before)

    def _make_plans(self) -> None:
        # These need NumPy and Numba, which `noah --help` has no time to import.
        from noah_mesa.agents.strategies.planner.route import Route
        from noah_mesa.agents.strategies.planner.worth import Worth

        self.worth = Worth(self.briefing, self.news)
        self.route = Route(self.briefing, self.homing, self.worth)

    def _decide(self, view: View) -> tuple[Point | None, str]:
        """The goal, and what that is for."""
        self._good_until, self._wanted = inf, frozenset()
        if self.homing.must_return(view):
            return self.homing.way_in(view), "going home before the flood"
        if self.worth.is_stale(view):
            self.worth.appraise(view, self.homing.moves_left(view))
            self.route.reconsider(view)
        if not self.worth.per_km:  # all is aboard or in the flock
            if view.aboard is None:
                return self.homing.home, "going home, with nothing left to find"
            return None, "waiting, with nothing left to find"
        if view.shared:
            self.route.ground.follow_others(view)
            view = view._replace(animals=(*view.animals, *leads(view, self.briefing)))
        self._wanted = self.worth.wanted
        if self.route.habitats and view.animals:
            self.route.habitats.learn(view, self._wanted)
        if view.animals and (step := self.chase(view)):
            self._good_until = view.turn
            return step, self._chasing
        goal = self.route.goal(view)
        self._good_until = min(self.worth.good_until, self.route.good_until)
        if self.route.is_mowing:
            return goal, _MOWING
        if goal != self.homing.home:
            return goal, _SCOUTING
        return goal, "going home to unload" if view.flock else "going home for news"

    def _is_at_a_bend(self, view: View) -> bool:
        """Or off its path: on an unknown map and among other helpers, it may turn at any time."""
        unit, chart = self.search_unit, self.briefing.chart
        is_steady = chart and chart.is_complete and not getattr(self.briefing.rules, "blocking", 0)
        if not is_steady and view.turn % _TURNS_OF_A_STRETCH == 0:
            return True
        return unit is not None and unit.path[:1] == [view.position]

    def _marks(self, goal: Point | None, doing: str) -> list[Mark]:
        """What it means to do after it has reached the goal."""
        if goal and doing == _SCOUTING and not self.briefing.chart:
            return [Mark([goal, self.homing.home], "the way home")]
        return [Mark(self.route.lanes.ahead(), "lanes")] if doing == _MOWING else []

    def chase(self, view: View) -> Point | None:
        """Where to step for the animal that pays best, if any pays more than searching does."""
        (x, y), goal = view.position, None
        chart, sight = self.briefing.chart, longest_chase(self.briefing.rules)
        best = self.briefing.settings.detour_cost * self.worth.per_km
        for animal in view.animals:
            if animal.species not in self.worth.wanted:
                continue
            gender = animal.gender or self.memory.gender_of(animal, view.turn)
            if gain := self.worth.gain(animal.species, gender):
                i, j = animal.cell
                step = _within(x, i), _within(y, j)
                pay = gain / (dist(view.position, step) + 1)
                if pay > best and (not chart or chart.is_near(view.position, animal.cell, sight)):
                    best, goal, self._chasing = pay, step, f"chasing species {animal.species}"
        return goal

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        if not encounter.here and len(encounter.flock) <= self.briefing.rules.flock_size:
            return encounter.flock
        keep = self.worth.best_flock(encounter.flock + encounter.here)
        self.memory.note(encounter, keep)
        return keep


def _within(at: float, cell: int) -> float:
    """The nearest coordinate that is safely inside the cell."""
    return min(max(at, cell + _INSIDE), cell + 1 - _INSIDE)
