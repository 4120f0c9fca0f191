"""After "Purple Pestilence", by Akash Garg, Bhagyashree Bohra and John Cieslewicz, 2004.

The rules are their report's. Of the numbers it gives only the sixteen moves and the 3/5.
"""

from dataclasses import dataclass

from noah_mesa.core.parameters import parameter

from ..brain import STAY, Action, Brain, Briefing, View, move, reproduce

_OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
#: What the estimates of crowding, food and distance are multiplied by, to fill a byte each.
_SCALES = (63, 63, 4)


class PurplePestilence(Brain):
    """Wanders as far as its family's experience says that food is worth walking for."""

    @dataclass(frozen=True)
    class Settings:
        nascent: float = parameter(0.3, 0, 1, "the chance that a child sets out to look for food")
        conservative: float = parameter(0.5, 0, 1, "the chance that another moves only onto food")
        reserve: int = parameter(16, 0, 50, "the moves that a nascent child keeps the energy for")
        optimism: float = parameter(0.1, 0, 1, "its chance to wander where food is near")
        pessimism: float = parameter(0.01, 0, 1, "its chance to wander where food is far")
        shyness: float = parameter(0.1, 0, 1, "its chance to leave friends in a crowded spot")
        plenty: float = parameter(0.5, 0.01, 4, "with less food in sight, those chances shrink")
        fertile: float = parameter(0.6, 0.1, 1, "the share of full energy above which it divides")
        learning: float = parameter(0.05, 0.01, 1, "how far an estimate moves toward what it sees")

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        if briefing.inheritance is None:
            self.byte, estimates = self.rng.randrange(256), [0, 0, 0]
        else:
            self.byte, *estimates = briefing.inheritance.to_bytes(4)
        # The usual number of neighbours, of vacant cells with food, and of moves to a meal.
        self.crowding, self.food, self.distance = (
            byte / scale for byte, scale in zip(estimates, _SCALES, strict=True)
        )
        self.is_nascent = self.rng.random() < self.settings.nascent
        self.is_conservative = (
            not self.is_nascent and self.rng.random() < self.settings.conservative
        )
        self.fed_energy: int | None = None  # what it had after its last meal
        self.moves = 0  # since then
        self.back: str | None = None  # where it has come from
        self.expected = briefing.max_energy  # its energy in the next round, unless it eats

    def act(self, view: View) -> Action:
        self.learn(view)
        if view.fed and not view.food:  # before all else
            return self.go(view, self.rng.choice(view.fed))
        if view.vacant and self.is_fertile(view):
            self.expected = (view.energy - self.briefing.move_cost) // 2
            return reproduce(self.rng.choice(view.fed or view.vacant), self.bequest())
        if not view.food and (direction := self.wandering(view)):
            return self.go(view, direction)
        self.expected = view.energy - 1
        return STAY

    def learn(self, view: View) -> None:
        rate = self.settings.learning
        self.crowding += rate * (4 - len(view.vacant) - self.crowding)
        self.food += rate * (len(view.fed) - self.food)
        if view.food or view.energy > self.expected:  # it eats before it sees the cell
            self.distance += rate * (self.moves - self.distance)
            self.fed_energy, self.moves = view.energy, 0

    def is_fertile(self, view: View) -> bool:
        meal, full = self.briefing.food_energy, self.briefing.max_energy
        if self.fed_energy is None or self.fed_energy - view.energy > meal:
            return False  # it has never eaten, or not for so long that a child would starve
        if view.food and view.fed:
            return True
        # This always holds on food that it is too full to eat, as the report demands.
        return bool(view.energy + view.food * meal > self.settings.fertile * full)

    def wandering(self, view: View) -> str | None:
        """The direction of a move in the hope of food, if it makes one."""
        settings, cost = self.settings, self.briefing.move_cost
        if self.is_conservative or not (onward := [d for d in view.vacant if d != self.back]):
            return None
        if self.is_nascent and self.fed_energy is None and view.energy > settings.reserve * cost:
            return self.rng.choice(onward)

        richness = min(1, self.food / settings.plenty)
        is_crowded = 4 - len(view.vacant) > self.crowding
        if is_crowded and self.rng.random() < settings.shyness * richness:
            friends = [one.direction for one in view.neighbours if one.byte == self.byte]
            if friends:  # it stays beside enemies, to be in their way
                return self.rng.choice([d for d in onward if _OPPOSITE[d] in friends] or onward)

        pays = self.distance < self.briefing.food_energy / cost
        hope = settings.optimism if pays else settings.pessimism
        return self.rng.choice(onward) if self.rng.random() < hope * richness else None

    def go(self, view: View, direction: str) -> Action:
        self.moves, self.back = self.moves + 1, _OPPOSITE[direction]
        self.expected = view.energy - self.briefing.move_cost
        return move(direction)

    def bequest(self) -> int:
        """The family's badge and its three estimates, a byte each."""
        estimates = zip((self.crowding, self.food, self.distance), _SCALES, strict=True)
        return int.from_bytes([self.byte, *(min(255, round(e * s)) for e, s in estimates)])
