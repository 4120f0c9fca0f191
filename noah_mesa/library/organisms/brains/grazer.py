from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import STAY, Action, Brain, View, move, reproduce


class Grazer(Brain):
    """The reference brain: it divides when it is strong, and moves only onto food."""

    @dataclass(frozen=True)
    class Settings:
        fertile: float = parameter(0.6, 0.1, 1, "the share of full energy above which it divides")

    def act(self, view: View) -> Action:
        if view.energy / self.briefing.max_energy > self.settings.fertile and view.vacant:
            return reproduce(self.rng.choice(view.fed or view.vacant))
        if view.fed and not view.food:
            return move(self.rng.choice(view.fed))
        return STAY
