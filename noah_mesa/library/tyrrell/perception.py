"""What the animal takes to be around it. Distance, cover, darkness and haste all mislead it."""

from math import hypot
from typing import Any

from .actions import ABSORBING, GAZES, Action, Offset
from .landscape import SIZE
from .mind import PLACES, Kind, Sighting

RADIUS = 3
#: A mistake is of the same sort: a place for a place, and an animal for an animal.
_ALIKE = {
    kind: [other for other in Kind if other != kind and (other in PLACES) == (kind in PLACES)]
    for kind in Kind
}


def _between(dx: int, dy: int) -> list[Offset]:
    steps = max(abs(dx), abs(dy))
    return [(round(dx * step / steps), round(dy * step / steps)) for step in range(1, steps)]


#: Each cell in reach: its offset, its distance, and the cells on the line to it.
_FIELD = [
    (dx, dy, hypot(dx, dy), _between(dx, dy))
    for dy in range(-RADIUS, RADIUS + 1)
    for dx in range(-RADIUS, RADIUS + 1)
    if 0 < hypot(dx, dy) <= RADIUS
]


def clarity(model: Any, at: Offset, action: Action, health: float) -> dict[Offset, float]:
    """For each other cell that it senses at all, the chance that it does so rightly."""
    ours, light, (x, y) = model.parameters, model.sky.light, at
    if not light or action == Action.SLEEP:
        return {}
    illness = 1 + (ours.ill_errors - 1) * (1 - health)
    reach, errors = ours.sight, ours.busy_errors if action in ABSORBING else 1
    if action == Action.LOOK_AROUND:
        reach, errors = RADIUS, ours.scan_errors
    gaze, chances = GAZES.get(action), {}

    for dx, dy, distance, between in _FIELD:
        is_ahead = gaze is not None and _is_within_45_degrees((dx, dy), gaze)
        if (is_ahead or distance <= reach) and 0 <= x + dx < SIZE and 0 <= y + dy < SIZE:
            error = ours.misperception * distance * (ours.gaze_errors if is_ahead else errors)
            chance = light * max(0, 1 - error * illness)
            for past_x, past_y in between:
                if place := model.places.get((x + past_x, y + past_y)):
                    chance *= 1 - ours.obscuring * place.thickness
            chances[dx, dy] = chance
    return chances


def perceive(animal: Any, health: float) -> list[Sighting]:
    """It is never wrong about its own cell."""
    model, random, (x, y) = animal.model, animal.model.random, animal.cell.coordinate
    ours = model.parameters
    seen = [Sighting(one.looks, 0, 0, one.value) for one in animal.cell.agents if one is not animal]
    for (dx, dy), chance in clarity(model, (x, y), animal.done, health).items():
        there = model.grid[x + dx, y + dy].agents
        for thing in there:
            if random.random() < chance:
                seen.append(Sighting(thing.looks, dx, dy, thing.value))
            elif random.random() < ours.confusion * model.sky.light:
                seen.append(Sighting(random.choice(_ALIKE[thing.looks]), dx, dy, thing.value))
        if not there and random.random() < ours.phantoms * (1 - chance):
            seen.append(Sighting(random.choice(list(Kind)), dx, dy, random.random()))
    return seen


def _is_within_45_degrees(one: Offset, other: Offset) -> bool:
    along, across = one[0] * other[0] + one[1] * other[1], one[0] * other[1] - one[1] * other[0]
    return along >= abs(across)
