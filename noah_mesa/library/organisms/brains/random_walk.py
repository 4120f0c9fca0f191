from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import DIRECTIONS, STAY, Action, Brain, View, move, reproduce

_ANY = tuple(DIRECTIONS)


class RandomWalk(Brain):
    """Looks at nothing, and leaves all to chance."""

    @dataclass(frozen=True)
    class Settings:
        moving: float = parameter(0.5, 0, 1, "its chance to move, if it does not reproduce")
        reproducing: float = parameter(0.02, 0, 1, "its chance to reproduce")

    def act(self, view: View) -> Action:
        if self.rng.random() < self.settings.reproducing:
            return reproduce(self.rng.choice(_ANY))
        return move(self.rng.choice(_ANY)) if self.rng.random() < self.settings.moving else STAY
