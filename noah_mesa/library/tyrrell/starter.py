"""My mind for Tyrrell's animal. docs/tyrrell.md lists all that it can sense and do."""

from dataclasses import dataclass

from noah_mesa.library.tyrrell import (
    DIRECTIONS,
    MOVE_FAST,
    Action,
    Kind,
    Mind,
    Surroundings,
    View,
    parameter,
)


class Mine(Mind):
    """The first rule that applies decides. Keep any memory on self."""

    @dataclass(frozen=True)
    class Settings:
        """`noah tune` searches these ranges, and the dashboard has a slider for each."""

        low: float = parameter(0.45, 0.2, 0.65, "the level below which it eats or drinks")
        bedtime: float = parameter(0.6, 0, 1, "the proximity of night at which it goes home")

    heading: tuple[float, float] = (1, 0)

    def act(self, view: View) -> Action:
        around, feelings = Surroundings(view), view.feelings
        if view.blocked or view.step % 15 == 0:
            self.heading = self.rng.choice(list(DIRECTIONS))  # self.rng repeats from the seed

        if view.proximity_of_night > self.settings.bedtime or view.light < 1:
            self.reason = "night"  # the dashboard shows this
            is_there = Kind.DEN in around.here or not view.light
            return Action.SLEEP if is_there else around.go(around.home)

        # Idea: freeze, if it stands in cover. And look around now and then, to see them sooner.
        if way := around.nearest(Kind.FELINE, Kind.AVIAN):
            self.reason = "predator"
            return around.go((-way[0], -way[1]), MOVE_FAST)

        # Idea: half of all mates never answer. Do not court one of those for long.
        if way := around.nearest(Kind.MATE):
            self.reason = "mate"
            if view.courted:
                return Action.MATE
            return Action.COURT if Kind.MATE in around.here else around.go(way)

        # Idea: there are fruit and prey too, and eating too much does harm.
        for level, kind, action in (
            (feelings.water, Kind.WATER, Action.DRINK),
            (feelings.fat, Kind.CEREAL, Action.EAT_CEREAL),
        ):
            if level < self.settings.low:
                self.reason = kind
                return (
                    action if kind in around.here else around.go(around.known(kind) or self.heading)
                )

        self.reason = "nothing presses"
        return Action.CLEAN if feelings.cleanliness < 0.9 else around.go(self.heading)
