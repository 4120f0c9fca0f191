"""Event-driven activation: who may rest, and what wakes them. docs/resting.md explains it.

A game is the same with and without rests, as long as the strategy keeps its promise.
"""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from noah_mesa.agents.geometry import Point, steps_to_wall
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.noah import Noah
from noah_mesa.agents.person import Person
from noah_mesa.agents.until import Until
from noah_mesa.model import walkers as compiled
from noah_mesa.model.changes import people_are_plain
from noah_mesa.model.compiled import NONE
from noah_mesa.model.sight import Look

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_FAR = 1e100  # km; the square of a longer way could overflow
_STEPS = "signal", "step", "unload", "obtain_and_release"


class Rests:
    def __init__(self, model: NoahModel, fast: bool) -> None:
        self._model, self._walkers = model, model.grid.walkers
        self._may_ever = fast
        self._was_raining = False
        self._aboard: object = None

    def meet(self, person: Person) -> None:
        """A user's own kind of person may do anything to the others, in any step."""
        self._may_ever &= type(person) in (Noah, Helper)

    def awake(self) -> list[Person]:
        return [] if self.all_rest() else [one for one in self._walkers.playing if one.is_awake]

    def all_rest(self) -> bool:
        return len(self._walkers.resting) == len(self._walkers.playing)

    def wake_for_sights(self, look: Look) -> None:
        """In step 1, before anyone signals."""
        model, walkers = self._model, self._walkers
        was_raining, self._was_raining = self._was_raining, look.raining
        was_aboard, self._aboard = self._aboard, look.aboard
        if walkers.resting and (look.raining != was_raining or not self._are_allowed()):
            walkers.wake_all()
        if not walkers.resting:
            return
        if look.aboard is not was_aboard:
            model.grid.wake_in(look.ark)
        due = compiled.due(
            walkers.rows, look.spans, look.animals, look.people, look.turn, *look.ark
        )
        animals = model.grid.animals
        for row, number in zip(due[::2], due[1::2], strict=True):
            if until := walkers.resting.get(person := walkers.people[row]):
                wanted = until.species
                if number == NONE or wanted is True or animals[number].species in (wanted or ()):
                    walkers.wake(person)

    def wake_for_signals(self, look: Look) -> None:
        """In step 1, when all have signalled."""
        model, walkers = self._model, self._walkers
        if model.signals and walkers.resting and model.rules.signals:
            for person in look.listeners(model.signals):
                if (until := walkers.resting.get(person)) and until.signals:
                    walkers.wake(person)

    def walk(self, look: Look) -> None:
        """In step 2, when the others have moved. Those may then begin a rest of their own."""
        model, walkers = self._model, self._walkers
        asked = [person for person in self.awake() if person.may_rest]
        if asked and not (walkers.resting or self._are_allowed()):
            return
        walkers.last_dry_turn = NONE if look.raining else look.turn  # the first rain woke them all
        if walkers.resting:
            cells = model.grid.cell_array
            for row in compiled.walk(walkers.rows, cells, model.rules.speed, *look.ark):
                walkers.wake(walkers.people[row])
        for person in asked:
            if (until := self._promise_of(person)) is not None:
                self._offer_rest(person, until, look)

    def _are_allowed(self) -> bool:
        """A what-if, or a student's edit, may change what a person does in any turn."""
        what_ifs_allow = all(one.allows_rests for one in self._model.what_ifs)
        return self._may_ever and what_ifs_allow and people_are_plain()

    def _promise_of(self, person: Person) -> Until | None:
        is_fit = person.strategy.makes_promises() and self._is_undisturbed(person)
        return person.ask_until() if is_fit else None

    def _is_undisturbed(self, person: Person) -> bool:
        """Whether steps 3 and 4 hold nothing for it, and its next turn is like this one."""
        model, view = self._model, person.view
        if person.strategy.briefing.rules is not model.rules or person.pos is None:
            return False
        stays = person.next_bend in (None, view.position)
        if stays and person.next_bend != person.proposed_goal:  # it can get no nearer
            return False
        if not vars(person).keys().isdisjoint(_STEPS):  # a user has given it one of its own
            return False
        if not isinstance(person, Helper):
            return True
        if person.stumbling or model.grid.count_free(person.pos):
            return False
        if len(person.flock) > model.rules.flock_size:  # the rule has been lowered
            return False
        if person.home or view.aboard is not None:
            return stays and not person.flock
        return stays or person.position != person.next_bend

    def _offer_rest(self, person: Person, until: Until, look: Look) -> None:
        view, goal, km = person.view, person.next_bend, getattr(person, "distance", 0.0)
        goal = view.position if goal is None else goal
        turn = min(compiled.NEVER if until.turn is None else until.turn, self._wall(person, goal))
        if until.homing:
            turn = min(turn, until.homing.turn_to_return(view, goal))
        if turn > view.turn + 1:
            switches = goal != view.position, person.home, bool(until.people), bool(until.species)
            rows, seen = self._walkers.rows, (look.spans, look.people)
            compiled.begin_rest(
                rows, person.walker_row, *seen, float(km), *goal, int(turn), *switches
            )
            self._walkers.resting[person] = until
            person.begin_rest()

    def _wall(self, person: Person, goal: Point) -> float:
        """A turn before which its walk cannot meet a wall, or a blocked cell."""
        rules, view = self._model.rules, person.view
        if chart := person.strategy.briefing.chart:
            return compiled.NEVER if chart.is_clear(person.position, goal) else 0
        edge, (x, y) = rules.map_size - 1e-3, person.position
        if (min(goal) >= 1e-3 and max(goal) <= edge) or goal == view.position:
            return compiled.NEVER
        way = dist((x, y), goal)
        if not 0 < way < _FAR:
            return 0
        steps = steps_to_wall((x, y), (goal[0] - x, goal[1] - y), edge) * way / rules.speed
        return view.turn + int(steps) - 1
