"""What the minds that think all keep in mind, so that they differ only in how they choose."""

from math import cos, hypot, sin, tau

from ..actions import Action
from ..mind import Briefing, Kind, Mind, View
from .surroundings import Surroundings, Way

_REBUFF_STEPS = 15  # for which it leaves mates alone, once one has not answered
_STRAIGHT_STEPS = 12  # the mean, before it explores in another direction


class Habits(Mind):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.last_action = Action.SLEEP
        self.rebuffed_until = 0
        self.heading: Way = (1, 0)  # when it knows nowhere better

    def survey(self, view: View) -> Surroundings:
        if self.last_action is Action.COURT and not view.courted:
            self.rebuffed_until = view.step + _REBUFF_STEPS
        ahead = round(self.heading[0]), round(self.heading[1])
        if ahead in view.blocked or self.rng.random() < 1 / _STRAIGHT_STEPS:
            angle = self.rng.uniform(0, tau)
            self.heading = cos(angle), sin(angle)
        return Surroundings(view)

    def mate_in(self, around: Surroundings) -> Way | None:
        return around.nearest(Kind.MATE) if around.view.step >= self.rebuffed_until else None

    def way_home(self, around: Surroundings) -> Way:
        """Where it reckons the den to be and sees none, it searches."""
        is_lost = hypot(*around.home) < 1 and not around.nearest(Kind.DEN)
        return self.heading if is_lost else around.home

    def meal_in(self, around: Surroundings) -> Action | None:
        meals = {
            Kind.PREY: Action.POUNCE,
            Kind.CEREAL: Action.EAT_CEREAL,
            Kind.FRUIT: Action.EAT_FRUIT,
        }
        return next((action for kind, action in meals.items() if kind in around.here), None)

    def is_bedtime(self, view: View) -> bool:
        """The further it is from the den, the sooner."""
        return view.proximity_of_night + 0.015 * view.distance_from_den > 0.7 or view.light < 0.8
