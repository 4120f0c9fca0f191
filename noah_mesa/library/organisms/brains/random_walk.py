from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import DIRECTIONS, STAY, Action, Brain, View, move, reproduce


class RandomWalk(Brain):
    """Looks at nothing, and leaves all to chance."""

    @dataclass(frozen=True)
    class Settings:
        moving: float = parameter(0.5, 0, 1, "its chance to move, if it does not reproduce")
        reproducing: float = parameter(0.02, 0, 1, "its chance to reproduce")

    def act(self, view: View) -> Action:
        direction = self.rng.choice(list(DIRECTIONS))
        if self.rng.random() < self.settings.reproducing:
            return reproduce(direction)
        return move(direction) if self.rng.random() < self.settings.moving else STAY
