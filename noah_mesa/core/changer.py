"""Makes one change to a model: as its model declares, or else on what it is seen to hold."""

import inspect
from collections import Counter
from copy import deepcopy
from enum import Enum
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, cast

from noah_mesa.core.buttons import AGENT, CELL, BoundButton
from noah_mesa.core.changes import Change
from noah_mesa.core.data import is_data
from noah_mesa.core.declaration import Number
from noah_mesa.core.errors import InputError, ModelError, counted, is_finite, shown, unknown
from noah_mesa.core.parameters import OWN, Parameter
from noah_mesa.core.things import things_of

if TYPE_CHECKING:
    from noah_mesa.core.simulation import Simulation

_NOT_HELD = "neither the model nor an agent has an attribute of that name. See `live` in its spec"
_READ_ONCE = "If the model reads it only as it is built, it acts in the next run."


class Changer:
    def __init__(self, simulation: "Simulation") -> None:
        self._simulation, self._spec, self._model = simulation, simulation.spec, simulation.model
        #: The parameters that it has set on attributes, since the model does not say how.
        self.undeclared: dict[str, None] = {}
        #: The class attributes that those hide.
        self.on_classes: dict[str, None] = {}
        self._ever_held: set[str] = set()  # the last agent that held one may die

    def why_waits(self, name: str) -> str:
        """Why a parameter cannot change in mid-run. It is empty if it can."""
        if (why := self._spec.why_fixed(name)) or self._spec.is_declared_live(name):
            return why
        if name not in self._ever_held and self._holders(name):
            self._ever_held.add(name)
        return "" if name in self._ever_held else _NOT_HELD

    def make(self, change: Change) -> str:
        """It returns a sentence on what was done, if there is one. A refusal changes nothing."""
        make = {"set": self._set, "press": self._press, "edit": self._edit, "luck": self._reseed}
        return make[change.kind](change)

    def agent(self, number: int) -> Any:
        return next((one for one in self._model.agents if one.unique_id == number), None)

    def numbers_of(self, agent: Any) -> dict[str, Number]:
        """Those that the spec declares, or else the attributes that the inspector shows."""
        editable = self._spec.declared.editable
        if editable and (own := editable(agent)) is not None:
            return dict(own)
        return {
            name: Number(cast(float, value), partial(setattr, agent, name))
            for name, (value,) in things_of([agent]).facts.items()
            if is_finite(value) and not isinstance(value, Enum) and _holds(agent, name)
        }

    def _set(self, change: Change) -> str:
        [(name, stored)] = change.values.items()
        if why := self.why_waits(name):
            raise ModelError(name, f"cannot change in mid-run: {why}")
        value = self._spec.parameters[name].read(stored)
        attribute, words = name.removeprefix(f"{OWN}."), ""
        if setter := self._spec.setter_of(name):
            setter(self._model, deepcopy(value))
        else:
            own = deepcopy(value)  # which they share, as they would if it were set by hand
            for holder in (holders := self._holders(name)):
                setattr(holder, attribute, own)
            if not self._spec.is_declared_live(name):
                self.undeclared[name] = None
                words = f"It was set {self._on(holders)}. {_READ_ONCE}"
            # To set it on their class would change the next run too.
            kinds = {type(one) for one in holders if one is not self._model}
            for kind in (one for one in kinds if is_data(getattr(one, attribute, one))):
                self.on_classes[f"{kind.__name__}.{attribute}"] = None
        return words

    def _press(self, change: Change) -> str:
        button = self._spec.buttons[change.button]
        target = [self._target(button, change.values[button.on])] if button.on else []
        own = {n: button.read(n, deepcopy(v)) for n, v in change.values.items() if n != button.on}
        said = button.action(self._model, *target, **own)
        return said if isinstance(said, str) else ""

    def _edit(self, change: Change) -> str:
        [(name, given)] = change.values.items()
        numbers = self.numbers_of(self._present(change.number))
        if not numbers:
            raise InputError(f"agent {change.number}", "has no number that can be edited now")
        if name not in numbers:
            raise InputError(f"agent {change.number}", unknown("a number of it", name, numbers))
        number = numbers[name]
        one = Parameter(name, int if number.is_whole else float, low=number.low, high=number.high)
        value = one.read(given)
        stays_whole = not isinstance(number.value, float) and value % 1 == 0
        number.write(int(value) if stays_whole else value)
        return ""

    def _reseed(self, change: Change) -> str:
        seed = Random(f"{self._simulation.seed} {change.step} {change.number}").getrandbits(63)
        self._simulation.reseed(seed)
        return ""

    def _target(self, button: BoundButton, given: Any) -> object:
        if button.on == CELL:
            cell = tuple(given) if isinstance(given, list) else given
            if not self._simulation.has_cell(cell):
                raise InputError(button.name, f"the model has no cell {shown(given)}")
            return cell
        if not button.fits(agent := self._present(given)):
            found = type(agent).__name__
            raise InputError(button.name, f"is for a {button.kind}, and agent {given} is a {found}")
        return agent

    def _present(self, number: int) -> Any:
        if (agent := self.agent(number)) is None:
            steps = counted(self._simulation.clock, "step")
            raise InputError(f"{AGENT} {number}", f"is not in the model after {steps}")
        return agent

    def _holders(self, name: str) -> list[object]:
        attribute = name.removeprefix(f"{OWN}.")
        holders = [one for one in (self._model, *self._model.agents) if _holds(one, attribute)]
        if is_finite(self._spec.parameters[name].default):  # `wolves=0` may leave a list empty
            return [one for one in holders if not isinstance(getattr(one, attribute), list | dict)]
        return holders

    def _on(self, holders: list[object]) -> str:
        kinds = Counter(type(one).__name__ for one in holders if one is not self._model)
        places = ["the model"] * any(one is self._model for one in holders)
        places += [counted(number, f"{kind} agent") for kind, number in kinds.items()]
        return "on " + (" and ".join(places) or "nobody, since all who had it are gone")


def _holds(owner: object, name: str) -> bool:
    """As plain data. `wolves=5` must not take the place of a model's set of wolves."""
    if not (name in vars(owner) or hasattr(type(owner), name)):  # as for most, so be quick
        return False
    found = inspect.getattr_static(owner, name, owner)
    if found is owner or (isinstance(found, property) and not found.fset):
        return False
    value = getattr(owner, name, owner)
    return is_data(value) or isinstance(value, Enum)
