"""Where a helper walks when there is nothing to chase: along lanes, or where scouting points."""

from math import dist, inf, pi, sqrt, tau

from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.jumps import teleports
from noah_mesa.agents.strategies.planner.ground import Ground
from noah_mesa.agents.strategies.planner.lanes import Lanes
from noah_mesa.agents.strategies.planner.scales import swath, team_cover
from noah_mesa.agents.strategies.planner.scouting import Scout
from noah_mesa.agents.strategies.planner.settings import PlannerSettings
from noah_mesa.agents.strategies.planner.tour import Tour
from noah_mesa.agents.strategies.planner.worth import Worth
from noah_mesa.agents.strategies.wedge import Wedge


class Route:
    def __init__(self, briefing: Briefing, homing: Homing, worth: Worth) -> None:
        self._settings: PlannerSettings = briefing.settings
        self._rules, self._home, self._worth = briefing.rules, homing.home, worth
        # A team that can find every kind close by has no use for equal shares of the far ground.
        needed = self._settings.own_range / (min(briefing.populations) / 2)
        wedge = Wedge(briefing, homing, sqrt(needed / pi) * briefing.rules.map_size)
        self.ground, self._chart = Ground(briefing, homing, wedge), briefing.chart
        self._scout: Scout | Tour
        self.habitats = None
        if teleports(self._rules):
            self._scout = Tour(briefing, homing)
        elif self._chart:
            from noah_mesa.agents.strategies.planner.pathfinder import Pathfinder  # it needs SciPy

            self._scout = pathfinder = Pathfinder(briefing, homing, wedge, self.ground, worth)
            self.habitats = pathfinder.habitats
        else:
            self._scout = Scout(briefing, homing, wedge, self.ground, worth)
        self.lanes = Lanes(briefing, homing, wedge)
        # Across a wide wedge the walls cut the outer lanes, whose parts are far apart.
        is_narrow = wedge.width <= self._settings.lanes_width * tau
        self._may_mow = is_narrow and team_cover(briefing) > self._settings.lanes_cover
        self._may_mow &= not self._chart  # obstacles would cut them all
        self._may_mow &= not teleports(self._rules)
        self._on_lanes = False
        self._goal, self._replan_at = homing.home, 0.0
        self._flock_size = 0
        self.is_mowing = False
        self.good_until = 0.0  # the turn in which `goal` may next change, short of arriving

    def take_over(self, before: "Route") -> None:
        """Go on from where a route under other rules has got to."""
        self.ground.take_over(before.ground)
        self.lanes.take_over(before.lanes)
        self._on_lanes = before._on_lanes and self._may_mow
        if self.habitats and before.habitats:
            self.habitats.sightings = before.habitats.sightings
        if isinstance(self._scout, Tour) and isinstance(before._scout, Tour):
            self._scout.place = before._scout.place

    def reconsider(self, view: View) -> None:
        """Lanes waste the least ground, but pay only while the flock has room for a long sweep."""
        settings = self._settings
        if self._may_mow and not self._on_lanes:
            room = self._worth.room_for(settings.lanes_room * self.lanes.length)
            self._on_lanes = room > settings.lanes_start
        elif self._on_lanes:
            round_trip = 2 * dist(view.position, self._home) + 4 * swath(self._rules)
            self._on_lanes = self._worth.room_for(round_trip) >= settings.lanes_stop
        if len(view.flock) != self._flock_size:
            self._flock_size, self._replan_at = len(view.flock), 0

    def goal(self, view: View) -> Point:
        if self._worth.wants_news:
            self.is_mowing, self.good_until, self._replan_at = False, inf, 0
            return self._home
        waypoint = self.lanes.goal(view, self._worth.km_left) if self._on_lanes else None
        self.is_mowing = waypoint is not None
        if waypoint:
            self._replan_at, self.good_until = 0, self.lanes.turn_to_pass(view, waypoint)
            return waypoint
        if view.turn >= self._replan_at or self._scout.is_done_with(view, self._goal):
            self._goal = self._scout.next_goal(view)
            km = self._settings.replan * self._rules.map_size
            self._replan_at = view.turn + km / self._rules.speed
        # Lanes that are out of reach for now are tried again in each turn.
        is_done = not self._on_lanes or self.lanes.are_done(view)
        is_stuck = self._chart and self._chart.reachable(self._goal) == view.position
        self.good_until = self._replan_at if is_done and not is_stuck else view.turn
        return self._goal
