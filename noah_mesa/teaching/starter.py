"""My strategy for Noah's helpers. docs/strategies.md lists all that it can see and do."""

from collections.abc import Iterable

from noah_mesa import (
    Briefing,
    Checklist,
    Encounter,
    Homing,
    Sighting,
    Signal,
    Strategy,
    View,
    centre,
    nearest,
)


class Mine(Strategy):
    """Each helper gets its own Mine. So does Noah, whose id is 0 and who never moves."""

    path_search = "refine"  # in a game with terrain, this leads it round obstacles

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        # Keep every memory on self. A global or a class attribute would be telepathy.
        self.homing = Homing(briefing)  # knows when it is time to turn back
        self.checklist = Checklist(briefing)  # knows which animals are still needed
        self.goal = self.homing.home

    def signal(self, view: View) -> int | None:
        """A byte, 0 to 255, for everyone in sight. Idea: tell them what is already aboard."""
        return None

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        """The point on the map to head for. The helper goes 1 km toward it."""
        self.checklist.update(view)

        # This comes first: if one helper misses the Ark, the whole team scores 0.
        if self.homing.must_return(view):
            return self.homing.home
        if len(view.flock) >= self.briefing.rules.flock_size:
            return self.homing.home

        # Idea: a rare animal is worth a longer walk. See self.briefing.populations.
        if animal := nearest(view.position, self.checklist.wanted(view)):
            return centre(animal.cell)

        # Idea: wandering covers the same ground again. Divide the map by self.briefing.id.
        if view.turn % 30 == 0:
            rng = self.briefing.rng  # unlike the random module, it repeats from the game's seed
            x, y = view.position
            self.goal = x + rng.uniform(-50, 50), y + rng.uniform(-50, 50)
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        """The animals to keep, out of encounter.flock and encounter.here."""
        return self.checklist.choose(encounter)
