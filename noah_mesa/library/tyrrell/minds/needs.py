"""The animal's twelve problems, each as a need that has a strength and votes on the actions."""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from noah_mesa.core.parameters import parameter

from ..actions import MOVE, MOVE_FAST, PATHS, RUNS, Action, Offset
from ..mind import PREDATORS, SHELTERS, Kind, View
from .habits import Habits
from .surroundings import Surroundings

#: For each action from -1, firmly against, to 1. One that is left out has 0.
Votes = dict[Action, float]
#: How pressing a problem is, from 0 to 1, and what would help.
Urge = tuple[float, Votes]
_CONTENT: Urge = (0, {})
_FOODS = (Kind.CEREAL, Kind.FRUIT)


class Need(NamedTuple):
    name: str
    strength: float
    votes: Votes


class Needy(Habits):
    @dataclass(frozen=True)
    class Settings:
        """The weight of each need. Each has a method of the same name."""

        cleaning: float = parameter(2.0, 0, 10, "the weight of keeping clean")
        food: float = parameter(1.5, 0, 10, "of obtaining food")
        water: float = parameter(1.5, 0, 10, "of obtaining water")
        temperature: float = parameter(1.5, 0, 10, "of keeping neither hot nor cold")
        predators: float = parameter(4.0, 0, 10, "of avoiding predators")
        vigilance: float = parameter(0.6, 0, 10, "of scanning for them")
        hazards: float = parameter(8.0, 0, 10, "of avoiding dangerous places")
        herds: float = parameter(5.0, 0, 10, "of avoiding irrelevant animals")
        sleep: float = parameter(2.0, 0, 10, "of spending the night in the den")
        cover: float = parameter(0.4, 0, 10, "of staying close to cover")
        bearings: float = parameter(0.6, 0, 10, "of not getting lost")
        mating: float = parameter(1.2, 0, 10, "of reproduction")

    def needs(self, view: View) -> list[Need]:
        around, needs = self.survey(view), []
        for name, weight in vars(self.settings).items():
            urgency, votes = getattr(self, name)(view, around)
            if urgency > 0:
                needs.append(Need(name, weight * min(1, urgency), votes))
        return needs

    def best(self, votes: Votes) -> Action:
        top = max(votes.values(), default=0)
        tied = [action for action, vote in votes.items() if vote == top]
        self.last_action = self.rng.choice(tied or [Action.REST])
        return self.last_action

    def cleaning(self, view: View, around: Surroundings) -> Urge:
        return 1 - view.feelings.cleanliness, {Action.CLEAN: 1}

    def food(self, view: View, around: Surroundings) -> Urge:
        stores = view.feelings[:3]
        if (urgency := (0.65 - min(stores)) / 0.45) <= 0 or (max(stores) > 0.68 and urgency < 0.9):
            return _CONTENT
        if meal := self.meal_in(around):
            return urgency, {meal: 1}
        return urgency, _scaled(0.6, around.toward(around.known(*_FOODS) or self.heading))

    def water(self, view: View, around: Surroundings) -> Urge:
        urgency = (0.65 - view.feelings.water) / 0.45
        if urgency <= 0 or Kind.WATER in around.here:
            return urgency, {Action.DRINK: 1}
        return urgency, _scaled(0.6, around.toward(around.known(Kind.WATER) or self.heading))

    def temperature(self, view: View, around: Surroundings) -> Urge:
        warmth, shelters = view.feelings.temperature - 0.5, (Kind.SHADE, Kind.COVER, Kind.DEN)
        if (urgency := (abs(warmth) - 0.22) / 0.15) <= 0:
            return _CONTENT
        votes = dict.fromkeys(RUNS, -0.5) if warmth > 0 else {}
        way = around.known(*shelters)
        if way is None or around.here.intersection(shelters) or not view.light:
            return urgency, votes | {Action.REST: 1}
        return urgency, votes | _scaled(0.6, around.toward(way))

    def predators(self, view: View, around: Surroundings) -> Urge:
        if (way := around.nearest(*PREDATORS)) is None:
            return _CONTENT
        urgency = 1.2 - hypot(*way) / 4
        if not around.here.isdisjoint((Kind.DEN, Kind.COVER)):
            return urgency, dict.fromkeys(PATHS, -0.5) | {Action.FREEZE: 1}
        away = (-way[0], -way[1]) if any(way) else self.heading
        return urgency, around.toward(away, MOVE_FAST) | {Action.FREEZE: 0.3}

    def vigilance(self, view: View, around: Surroundings) -> Urge:
        patience = 4 if view.time_since_predator < 20 else 15
        return view.light * view.time_since_scan / patience, {Action.LOOK_AROUND: 1}

    def hazards(self, view: View, around: Surroundings) -> Urge:
        return self._keeping_off(around.dangers - {(0, 0)}, view)

    def herds(self, view: View, around: Surroundings) -> Urge:
        return self._keeping_off(around.herd, view) if Kind.DEN not in around.here else _CONTENT

    def sleep(self, view: View, around: Surroundings) -> Urge:
        if not self.is_bedtime(view):
            return _CONTENT
        is_early = view.proximity_of_night == 0
        if Kind.DEN in around.here or is_early or (not view.light and view.variance > 0.1):
            return 1, dict.fromkeys(PATHS, -1.0) | {Action.SLEEP: 1}
        return 1, around.toward(self.way_home(around))

    def cover(self, view: View, around: Surroundings) -> Urge:
        if (urgency := (view.distance_from_cover - 1.5) / 4) <= 0:
            return _CONTENT
        return urgency, around.toward(around.known(*SHELTERS) or around.home)

    def bearings(self, view: View, around: Surroundings) -> Urge:
        return (view.variance - 0.2) / 0.6, around.toward(around.home)

    def mating(self, view: View, around: Surroundings) -> Urge:
        if view.courted:
            return 1, {Action.MATE: 1}
        if (way := self.mate_in(around)) is None:
            return 0.3, _scaled(0.8, around.toward(self.heading))
        return 1, around.toward(way) if any(way) else {Action.COURT: 1}

    def _keeping_off(self, cells: set[Offset], view: View) -> Urge:
        """Firmly against each move onto those cells, and faintly for each that leads clear."""
        near = [(x, y) for x, y in cells if abs(x) <= 2 and abs(y) <= 2]
        if not near:
            return _CONTENT
        votes = {a: -1.0 for a, path in PATHS.items() if not cells.isdisjoint(path)}
        for (dx, dy), action in MOVE.items():
            if action not in votes and (dx, dy) not in view.blocked:
                is_clear = all(hypot(x - dx, y - dy) > 1.5 for x, y in near)
                votes[action] = 0.02 if is_clear else 0.01
        if min(hypot(*cell) for cell in near) < 1.5:
            return 1, votes
        return 0.4 if view.time_since_predator == 0 else 0.02, votes  # only a run gets that far


def _scaled(share: float, votes: Votes) -> Votes:
    """To go toward food is worth less than to eat it."""
    return {action: share * vote for action, vote in votes.items()}
