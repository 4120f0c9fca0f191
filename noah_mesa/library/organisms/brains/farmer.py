from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import DIRECTIONS, STAY, Action, Brain, Briefing, View, move, reproduce


class Farmer(Brain):
    """Waits beside food while it doubles, harvests when it is hungry, and leaves some as seed."""

    @dataclass(frozen=True)
    class Settings:
        ripening: int = parameter(150, 0, 500, "the rounds for which it lets a field grow")
        seed_corn: int = parameter(4, 0, 40, "the units that it leaves on a field")
        hungry: float = parameter(0.5, 0, 1, "the share of full energy below which it harvests")
        starving: int = parameter(3, 1, 20, "with energy for so few moves, it eats unripe food")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.watched = dict.fromkeys(DIRECTIONS, 0)  # for how many rounds each has had food

    def act(self, view: View) -> Action:
        settings, known = self.settings, self.briefing
        for direction, has_food, _ in view.neighbours:
            self.watched[direction] = self.watched[direction] + 1 if has_food else 0
        fields, vacant = view.fed, view.vacant

        if view.food:  # it is harvesting
            bare = [direction for direction in vacant if direction not in fields]
            has_surplus = view.food > settings.seed_corn
            is_full = view.energy > known.max_energy - known.food_energy
            if has_surplus and is_full and vacant:
                return reproduce(self.rng.choice(bare or vacant))
            return self.go(self.rng.choice(bare)) if bare and not has_surplus else STAY

        if fields and view.energy < settings.hungry * known.max_energy:
            oldest = max(fields, key=self.watched.__getitem__)
            is_starving = view.energy <= settings.starving * known.move_cost
            if is_starving or self.watched[oldest] >= settings.ripening:
                return self.go(oldest)
        return STAY

    def go(self, direction: str) -> Action:
        self.watched = dict.fromkeys(DIRECTIONS, 0)
        return move(direction)
