"""How a sheepdog works alone: it finds a herd, and follows it home round any obstacles."""

from cmath import rect
from collections import Counter
from math import dist, log, pi

from noah_mesa.agents.briefed import Briefed
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategies.lookouts import Lookouts

_HERD_KM = 5  # animals that are so near to one belong to its herd
_LEAST_HERD = 5
_LAST_KM = 30  # from the Ark. So near, even a stray is worth fetching
_AIM_KM = 9  # along the way home. A nearer aim would press the herd against each corner
_KM_FOR_SIZE = 3  # a herd that is e times as large counts as so much further back
_ASIDE = (0, 0.4, -0.4, 0.8, -0.8)  # radians, if an obstacle lies straight behind the animal


class Drover(Briefed):
    """Keeps behind the hindmost animal of a herd, counted in km of walking from the Ark.

    It needs no other dog to be anywhere, so it can start in any place and at any time.
    """

    def __init__(self, briefing: Briefing, homing: Homing) -> None:
        self._briefing, self._homing, self._chart = briefing, homing, briefing.chart
        self._pen = briefing.settings.pen - briefing.settings.behind
        self._lookouts = Lookouts(briefing, homing, briefing.settings.pen)
        self._post = self._lookouts.first()
        self._is_setting_out = True  # animals that it drove now would leave others behind it
        self._quarry: Point | None = None
        # Strays would use up its time. But where animals are few, there is nothing else.
        by_chance = sum(briefing.populations) * pi * (_HERD_KM / briefing.rules.map_size) ** 2
        self._least_herd = min(_LEAST_HERD, 2.5 * by_chance)

    def rebrief(self, briefing: Briefing) -> None:
        """Its lookouts depend on how far it sees, and how far it may go."""
        self._briefing, self._chart = briefing, briefing.chart
        before = self._lookouts
        self._lookouts = Lookouts(briefing, self._homing, briefing.settings.pen)
        self._lookouts.take_over(before)
        if self._post not in self._lookouts:
            self._post, self._is_setting_out = None, False

    def start_afresh(self, view: View) -> None:
        """For when it has been turned back, or another has led its helper."""
        if self._post:
            self._lookouts.tick_off(self._post, view)
        self._post, self._quarry, self._is_setting_out = None, None, False

    def errand(self, view: View) -> tuple[str, Point | None]:
        """What it does in this turn, and the point to head for."""
        self._lookouts.look(view)
        if self._is_done_with_post(view):
            self.start_afresh(view)
        if self._is_setting_out:
            return "walking to its post", self._post
        self._quarry = self._hindmost(view)
        if self._quarry:
            self._post = None
            return "driving the herd", self._behind(self._quarry)
        self._post = self._post or self._lookouts.next(view)
        return ("looking for a herd" if self._post else "waiting"), self._post

    def _is_done_with_post(self, view: View) -> bool:
        if self._post is None:
            return self._is_setting_out
        if self._homing.km_needed(self._post) > self._homing.radius:  # as it has since learnt
            return True
        if self._is_setting_out:
            return dist(view.position, self._post) < 3
        return self._lookouts.is_in_view(self._post, view)

    def _hindmost(self, view: View) -> Point | None:
        homing, here = self._homing, view.position
        crowds = Counter(centre(animal.cell) for animal in view.animals)
        dogs = [other.position for other in view.people if other.id]
        ranks = {}
        for point, way in ((point, dist(here, point)) for point in crowds):
            if self._can_fetch(here, point) and all(dist(dog, point) >= way for dog in dogs):
                herd = sum(n for other, n in crowds.items() if dist(point, other) < _HERD_KM)
                km = homing.km_home(point)
                if herd >= self._least_herd or km < _LAST_KM:
                    ranks[point] = km + _KM_FOR_SIZE * log(herd)
        return max(ranks, key=ranks.__getitem__, default=None)

    def _can_fetch(self, here: Point, animal: Point) -> bool:
        """Whether it is outside the pen, within range, and on this side of any obstacle."""
        homing, heel = self._homing, self._briefing.settings.heel
        if (
            dist(animal, homing.home) <= self._pen
            or homing.km_needed(animal) + heel > homing.radius
        ):
            return False
        if self._quarry and dist(animal, self._quarry) < 3:  # it may just have turned a corner
            gap = abs(homing.km_home(animal) - homing.km_home(self._quarry))
            return gap < _HERD_KM
        return self._is_clear(here, animal)

    def _behind(self, animal: Point) -> Point:
        """Where to stand, so that to flee is to go home."""
        there = complex(*animal)
        ahead = self._aim(animal) - there
        for km in (self._briefing.settings.heel, 1):
            for angle in _ASIDE:
                spot = there - ahead / (abs(ahead) or 1) * rect(km, angle)
                if self._is_clear(animal, (spot.real, spot.imag)):
                    return spot.real, spot.imag
        return animal

    def _aim(self, animal: Point) -> complex:
        route = self._chart.way_home.route(animal) if self._chart else []
        at, left = complex(*animal), float(_AIM_KM)
        for bend in (complex(*point) for point in route or [self._homing.home]):
            if (km := abs(bend - at)) >= left:
                return at + (bend - at) * left / km
            at, left = bend, left - km
        return at

    def _is_clear(self, start: Point, end: Point) -> bool:
        if self._chart:
            return self._chart.is_clear(start, end)
        return all(0 <= at < self._briefing.rules.map_size for at in end)
