"""How alarmed animals move: away from helpers, and by the three rules of Reynolds's boids.

Numba compiles these loops. `herd` has a record for each animal, beside that in `animals`; see
`noah_mesa.model.compiled` for `animals` and `cells`. Angles are in radians.
"""

from math import atan2, cos, inf, pi, sin, tau

import numpy as np

from noah_mesa.model.compiled import NONE, enter, leave, loop
from noah_mesa.model.compiled import Array as Array

BOID = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("heading", "f8"),
        ("sighting", "f8"),  # the last turn in which it saw a helper, or one that it heard of
        ("threat", "f8"),  # km² to the nearest helper in sight, or inf
        ("escape", "f8"),  # the direction away from that helper
    ]
)
_INSIDE = 1e-9  # km from a wall


@loop
def spot_helpers(
    herd: Array, animals: Array, cells: Array, helpers: Array, vision: float, turn: int
) -> None:
    found = np.empty(len(herd), np.int64)
    for boid in herd:
        boid.threat = inf
    for x, y in helpers:
        for number in _within(herd, animals, cells, x, y, vision, found):
            boid = herd[number]
            dx, dy = boid.x - x, boid.y - y
            if dx * dx + dy * dy < boid.threat:
                boid.sighting, boid.threat, boid.escape = turn, dx * dx + dy * dy, atan2(dy, dx)


@loop
def spread_alarm(herd: Array, animals: Array, cells: Array, alarmed: Array, vision: float) -> None:
    """Neighbours inherit the time of a sighting, and not a fresh fright, so all calm together."""
    found = np.empty(len(herd), np.int64)
    sightings = [herd[number].sighting for number in alarmed]  # news goes one hop a turn
    for place, number in enumerate(alarmed):
        boid = herd[number]
        for other in _within(herd, animals, cells, boid.x, boid.y, vision, found):
            herd[other].sighting = max(herd[other].sighting, sightings[place])


@loop
def steer(
    herd: Array,
    animals: Array,
    cells: Array,
    alarmed: Array,
    vision: float,
    minimum_distance: float,
    limits: tuple[float, ...],
) -> None:
    """Separate from a neighbour that is too near, or else align and cohere. Then flee."""
    flight, separation, alignment, cohesion = limits
    found = np.empty(len(herd), np.int64)
    courses = np.zeros((len(herd), 2))  # one that grazes has none to align with
    for number in alarmed:
        courses[number] = cos(herd[number].heading), sin(herd[number].heading)

    for number in alarmed:
        boid = herd[number]
        nearest, away_x, away_y = inf, 0.0, 0.0
        course_x = course_y = middle_x = middle_y = 0.0
        for other in _within(herd, animals, cells, boid.x, boid.y, vision, found):
            if other != number:
                dx, dy = herd[other].x - boid.x, herd[other].y - boid.y
                course_x, course_y = course_x + courses[other, 0], course_y + courses[other, 1]
                middle_x, middle_y = middle_x + dx, middle_y + dy
                if dx * dx + dy * dy < nearest:
                    nearest, away_x, away_y = dx * dx + dy * dy, -dx, -dy

        if nearest < minimum_distance**2:
            boid.heading = _turned(boid.heading, away_x, away_y, separation)
        else:
            boid.heading = _turned(boid.heading, course_x, course_y, alignment)
            boid.heading = _turned(boid.heading, middle_x, middle_y, cohesion)
        if boid.threat < inf:
            boid.heading = _turned(boid.heading, cos(boid.escape), sin(boid.escape), flight)


@loop
def run(herd: Array, animals: Array, cells: Array, alarmed: Array, km: float) -> None:
    """Each goes straight ahead. A wall stops it, and turns it as a mirror would."""
    edge = len(cells) - _INSIDE
    for number in alarmed:
        boid = herd[number]
        x, y = boid.x + km * cos(boid.heading), boid.y + km * sin(boid.heading)
        if not 0 <= x <= edge:
            boid.heading = pi - boid.heading
        if not 0 <= y <= edge:
            boid.heading = -boid.heading
        boid.x, boid.y = min(max(x, 0.0), edge), min(max(y, 0.0), edge)
        leave(animals, cells, number)
        enter(animals, cells, number, int(boid.x), int(boid.y))


@loop
def _turned(heading: float, dx: float, dy: float, limit: float) -> float:
    """The heading after turning toward (dx, dy) the shorter way, by `limit` at most."""
    if dx == 0 and dy == 0:
        return heading
    angle = (atan2(dy, dx) - heading + pi) % tau - pi
    return heading + min(max(angle, -limit), limit)


@loop
def _within(
    herd: Array, animals: Array, cells: Array, x: float, y: float, km: float, found: Array
) -> Array:
    """The numbers of the free animals within `km` of (x, y). They are written into `found`."""
    size, count = len(cells), 0
    for i in range(max(0, int(x - km)), min(size, int(x + km) + 1)):
        for j in range(max(0, int(y - km)), min(size, int(y + km) + 1)):
            number = cells[i, j].first if cells[i, j].crowd else NONE
            while number != NONE:
                if (herd[number].x - x) ** 2 + (herd[number].y - y) ** 2 <= km * km:
                    found[count] = number
                    count += 1
                number = animals[number].next
    return found[:count]
