"""Be a helper: the mouse stands in for one helper's strategy, under the same rules."""

from collections.abc import Iterable

from agents.geometry import Point
from agents.helper import Helper
from agents.observation import Encounter, Sighting, Signal, View
from agents.strategy import Strategy


class Steered(Strategy):
    """Silent. It heads for `goal`, and either takes what it steps on or lets everything go."""

    def __init__(self, helper: Helper) -> None:
        super().__init__(helper.strategy.briefing)
        self.goal: Point | None = None
        self.gathering = True
        self.helper, self._own = helper, helper.strategy
        helper.strategy = self

    def hand_back(self) -> None:
        self.helper.strategy = self._own

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        return super().choose(encounter) if self.gathering else ()
