"""The changes of one simulation: those that it has made, and those that are yet to come."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from noah_mesa.core.changer import Changer
from noah_mesa.core.changes import CHANGE_LIST, Change, by_step, parsed, values_set
from noah_mesa.core.errors import InputError, ModelError
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import NOT_LEGAL

if TYPE_CHECKING:
    from noah_mesa.core.simulation import Simulation


class Schedule:
    def __init__(
        self, simulation: "Simulation", running: Callable[[], AbstractContextManager[None]]
    ) -> None:
        """`running` goes round each call of the model's code."""
        self._simulation, self._running = simulation, running
        self.changer = Changer(simulation)
        self.made: list[Change] = []
        self.planned = deque(parsed(simulation.values.get(CHANGE_LIST.name)))
        #: For each step that is watched: the model's fingerprint, before any change there.
        self.pasts: dict[int, str] = {}
        self._watched: set[int] = set()
        for name in values_set(self.planned):
            self.changer.why_waits(name)  # which notes who holds it at the start

    @property
    def is_idle(self) -> bool:
        return not (self.planned or self._watched)

    @property
    def is_due(self) -> bool:
        """Whether `make_due` has anything to do now."""
        if self.is_idle:
            return False
        clock = self._simulation.clock
        return clock in self._watched or bool(self.planned and self.planned[0].step <= clock)

    def watch(self, steps: Iterable[int]) -> None:
        """To learn from `pasts` whether two runs were the same until then."""
        self._watched.update(steps)

    def make_due(self) -> None:
        """The next step would do so. Call it to see them sooner."""
        if not self.is_due:
            return
        simulation, planned = self._simulation, self.planned
        if simulation.clock in self._watched:
            self._note_past()
        while planned and planned[0].step <= simulation.clock and simulation.model.running:
            try:
                self._make(planned[0])
            except InputError as error:  # unless it is a ModelError, other seeds may get past it
                kind = ModelError if isinstance(error, ModelError) else InputError
                raise kind(f"after step {planned[0].step}", str(error)) from None
            planned.popleft()

    def make_now(self, change: Change) -> str:
        """In place of those that were yet to come. It may say what it has done."""
        simulation = self._simulation
        change = Setup(simulation.spec).checked_change(replace(change, step=simulation.clock))
        self.make_due()
        self._note_past()
        words = self._make(change)
        self.planned.clear()
        simulation.values = simulation.values | {CHANGE_LIST.name: self.lines}
        return words

    @property
    def lines(self) -> list[str]:
        """Of those that have been made."""
        return list(map(str, self.made))

    @property
    def words(self) -> str:
        """Likewise, for a person."""
        words = "; ".join(f"{step}: {what}" for step, what in by_step(self.made).items())
        why = self._simulation.spec.illegal({CHANGE_LIST.name: self.lines})
        return f"{words} ({NOT_LEGAL.format(why)})" if why else words

    def notices(self, has_ended: bool) -> list[str]:
        where = "on the model and on the agents that have an attribute of that name"
        found = [
            f"the model does not say how {name} changes, so it is set {where}"
            for name in self.changer.undeclared
        ]
        for name in self.changer.on_classes:
            found.append(
                f"{name} stays as it was, so an agent that is born later has the old value"
            )
        if has_ended and self.planned:
            step = self.planned[0].step
            found.append(f"a run had ended by step {step:,}, so it was not changed there")
        return found

    def _make(self, change: Change) -> str:
        with self._running():
            words = self.changer.make(change)
        self.made.append(change)
        return words

    def _note_past(self) -> None:
        if (clock := self._simulation.clock) not in self.pasts:
            self.pasts[clock] = self._simulation.fingerprint()
