from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import STAY, Action, Brain, View, move, reproduce


class BlackPlague(Brain):
    """Waits while it is young. With age it wanders more and divides sooner.

    It judges how rich the world is by the meals that it has had for its age.
    """

    @dataclass(frozen=True)
    class Settings:
        maturity: int = parameter(200, 1, 1000, "the age at which it is at its boldest")
        fertile_young: float = parameter(0.9, 0.1, 1, "the share of full energy to divide at birth")
        fertile_old: float = parameter(0.5, 0.1, 1, "the same, once it is mature")
        roaming: float = parameter(1.0, 0, 10, "its chance to wander, for one meal in every round")

    age = meals = 0
    last_energy: int | None = None

    def act(self, view: View) -> Action:
        self.age += 1
        self.meals += self.last_energy is not None and view.energy > self.last_energy
        self.last_energy, settings = view.energy, self.settings
        boldness = min(1, self.age / settings.maturity)

        if not view.vacant:
            return STAY
        if view.fed and not view.food:
            return move(self.rng.choice(view.fed))
        fertile = (1 - boldness) * settings.fertile_young + boldness * settings.fertile_old
        if view.energy > fertile * self.briefing.max_energy:
            return reproduce(self.rng.choice(view.fed or view.vacant))
        richness = self.meals / self.age
        if not view.food and self.rng.random() < boldness * richness * settings.roaming:
            return move(self.rng.choice(view.vacant))
        return STAY
