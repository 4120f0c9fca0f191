"""Where a sheepdog looks for a herd, and when it was last there."""

from cmath import phase
from itertools import product
from math import dist, inf

from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.homing import Homing

_MOST_ACROSS = 40  # on a large map, or choosing one would be slow
_KM_A_TURN, _MOST_TURNS = 0.25, 400  # how far it will walk for each turn since its last look
_KM_OF_CHANCE = 10  # so that two dogs in one place go different ways
_KM_HOME = 0.3  # a herd that is near the Ark is sooner brought in


class Lookouts:
    """A grid of places, so close that little between them is out of sight."""

    def __init__(self, briefing: Briefing, homing: Homing, pen: float) -> None:
        self._briefing, self._homing = briefing, homing
        size = briefing.rules.map_size
        self._gap = max(2 / 3 * briefing.rules.sight, size / _MOST_ACROSS)
        grid = map(self._place, product(range(int(size / self._gap + 0.5)), repeat=2))
        places = [place for place in grid if homing.km_needed(place) <= homing.radius]
        outside = [place for place in places if dist(place, homing.home) > pen]
        self._last_look = dict.fromkeys(outside or places, -inf)  # a small map is all pen

    def __contains__(self, place: object) -> bool:
        return place in self._last_look

    def take_over(self, before: "Lookouts") -> None:
        """Each place was last seen when the nearest of an earlier grid was."""
        for place in self._last_look:
            nearest = before._place(tuple(int(at / before._gap) for at in place))
            self._last_look[place] = before._last_look.get(nearest, -inf)

    def look(self, view: View) -> None:
        """A place across an obstacle does not count, since the dog could not drive a herd there."""
        (x, y), chart = (int(at / self._gap) for at in view.position), self._briefing.chart
        for place in map(self._place, product((x - 1, x, x + 1), (y - 1, y, y + 1))):
            is_near = place in self._last_look and dist(place, view.position) <= 1.1 * self._gap
            if is_near and (not chart or chart.is_clear(view.position, place)):
                self.tick_off(place, view)

    def tick_off(self, place: Point, view: View) -> None:
        self._last_look[place] = view.turn

    def is_in_view(self, place: Point, view: View) -> bool:
        return self._last_look[place] == view.turn

    def first(self) -> Point | None:
        """The team shares the places out like slices of a cake. Each starts at its far end."""
        home, briefing = complex(*self._homing.home), self._briefing
        places = sorted(self._last_look, key=lambda place: phase(complex(*place) - home))
        start, end = (
            len(places) * dog // briefing.helpers for dog in (briefing.id - 1, briefing.id)
        )
        return max(places[start:end], key=self._homing.km_home, default=None)

    def next(self, view: View) -> Point | None:
        """One that is near, and has long been out of sight."""
        homing = self._homing
        own_km, safe_km = homing.km_home(view.position), homing.safe_km(view)

        def worth(place: Point) -> float:
            km = homing.km_home(place)
            way = max(dist(view.position, place), abs(km - own_km))  # it is no less
            if homing.km_needed(place) + way * view.raining > safe_km:
                return -inf
            turns = min(view.turn - self._last_look[place], _MOST_TURNS)
            chance = self._briefing.rng.random() * _KM_OF_CHANCE
            return _KM_A_TURN * turns - _KM_HOME * km - way + chance

        best, place = max(((worth(one), one) for one in self._last_look), default=(-inf, None))
        return place if best > -inf else None

    def _place(self, square: tuple[int, ...]) -> Point:
        return (square[0] + 0.5) * self._gap, (square[1] + 0.5) * self._gap
