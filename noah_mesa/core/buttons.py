"""A button that a spec declares, with the arguments that its function shows."""

import inspect
from ast import literal_eval
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, replace
from typing import Any

from noah_mesa.core.data import is_data, plain
from noah_mesa.core.declaration import Button, Values, found_by
from noah_mesa.core.errors import InputError, is_finite, shown, unknown
from noah_mesa.core.parameters import Parameter, count, declared

CELL, AGENT = "cell", "agent"


class BoundButton:
    def __init__(self, name: str, given: object, model_class: type) -> None:
        where = f"spec: buttons: {name}"
        button = given if isinstance(given, Button) else Button(given)  # type: ignore[arg-type]
        is_method = isinstance(button.action, str) and ":" not in button.action
        action = getattr(model_class, str(button.action), None) if is_method else None
        self.action: Callable[..., object] = action if is_method else found_by(button.action)  # type: ignore[assignment]
        if not (name.isidentifier() and callable(self.action)):
            problem = "needs a name such as release_wolves, and a function or a method's name"
            raise InputError(where, f"{problem}, not {shown(button.action)}")

        self.name, self.label = name, button.label or name.replace("_", " ").capitalize()
        #: "", "cell", or "agent". Then `kind` may name the class that the agent must have.
        self.on = button.on if button.on in ("", CELL) else AGENT
        self.kind = "" if button.on == self.on else button.on
        doc = inspect.getdoc(self.action) or ""
        self.about = " ".join(doc.split("\n\n")[0].split())

        takes = inspect.signature(self.action).parameters.values()
        named = [one for one in takes if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)]
        if len(named) < 1 + bool(self.on):
            raise InputError(where, f"must take the model{self.on and f', and then the {self.on}'}")
        own = named[1 + bool(self.on) :]
        usual = {one.name: MISSING if one.default is one.empty else one.default for one in own}
        self.arguments = declared(usual, self.action, doc)
        for unheard in button.arguments.keys() - self.arguments:
            raise InputError(where, unknown("an argument of it", unheard, self.arguments))
        for argument, one in self.arguments.items():
            one = one.refined(button.arguments[argument]) if argument in button.arguments else one
            low, high = one.usual or (one.low, one.high)  # a link may give any value, so it holds
            self.arguments[argument] = replace(one, group="", low=low, high=high)

    def fits(self, agent: object) -> bool:
        return self.kind in ("", *(one.__name__ for one in type(agent).__mro__))

    def checked(self, given: Values) -> Values:
        """As plain data, with the defaults, since a later version of the model may have others."""
        known = [*filter(None, [self.on]), *self.arguments]
        for name in given.keys() - known:
            raise InputError(self.name, unknown("an argument of this button", name, known))
        needed = (n for n in known if n == self.on or self.arguments[n].default is MISSING)
        for name in (name for name in needed if name not in given):
            example = {CELL: "[3, 4]", AGENT: "7"}.get(name, "VALUE")
            raise InputError(self.name, f"needs its {name}, as {self.name}({name}={example})")
        values = {self.on: self._target(given[self.on])} if self.on else {}
        for name, one in self.arguments.items():
            if name in given or is_data(one.default):
                values[name] = plain(self.read(name, given.get(name, one.default)))
        return values

    def read(self, name: str, given: object) -> Any:
        one: Parameter = replace(self.arguments[name], name=f"{self.name}: {name}")
        value = given if given is None and one.default is None else one.read(given)
        if one.choices and value not in one.choices:
            raise InputError(one.name, unknown("a choice", value, list(map(str, one.choices))))
        return value

    def _target(self, given: object) -> object:
        """A node of a network may have any number or text for its name."""
        if self.on == AGENT:
            return count(f"{self.name}: agent", given, low=0)
        if isinstance(given, str) and given.startswith("("):
            with suppress(ValueError, SyntaxError, TypeError):
                given = literal_eval(given)
        is_point = isinstance(given, list | tuple) and all(map(is_finite, given))
        if not (is_point or is_finite(given) or isinstance(given, str)):
            raise InputError(self.name, f"its cell must be as [3, 4], not {shown(given)}")
        return plain(given)
