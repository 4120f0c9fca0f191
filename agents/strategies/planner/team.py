"""What a planner makes of `view.shared`. That is empty unless the rule `shared_mind` is on."""

from math import dist

from noah_mesa.agents.geometry import centre
from noah_mesa.agents.observation import Briefing, Kind, Sighting, View


def secured(view: View, own_id: int) -> frozenset[Kind]:
    """What is aboard, or in another's flock. Of two who lead one kind, the lower id keeps it."""
    own = {(animal.species, animal.gender) for animal in view.flock}
    kinds = set(view.aboard or ())
    for other in view.shared:
        kinds.update(other.aboard or ())
        for species, _, gender in other.flock:
            if gender and (other.id < own_id or (species, gender) not in own):
                kinds.add((species, gender))
    return frozenset(kinds)


def leads(view: View, briefing: Briefing) -> list[Sighting]:
    """Animals seen by those who cannot take them, if no helper with room is nearer to them."""
    room = briefing.rules.flock_size
    if len(view.flock) >= room:
        return []
    rivals = []
    seen: set[Sighting] = set()
    for other in view.shared:
        if other.id and len(other.flock) < room:
            rivals.append(other.position)
        else:
            seen.update(other.animals)

    def is_nearest(animal: Sighting) -> bool:
        there = centre(animal.cell)
        km = dist(view.position, there)
        return all(km <= dist(rival, there) for rival in rivals)

    return sorted(filter(is_nearest, seen), key=lambda a: (a.species, a.cell, a.gender or 0))
