"""How alarmed animals move: away from helpers, and by the three rules of Reynolds's boids.

Numba compiles these loops. `herd` has a record for each animal, beside that in `animals`; see
`noah_mesa.model.compiled` for `animals` and `cells`. Angles are in radians.
"""

from math import atan2, cos, inf, pi, sin, tau

import numpy as np

from noah_mesa.agents.compiler import Array as Array
from noah_mesa.agents.compiler import loop
from noah_mesa.agents.terrain.lines import stop
from noah_mesa.model.compiled import NONE, enter, leave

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
Box = tuple[int, int, int, int]  # the least x and y of some cells, and the greatest
_INSIDE = 1e-9  # km from a wall
_NOTCHES = 12  # headings that an animal tries on each side of an obstacle
# Animals look for their neighbours in groups: up to so many, from a block so many cells wide.
_GROUP, _BLOCK = 32, 6


@loop
def spot_helpers(
    herd: Array, animals: Array, cells: Array, helpers: Array, vision: float, turn: int
) -> None:
    found = np.empty(len(herd), np.int64)
    for boid in herd:
        boid.threat = inf
    for x, y in helpers:
        for number in _around(animals, cells, (int(x), int(y), int(x), int(y)), vision, found):
            boid = herd[number]
            dx, dy = boid.x - x, boid.y - y
            if vision * vision >= dx * dx + dy * dy < boid.threat:
                boid.sighting, boid.threat, boid.escape = turn, dx * dx + dy * dy, atan2(dy, dx)


@loop
def spread_alarm(herd: Array, animals: Array, cells: Array, alarmed: Array, vision: float) -> None:
    """Neighbours inherit the time of a sighting, and not a fresh fright, so all calm together."""
    found = np.empty(len(herd), np.int64)
    sightings = np.array([boid.sighting for boid in herd])  # news goes one hop a turn
    for group in _by_block(animals, cells, alarmed):
        xs, ys = np.array([herd[n].x for n in group]), np.array([herd[n].y for n in group])
        turns = np.array([int(sightings[n]) for n in group])
        latest = turns.max()
        for other in _around(animals, cells, _bounds(animals, group), vision, found):
            if herd[other].sighting < latest:
                x, y, heard = herd[other].x, herd[other].y, NONE
                for i in range(len(group)):
                    dx, dy = x - xs[i], y - ys[i]
                    heard = max(heard, turns[i] if dx * dx + dy * dy <= vision * vision else NONE)
                if heard != NONE:
                    herd[other].sighting = max(herd[other].sighting, heard)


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

    for group in _by_block(animals, cells, alarmed):
        others = _around(animals, cells, _bounds(animals, group), vision, found)
        sensed = _sense(herd, courses, group, others, vision)
        for place, number in enumerate(group):
            boid = herd[number]
            nearest, closest, course_x, course_y, middle_x, middle_y = sensed[:, place]
            if nearest < minimum_distance**2:
                dx, dy = herd[int(closest)].x - boid.x, herd[int(closest)].y - boid.y
                boid.heading = _turned(boid.heading, -dx, -dy, separation)
            else:
                boid.heading = _turned(boid.heading, course_x, course_y, alignment)
                boid.heading = _turned(boid.heading, middle_x, middle_y, cohesion)
            if boid.threat < inf:
                boid.heading = _turned(boid.heading, cos(boid.escape), sin(boid.escape), flight)


@loop
def _sense(herd: Array, courses: Array, group: Array, others: Array, vision: float) -> Array:
    """For each of a group: its nearest neighbour, and the sums of all their courses and offsets.

    The inner loop has no branch and a fixed length, so the processor takes the whole group at once.
    """
    table = np.zeros((9, _GROUP))
    nearest, closest, course_x, course_y, middle_x, middle_y, xs, ys, own = table
    for i, number in enumerate(group):
        nearest[i], xs[i], ys[i], own[i] = inf, herd[number].x, herd[number].y, number
    for other in others:
        x, y, heads_x, heads_y = herd[other].x, herd[other].y, courses[other, 0], courses[other, 1]
        for i in range(_GROUP):
            dx, dy = x - xs[i], y - ys[i]
            squared = dx * dx + dy * dy
            seen = (squared <= vision * vision) & (own[i] != other)
            course_x[i] += heads_x * seen
            course_y[i] += heads_y * seen
            middle_x[i] += dx * seen
            middle_y[i] += dy * seen
            is_nearer = seen & (squared < nearest[i])
            closest[i] = other if is_nearer else closest[i]
            nearest[i] = squared if is_nearer else nearest[i]
    return table[:6]


@loop
def swerve(herd: Array, alarmed: Array, ground: Array, far: float, near: float) -> None:
    """Each takes the nearest heading that is free for `far` km, or else for `near` km.

    So it runs along a shore and finds a gap. If it only bounced off, the helper behind it would
    turn it back, and pin it there.
    """
    for number in alarmed:
        boid = herd[number]
        turn = _free_turn(ground, boid.x, boid.y, boid.heading, far)
        if turn == inf:
            turn = _free_turn(ground, boid.x, boid.y, boid.heading, near)
        if turn < inf:
            boid.heading += turn


@loop
def _free_turn(ground: Array, x: float, y: float, heading: float, km: float) -> float:
    """The least turn after which no obstacle lies within so many km ahead, or inf."""
    edge = len(ground) - _INSIDE
    for notch in range(_NOTCHES + 1):
        for turn in (pi * notch / _NOTCHES, -pi * notch / _NOTCHES):
            to_x, to_y = x + km * cos(heading + turn), y + km * sin(heading + turn)
            end = min(max(to_x, 0.0), edge), min(max(to_y, 0.0), edge)
            if stop(ground, (x, y), end) == end:
                return turn
    return inf


@loop
def run(
    herd: Array, animals: Array, cells: Array, alarmed: Array, km: float, ground: Array | None
) -> None:
    """Each goes straight ahead. A wall or an obstacle stops it, and turns it as a mirror would."""
    edge = len(cells) - _INSIDE
    for number in alarmed:
        boid = herd[number]
        x, y = boid.x + km * cos(boid.heading), boid.y + km * sin(boid.heading)
        if not 0 <= x <= edge:
            boid.heading = pi - boid.heading
        if not 0 <= y <= edge:
            boid.heading = -boid.heading
        end = min(max(x, 0.0), edge), min(max(y, 0.0), edge)
        if ground is not None:
            meant, end = end, stop(ground, (boid.x, boid.y), end)
            if end != meant:  # it stands just short of the side that it ran into
                is_upright = abs(end[0] - round(end[0])) < abs(end[1] - round(end[1]))
                boid.heading = pi - boid.heading if is_upright else -boid.heading
        boid.x, boid.y = end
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
def _by_block(animals: Array, cells: Array, numbers: Array) -> list[Array]:
    """Those of one block have much the same cells around them, so one search serves all."""
    places = np.array(
        [animals[n].x // _BLOCK * len(cells) + animals[n].y // _BLOCK for n in numbers]
    )
    order, starts = np.argsort(places), [0 for _ in range(0)]
    for i in range(len(order)):
        if i == 0 or places[order[i]] != places[order[i - 1]] or i == starts[-1] + _GROUP:
            starts.append(i)
    starts.append(len(order))
    return [numbers[order[starts[i] : starts[i + 1]]] for i in range(len(starts) - 1)]


@loop
def _bounds(animals: Array, group: Array) -> Box:
    xs, ys = [animals[n].x for n in group], [animals[n].y for n in group]
    return min(xs), min(ys), max(xs), max(ys)


@loop
def _around(animals: Array, cells: Array, box: Box, km: float, found: Array) -> Array:
    """The numbers of the free animals that may be within `km` of a box, written into `found`."""
    (left, low, right, high), size, reach, count = box, len(cells), int(km) + 1, 0
    for i in range(max(0, left - reach), min(size, right + reach + 1)):
        for j in range(max(0, low - reach), min(size, high + reach + 1)):
            number = cells[i, j]
            if number != NONE:
                dx, dy = max(0, left - i - 1, i - right - 1), max(0, low - j - 1, j - high - 1)
                while number != NONE and dx * dx + dy * dy <= km * km:
                    found[count] = number
                    count += 1
                    number = animals[number].next
    return found[:count]
