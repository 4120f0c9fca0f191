"""A move that ends at a bend is partly wasted. One who is in a hurry cuts the corner instead."""

from itertools import pairwise
from math import sqrt

from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.terrain.lines import is_clear

_SHARES = 1, 0.75, 0.5, 0.25  # of the longest cut, in case an obstacle is in its way
_LEAST_GAIN = 1e-3  # km


def cut_corners(ground: Array, start: Point, route: list[Point], speed: float) -> list[Point]:
    """A route that takes no more moves. A point (x, y) is the complex x + yj here."""
    stride = speed * (1 - 1e-9)  # or rounding could leave a move a hair short
    points = [complex(*start)]
    for bend, after in pairwise(complex(*point) for point in route):
        way = bend - points[-1]
        last_stop = points[-1] + way / (abs(way) or 1) * (abs(way) // stride * stride)
        cuts = _beyond(last_stop, bend, after, stride)
        cut = next((one for one in cuts if is_clear(ground, _point(last_stop), _point(one))), None)
        points += [bend] if cut is None else [last_stop, cut]
    return [_point(one) for before, one in pairwise(points) if one != before] + route[-1:]


def _beyond(start: complex, bend: complex, after: complex, stride: float) -> list[complex]:
    """Points of the leg after the bend that are within one move, the farthest first."""
    leg = abs(after - bend)
    heading = (after - bend) / (leg or 1)
    ahead = (bend - start) * heading.conjugate()  # turned, so that the leg lies along x
    km = min(leg, sqrt(max(0.0, stride**2 - ahead.imag**2)) - ahead.real)
    return [bend + heading * km * share for share in _SHARES if km * share > _LEAST_GAIN]


def _point(at: complex) -> Point:
    return at.real, at.imag
