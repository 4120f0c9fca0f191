"""A helper's private map of how fresh the ground is. A point (x, y) is the complex x + yj here."""

from math import ceil, exp, sqrt, tau

import numpy as np
from scipy.ndimage import gaussian_filter

from agents.geometry import Point
from agents.observation import Briefing, View
from agents.strategies.planner.scales import swath, team_cover, wandering
from agents.strategies.planner.worth import Array
from agents.strategies.wedge import Wedge

_MOST_SQUARES = 200  # along an edge


class Ground:
    """Freshness is the chance that an animal in a square is one that this helper has not seen."""

    def __init__(self, briefing: Briefing, home: Point, wedge: Wedge) -> None:
        rules, settings = briefing.rules, briefing.settings
        self._half_swath = swath(rules) / 2
        squares = min(_MOST_SQUARES, ceil(2.4 * rules.map_size / swath(rules)))
        self._km = rules.map_size / squares  # the side of a square
        self._fresh = np.ones((squares, squares), np.float32)

        middles = (np.arange(squares) + 0.5) * self._km
        bearings = np.arctan2(middles[None, :] - home[1], middles[:, None] - home[0])
        self._own = (bearings - wedge.start) % tau <= wedge.width
        self._others = settings.others_ground * exp(-settings.crowding * team_cover(briefing))

        around = np.arange(
            -ceil(self._half_swath / self._km), ceil(self._half_swath / self._km) + 1
        )
        self._around = self._km * (around[:, None] + 1j * around).ravel()
        self._stride = max(1, int(self._km / 2 / rules.speed))  # turns between footprints
        self._footprints: list[complex] = []
        self._variance = wandering(rules) / self._km**2  # squares² a turn
        self._blurred = self._turn = 0

    def walk(self, view: View) -> None:
        """Footprints are only collected here, since marking many at once is far quicker."""
        self._turn = view.turn
        if view.turn % self._stride == 0:
            self._footprints.append(complex(*view.position))
            for other in view.shared:  # a shared mind keeps one map
                self._footprints.append(complex(*other.position))
            if self._variance * (view.turn - self._blurred) >= 1:
                self._mark()
                self._blur()

    def worth_at(self, points: Array) -> Array:
        """Freshness, less what others may have swept of their own wedges."""
        self._mark()
        squares = self._squares(points)
        worth: Array = self._fresh[squares] * np.where(self._own[squares], 1, self._others)
        return worth

    def _mark(self) -> None:
        if self._footprints:
            footprints, self._footprints = np.array(self._footprints)[:, None], []
            i, j = self._squares(footprints + self._around)
            distances = abs((i + 0.5 + 1j * (j + 0.5)) * self._km - footprints)
            unswept = np.clip((distances - self._half_swath) / self._km + 0.5, 0, 1)
            np.minimum.at(self._fresh, (i, j), unswept.astype(np.float32))

    def _blur(self) -> None:
        """Animals wander back onto swept ground."""
        spread = sqrt(self._variance * (self._turn - self._blurred))
        self._fresh = gaussian_filter(self._fresh, spread, truncate=2.4)
        self._blurred = self._turn

    def _squares(self, points: Array) -> tuple[Array, Array]:
        last = len(self._fresh) - 1
        i, j = (
            (along / self._km).astype(int).clip(0, last) for along in (points.real, points.imag)
        )
        return i, j
