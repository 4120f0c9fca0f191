"""`greedy`: chase the nearest animal that is still missing, and roam when there is none."""

from collections.abc import Iterable
from dataclasses import dataclass

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Briefing, Encounter, Sighting, Signal, View
from noah_mesa.agents.strategies.checklist import Checklist, nearest
from noah_mesa.agents.strategies.homing import Homing
from noah_mesa.agents.strategy import Strategy
from noah_mesa.agents.until import Until

_TRIES = 20  # on terrain, for a goal that is not blocked or too far round


class Greedy(Strategy):
    """Chases the nearest animal that is still missing. Override `next_goal` to search better.

    Args:
        briefing: What the person knows from the start.
    """

    path_search = "refine"

    @dataclass(frozen=True)
    class Settings:
        patience: int = parameter(20, 0, 1000, "turns to overlook a species after a wrong catch")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(briefing)
        self.checklist = Checklist(briefing, self.briefing.settings.patience)
        self.goal: Point | None = None

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        self.checklist.update(view)
        if self.homing.must_return(view) or len(view.flock) >= self.briefing.rules.flock_size:
            self.goal = None
            self._publish_errand("going home")
            return self.homing.way_in(view)
        if view.animals and (animal := nearest(view.position, self.checklist.wanted(view))):
            self._publish_errand(f"chasing species {animal.species}")
            return centre(animal.cell)
        self._publish_errand("searching")
        if self.goal is None or self.goal == view.position:
            self.goal = self.next_goal(view)
        if self.goal and (chart := self.briefing.chart):
            self.goal = chart.reachable(self.goal, self.homing.radius)
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        return self.checklist.choose(encounter)

    def stands_until(self, view: View) -> Until | None:
        """`move` would give the same point until a missing species shows. Keep the two in step."""
        if type(self.checklist) is not Checklist:  # another may want other animals
            return None
        if self.homing.must_return(view) or len(view.flock) >= self.briefing.rules.flock_size:
            return Until(homing=self.homing)
        if self.briefing.chart and self.goal == view.position:  # it could get no nearer to it
            return None
        missing = self.checklist.missing_species()
        if any(animal.species in missing for animal in view.animals):
            return None
        return Until(species=missing, homing=self.homing)

    def next_goal(self, view: View) -> Point:
        """Where to search next: anywhere on the map that is not too far from home."""
        rng, edge = self.briefing.rng, self.briefing.rules.map_size - 0.5
        (x, y), radius = self.homing.home, self.homing.radius
        for _ in range(_TRIES if self.briefing.chart else 1):
            goal = (
                rng.uniform(max(0.5, x - radius), min(edge, x + radius)),
                rng.uniform(max(0.5, y - radius), min(edge, y + radius)),
            )
            if self.homing.km_needed(goal) <= radius:
                break
        return goal
