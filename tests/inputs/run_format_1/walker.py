from dataclasses import dataclass

from noah_mesa import Strategy, centre


class Walker(Strategy):
    """Heads for a random point near the Ark, and goes home in the rain or with a full flock."""

    @dataclass(frozen=True)
    class Settings:
        reach: int = 6

    goal = None

    def move(self, view, heard):
        briefing = self.briefing
        home = centre(briefing.ark)
        if view.raining or len(view.flock) == briefing.rules.flock_size:
            return home
        if view.turn % 5 == 0:
            reach = briefing.settings.reach
            self.goal = tuple(at + reach * (2 * briefing.rng.random() - 1) for at in home)
        return self.goal
