"""One turn of the game: who acts, and in what order. Start reading here."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import mesa
import numpy as np
from mesa.agent import AgentSet

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.person import Person
from noah_mesa.core.mesa_base import members
from noah_mesa.model import compiled
from noah_mesa.model.changes import animals_with_own_step
from noah_mesa.model.own_agents import OwnAgents
from noah_mesa.model.rests import Rests
from noah_mesa.model.sight import Look

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class Scheduler:
    """Activates the helpers first and then the animals, each in order of creation."""

    def __init__(self, model: "NoahModel", fast: bool) -> None:
        self.model = model
        self.fast = fast
        self.people = AgentSet([], random=model.random)  # Noah and the helpers
        self.helpers = AgentSet([], random=model.random)
        self.own_agents = OwnAgents(model)  # of the types that a user has added
        self.rests = Rests(model, fast)  # of the people whose answers stand
        self.sight: Look | None = None  # what was seen in the last step 1
        self._numbers = np.arange(0)  # of all the animals

    def step(self) -> None:
        self.call_what_ifs("before_turn")

        # 1. Signal: everyone looks, then may broadcast a byte.
        look = self.look()
        self.model.signals.clear()
        self.model.signal_meanings.clear()
        for person in self.in_turn(self.people):
            person.signal()
        self.rests.wake_for_signals(look)

        # 2. Move: everyone hears, and the helpers move on what they saw in step 1.
        for person in self.in_turn(self.people):
            person.step()
        self.rests.walk(look)

        # 3. Unload: flocks on the Ark's cell go aboard.
        for helper in self.in_turn(self.helpers):
            helper.unload()

        # 4. Obtain and release, in id order.
        for helper in self.in_turn(self.helpers):
            helper.obtain_and_release()

        # 5. Animals: the free ones move, one after another.
        self.move_animals()

        self.own_agents.step()

    def look(self) -> Look:
        self.sight = look = Look(self.model)
        self.rests.wake_for_sights(look)
        self.model.grid.walkers.stirred = awake = self.rests.awake()
        look.show(awake)
        self.call_what_ifs("after_looking")
        return look

    def in_turn(self, people: AgentSet) -> Iterable[Any]:
        """Whom `people.do` would call, but for any that rests or has left when its moment comes."""
        for what_if in self.model.what_ifs:
            people = what_if.order_people(people)
        return () if self.rests.all_rest() else (one for one in members(people) if one.is_awake)

    def move_animals(self) -> None:
        """The same as `step()` on each free animal, with compiled code for the plain ones."""
        animals = self.model.grid.animals
        self.model.dice.throw(len(animals))
        self.call_what_ifs("before_animals")
        if len(self._numbers) != len(animals):
            self._numbers = np.arange(len(animals))
        order = self._numbers
        for what_if in self.model.what_ifs:
            order = what_if.order_animals(order)

        if not (own := animals_with_own_step(self.model, self.fast)):
            return self._move_plain_animals(order)
        moved = 0
        for place in [*np.flatnonzero(np.isin(order, own)).tolist(), len(order)]:
            if moved < place:  # the plain ones that come before it
                self.model.dice.renew(order[moved:place], lambda number: animals[number].free)
                self._move_plain_animals(order[moved:place])
            if place < len(order) and (animal := animals[order[place]]).free:
                animal.step()
            moved = place + 1

    def call_what_ifs(self, hook: str) -> None:
        for what_if in self.model.what_ifs:
            getattr(what_if, hook)()

    def add(self, agent: mesa.Agent) -> None:
        if isinstance(agent, Helper):
            self.helpers.add(agent)
        if isinstance(agent, Person):
            self.people.add(agent)
            self.rests.meet(agent)
        elif not isinstance(agent, Animal):
            self.own_agents.add(agent)

    def remove(self, agent: mesa.Agent) -> None:
        for group in (self.people, self.helpers, self.own_agents.agents):
            group.discard(agent)
        if isinstance(agent, Person):
            self.model.grid.walkers.dismiss(agent)

    def _move_plain_animals(self, numbers: Array) -> None:
        grid, chance = self.model.grid, self.model.rules.animal_move_probability
        dice = self.model.dice.thrown
        ground = grid.cell_kinds, grid.uniform_squares, grid.animal_homes
        compiled.move_animals(grid.animal_array, grid.cell_array, dice, chance, numbers, *ground)
