from dataclasses import dataclass
from math import hypot

from noah_mesa.core.parameters import parameter

from ..actions import MOVE_FAST, Action
from ..mind import PREDATORS, Kind, View
from .habits import Habits
from .surroundings import Surroundings

_SHELTERS = (Kind.DEN, Kind.COVER, Kind.SHADE)


class Priorities(Habits):
    """The first rule that applies decides. A meal, a wash or a courtship, once begun, goes on."""

    @dataclass(frozen=True)
    class Settings:
        hungry: float = parameter(0.4, 0.1, 0.65, "the level at which it looks for food")
        thirsty: float = parameter(0.4, 0.1, 0.65, "the level at which it looks for water")
        sated: float = parameter(0.64, 0.4, 0.75, "the level at which it stops")
        dirty: float = parameter(0.85, 0, 0.94, "the cleanliness at which it cleans itself")
        scan_steps: int = parameter(10, 1, 100, "the steps from one scan to the next")
        lost: float = parameter(0.6, 0, 10, "the variance at which it goes home")

    def act(self, view: View) -> Action:
        around = self.survey(view)
        for rule in (
            *(self.flee, self.dodge, self.mate, self.sleep, self.drink, self.eat),
            *(self.scan, self.cool, self.clean, self.find_bearings, self.explore),
        ):
            if action := rule(view, around):
                self.reason, self.last_action = rule.__name__.replace("_", " "), action
                break
        return self.last_action

    def flee(self, view: View, around: Surroundings) -> Action | None:
        if (way := around.nearest(*PREDATORS)) is None:
            return None
        if not around.here.isdisjoint((Kind.DEN, Kind.COVER)):
            return Action.FREEZE
        return around.go((-way[0], -way[1]) if any(way) else self.heading, MOVE_FAST)

    def dodge(self, view: View, around: Surroundings) -> Action | None:
        way = around.nearest(Kind.IRRELEVANT)
        if way is None or hypot(*way) > 1.5 or Kind.DEN in around.here:
            return None
        self.heading = (-way[0], -way[1]) if any(way) else self.heading
        return around.go(self.heading)

    def mate(self, view: View, around: Surroundings) -> Action | None:
        """Approach, court, and then mate."""
        if view.courted:
            return Action.MATE
        if (way := self.mate_in(around)) is None or (any(way) and view.light < 0.8):
            return None
        return around.go(way) if any(way) else Action.COURT

    def sleep(self, view: View, around: Surroundings) -> Action | None:
        if not self.is_bedtime(view):
            return None
        is_early = view.proximity_of_night == 0
        if Kind.DEN in around.here or is_early or (not view.light and view.variance > 0.1):
            return Action.SLEEP
        return around.go(self.way_home(around))

    def drink(self, view: View, around: Surroundings) -> Action | None:
        wanted = self.settings.sated if self.reason == "drink" else self.settings.thirsty
        if view.feelings.water > wanted:
            return None
        if Kind.WATER in around.here:
            return Action.DRINK
        return around.go(around.known(Kind.WATER) or self.heading)

    def eat(self, view: View, around: Surroundings) -> Action | None:
        stores = view.feelings[:3]
        is_full = max(stores) > self.settings.sated and min(stores) > 0.25
        if is_full or (min(stores) > self.settings.hungry and self.reason != "eat"):
            return None
        way = around.known(Kind.CEREAL, Kind.FRUIT) or self.heading
        return self.meal_in(around) or around.go(way)

    def scan(self, view: View, around: Surroundings) -> Action | None:
        return Action.LOOK_AROUND if view.time_since_scan >= self.settings.scan_steps else None

    def cool(self, view: View, around: Surroundings) -> Action | None:
        if view.feelings.temperature < (0.7 if self.reason == "cool" else 0.78):
            return None
        way = around.known(*_SHELTERS)
        return around.go(way) if way and any(way) else Action.REST

    def clean(self, view: View, around: Surroundings) -> Action | None:
        wanted = 0.95 if self.reason == "clean" else self.settings.dirty
        return Action.CLEAN if view.feelings.cleanliness < wanted else None

    def find_bearings(self, view: View, around: Surroundings) -> Action | None:
        return around.go(self.way_home(around)) if view.variance > self.settings.lost else None

    def explore(self, view: View, around: Surroundings) -> Action:
        return around.go(self.heading)
