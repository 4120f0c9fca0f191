"""My brain for Organisms. docs/organisms.md lists all that it can see and do."""

from dataclasses import dataclass

from noah_mesa.library.organisms import STAY, Action, Brain, View, move, parameter, reproduce


class Mine(Brain):
    """Each organism gets its own Mine. Keep any memory on self: a global would be telepathy."""

    @dataclass(frozen=True)
    class Settings:
        """`noah tune` searches these ranges, and the dashboard has a slider for each."""

        fertile: float = parameter(0.8, 0.2, 1, "the share of full energy above which it divides")
        restless: float = parameter(0.01, 0, 0.2, "its chance to wander when it sees no food")

    def act(self, view: View) -> Action:
        if not view.vacant:
            return STAY
        best = self.rng.choice(view.fed or view.vacant)  # self.rng repeats from the model's seed

        # Idea: tell the child something, with reproduce(best, number).
        # It finds the number in self.briefing.inheritance.
        if view.energy > self.settings.fertile * self.briefing.max_energy:
            return reproduce(best)

        # Idea: food doubles only while nobody stands on it.
        if view.food:
            return STAY

        # Idea: set self.byte to a badge, and look for it in view.neighbours.
        if view.fed or self.rng.random() < self.settings.restless:
            return move(best)
        return STAY
