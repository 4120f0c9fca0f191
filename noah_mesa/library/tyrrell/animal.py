"""The animal: its mind proposes an action, and its body tries to carry that out."""

from math import hypot, inf
from typing import Any

from mesa.discrete_space import Cell, CellAgent

from .actions import (
    DIRECTIONS,
    PATHS,
    RESTFUL,
    RUNS,
    SCANS,
    STRENUOUS,
    Action,
    Offset,
    checked_action,
)
from .body import Body
from .mind import PREDATORS, SHELTERS, Briefing, Feelings, Kind, View
from .navigation import Navigation
from .perception import perceive
from .places import Place, Source
from .wildlife import Mate, Prey, Wanderer

_MEALS = {Action.EAT_CEREAL: Kind.CEREAL, Action.EAT_FRUIT: Kind.FRUIT, Action.DRINK: Kind.WATER}


class Animal(CellAgent):
    cell: Cell
    view: View

    def __init__(self, model: Any, den: Cell) -> None:
        super().__init__(model)
        self.cell = self.den = den
        self.body = Body(model.parameters, self.random)
        self.navigation = Navigation(model.parameters, self.random, den.coordinate)
        #: Its last choice, and what came of that: one that fails is a step of rest.
        self.chosen = self.done = Action.SLEEP
        self.matings = 0
        self.last_scan, self.last_predator = 0, -inf
        self.briefing = briefing = Briefing(model.settings, model.own_dice())
        self.mind = model.ask(model.strategy, "__init__", model.strategy.make, briefing)

    def step(self) -> None:
        self.chosen = self._decide()
        self.done = action = Action.REST if self.fails() else self.chosen
        if action in PATHS:
            self.move(PATHS[action][0], cells=len(PATHS[action]))
        elif action in _MEALS:
            self.consume(_MEALS[action])
        elif action in SCANS:
            self.last_scan = self.model.steps
        elif action is Action.POUNCE:
            self.pounce()
        elif action is Action.CLEAN:
            self.body.clean()
        elif action is Action.COURT:
            for mate in self.company(Mate):
                mate.be_courted()
        elif action is Action.MATE:
            self.mate()

    def fails(self) -> bool:
        ours, health = self.model.parameters, self.body.health
        chance = ours.failure
        if health < ours.incapacitated:
            chance += max(0, ours.dying_failure - chance) * (1 - health / ours.incapacitated)
        return bool(self.random.random() < chance)

    def move(self, direction: Offset, cells: int) -> None:
        for _ in range(cells):
            if direction not in self.cell.connections:
                return
            self.move_relative(direction)
            self.navigation.reckon(*direction)
            if self.place and self.place.kind is Kind.DANGER:
                self.fall()

    def fall(self) -> None:
        """Into a dangerous place."""
        low, high = self.random.choices([(0, 0.6), (0.6, 1), (0, 0)], [40, 10, 50])[0]
        self.body.wound(Kind.DANGER, self.random.uniform(low, high))
        low, high = self.random.choices([(0, 0.5), (0.5, 1), (1, 1), (0, 0)], [30, 5, 15, 50])[0]
        self.body.maim(Kind.DANGER, self.random.uniform(low, high))

    def consume(self, kind: Kind) -> None:
        if isinstance(source := self.place, Source) and source.kind is kind:
            self.body.swallow(kind, source.take(self.model.parameters.mouthful), source.is_toxic)

    def pounce(self) -> None:
        ours = self.model.parameters
        if (prey := self.company(Prey)) and self.random.random() < ours.pounce_success:
            prey[0].remove()
            self.body.swallow(Kind.PREY, ours.prey_meal)

    def mate(self) -> None:
        mates = self.company(Mate)
        if willing := [mate for mate in mates if mate.is_courted]:
            self.matings += 1
            willing[0].remove()  # or one mate would be enough for a whole life
        elif (others := mates or self.company()) and not self.escapes():
            others[0].attack(self)

    def live(self) -> None:
        """Its body pays for the step."""
        ours, action = self.model.parameters, self.done
        effort = ours.hard_effort if action in STRENUOUS else 1
        if action in RESTFUL or action is Action.SLEEP:
            effort = ours.rest_effort if action in RESTFUL else ours.sleep_effort
        exposure = 1 - self.place.shelter if self.place else 1
        self.body.live(effort, outside=0.5 + exposure * (self.model.sky.temperature - 0.5))

    def sense(self) -> None:
        """Make the view on which it will choose its next action."""
        sky, step, way, state = self.model.sky, self.model.steps, self.navigation, self.body.state
        sightings = perceive(self, state.health)
        way.update(self.cell.coordinate, sightings, step)
        if any(seen.kind in PREDATORS for seen in sightings):
            self.last_predator = step
        noise = self.model.parameters.feeling_noise
        covers = [hypot(seen.dx, seen.dy) for seen in sightings if seen.kind in SHELTERS]
        self.view = View(
            step=step,
            feelings=Feelings(*[min(1, max(0, self.random.gauss(one, noise))) for one in state]),
            sightings=tuple(sightings),
            memories=tuple(way.memories.values()),
            position=(way.x, way.y),
            variance=way.variance,
            blocked=tuple(one for one in DIRECTIONS if one not in self.cell.connections),
            courted=any(mate.waits_until > step for mate in self.company(Mate)),
            part_of_day=sky.part_of_day,
            light=sky.light,
            proximity_of_night=sky.proximity_of_night,
            distance_from_den=hypot(way.x, way.y),
            distance_from_cover=min(covers) if covers else way.distance_to(SHELTERS),
            time_since_scan=step - self.last_scan,
            time_since_predator=step - self.last_predator,
        )

    def reseed(self, seed: int) -> None:
        self.briefing.rng.seed(seed)
        self.model.ask(
            self.model.strategy, "luck_changed", lambda mind: mind.luck_changed(), self.mind
        )

    # What the other animals ask

    @property
    def place(self) -> Place | None:
        place: Place | None = self.model.places.get(self.cell.coordinate)
        return place

    @property
    def is_home(self) -> bool:
        return self.cell is self.den

    @property
    def exposure(self) -> float:
        """To others: 1 in the open, less among vegetation, and 0 in the den."""
        return 1 - self.place.protection if self.place else 1

    @property
    def visibility(self) -> float:
        is_frozen = self.done is Action.FREEZE
        return self.exposure * (self.model.parameters.freeze_visibility if is_frozen else 1)

    def escapes(self) -> bool:
        ours = self.model.parameters
        chance = ours.running_escape if self.done in RUNS else ours.escape
        caught = 1 if self.done is Action.SLEEP else 1 - chance
        return bool(self.random.random() >= caught * self.exposure)

    def company(self, kind: type = Wanderer) -> list[Any]:
        return [other for other in self.cell.agents if isinstance(other, kind)]

    def _decide(self) -> Action:
        answer = self.model.ask(self.model.strategy, "act", self.mind.act, self.view)
        try:
            return checked_action(answer)
        except ValueError as error:
            raise self.model.fault(self.model.strategy, "act", str(error)) from None
