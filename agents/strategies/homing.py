"""Toolkit: getting home before a flood whose date nobody knows."""

from math import dist, inf, sqrt

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.checks import checked
from noah_mesa.agents.geometry import Point, cell_of, centre
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.giving_way import GivingWay
from noah_mesa.agents.strategies.jumps import ANYWHERE, teleports
from noah_mesa.agents.strategies.margin import (
    RISK,
    first_deadline,
    queue_moves,
    spare_moves,
    sure_moves,
)

# In km. Covers the rounding of a million moves.
_MARGIN = 1e-6
_WORTH_A_TRIP = 0.03  # of the rain


class Homing(Briefed):
    """A helper that heads for `home` in every turn in which it `must_return` is never stranded.

    A dry turn proves that the whole rain warning is still to come. So the last dry turn seen
    gives a deadline that is always safe, and exact once the rain has begun.

    Where helpers can stumble, nothing is sure. It then allows a margin, so that the way home
    takes too long only with the chance `risk`.

    On terrain it counts the moves of a real route, which a `SearchUnit` then walks. That route
    keeps ahead of rising water. Where helpers block each other it also allows for a queue of the
    whole team, and in the rain it calls back a helper who stands in another's way.

    After a change of the rules a helper may be beyond its range, and must then return at once.

    Args:
        briefing: The one that the strategy was given.
        risk: From 0 to 1. A risk of 1 allows no margin.
    """

    def __init__(self, briefing: Briefing, risk: float = RISK) -> None:
        self.home = centre(briefing.ark)
        self._risk = checked("risk", float, risk, 0, 1)
        self._deadline, self._is_last_trip = first_deadline(briefing), False
        self._giving_way: GivingWay | None = None
        self._has_new_rules = False
        self._go_by(briefing)

    def rebrief(self, briefing: Briefing) -> None:
        """The deadline stands, since no rule moves the flood."""
        radius, self._has_new_rules = self.radius, True
        self._go_by(briefing)
        if self.radius > radius:  # there may be time for another trip
            self._is_last_trip = False

    def _go_by(self, briefing: Briefing) -> None:
        self._speed = briefing.rules.speed
        self._warning = briefing.rules.rain_warning
        self._stumble = getattr(briefing.rules, "stumble_probability", 0.0)
        self._chart, self._spare = briefing.chart, spare_moves(briefing)
        if self._giving_way and queue_moves(briefing):
            self._giving_way.rebrief(briefing)
        else:
            self._giving_way = GivingWay(briefing) if queue_moves(briefing) else None
        #: How far from home a helper may roam while it is dry, in km.
        self.radius = max(0.0, (self._sure(self._warning) - self._spare) * self._speed)
        self._teleports = teleports(briefing.rules)
        if self._teleports:
            self.radius = ANYWHERE

    def moves_left(self, view: View) -> int:
        """The moves that are sure to come, this turn's included."""
        turn = view.turn
        if not view.raining and turn + self._warning >= self._deadline:
            self._deadline = turn + 1 + self._warning
        return self._sure(self._deadline - turn) if self._stumble else self._deadline - turn

    def safe_km(self, view: View) -> float:
        """How far the helper can count on walking, the way home included."""
        if self._teleports:
            return 0.0 if self.must_return(view) else ANYWHERE
        return (self.moves_left(view) - self._spare) * self._speed

    def must_return(self, view: View) -> bool:
        """Whether one move in the wrong direction could now be too many."""
        if self._teleports:
            return self.moves_left(view) <= 1
        if self._chart is None:
            return dist(view.position, self.home) + _MARGIN > self.safe_km(view)
        slack = self._most_moves(view) - self._chart.escape.moves_from(view.position)
        is_due = slack < 0
        if self._chart.forecast and slack > self._spare + self._warning * _WORTH_A_TRIP:
            self._is_last_trip = False  # it has reached higher ground
        # The route may cut corners. To set out again for the few moves saved would gain nothing.
        self._is_last_trip = view.raining and (is_due or self._is_last_trip)
        gives_way = self._giving_way is not None and self._giving_way.is_due(view)
        return is_due or self._is_last_trip or gives_way

    def way_in(self, view: View) -> Point:
        """`home`, or on the plain the nearest edge of its cell if new rules leave no more time."""
        if not self._has_new_rules:
            return self.home
        here, ark = view.position, cell_of(self.home)
        if self._chart or self._teleports or cell_of(here) == ark:
            return self.home
        if dist(here, self.home) <= (self._deadline - view.turn) * self._speed + _MARGIN:
            return self.home
        x, y = (min(max(here[i], ark[i] + _MARGIN), ark[i] + 1 - _MARGIN) for i in (0, 1))
        return x, y

    def in_reach(self, view: View, point: Point) -> bool:
        """Whether the helper can go to `point` without having to turn back on the way."""
        way_back = self.km_needed(point)
        safe_km = self.safe_km(view)  # asked in dry turns too, since they move the deadline
        if not view.raining:
            return way_back <= self.radius
        way_there = dist(view.position, point)
        if self._chart and way_there + way_back <= safe_km:
            way_there = self._chart.km_between(view.position, point)
        return way_there + way_back <= safe_km

    def km_home(self, point: Point) -> float:
        """The walk from there to the Ark. For ground that has not been seen, the straight line."""
        return self._chart.km_home_hoped(point) if self._chart else dist(point, self.home)

    def km_needed(self, point: Point) -> float:
        """What `safe_km` must be there. It is `km_home`, or more where water rises."""
        return self._chart.km_needed(point) if self._chart else dist(point, self.home)

    def turn_to_return(self, view: View, goal: Point) -> float:
        """For `Until`: a turn before which `must_return` stays as it is, on the way to `goal`."""
        safe = self.safe_km(view)
        if self._stumble or type(self) is not Homing:  # a subclass may have other reasons
            return view.turn
        if self._chart:
            if self.must_return(view):
                return inf if view.raining else view.turn
            moves = self._most_moves(view) if view.raining else self._warning + 2 - self._spare
            way_home = self._chart.way_home
            return view.turn + way_home.turns_within(view.position, goal, moves, view.raining)
        away, way = dist(view.position, self.home), dist(view.position, goal)
        if away > safe:  # in the rain it stays so, and in dry weather it may end with any move
            return inf if view.raining else view.turn
        safe = (safe if view.raining else self.radius) - 2 * _MARGIN
        if away >= safe:
            return view.turn
        if not way:
            km = safe - away if view.raining else inf
        else:
            # After s km it is sqrt(away² + 2 s outward + s²) from home. Rain takes s from safe.
            axes = zip(view.position, self.home, goal, strict=True)
            outward = sum((at - home) * (to - at) for at, home, to in axes) / way
            spare = safe**2 - away**2
            km = (
                spare / (2 * (safe + outward))
                if view.raining
                else sqrt(outward**2 + spare) - outward
            )
        return view.turn + km / self._speed

    def note_dry_turn(self, turn: int) -> None:
        """For `Until`: this turn was dry, though it was not asked then."""
        self._deadline = max(self._deadline, turn + 1 + self._warning)

    def _most_moves(self, view: View) -> int:
        """That the way home may take, if one move is first made in any direction."""
        return self.moves_left(view) + 1 - self._spare

    def _sure(self, moves: int) -> int:
        return sure_moves(moves, self._stumble, self._risk) if self._stumble else moves
