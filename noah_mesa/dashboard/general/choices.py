"""All that decides a run. Changing it checks it, and loads no code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from noah_mesa.core.code import NO_CODE, CodeListParameter
from noah_mesa.core.data import exact, is_data
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.parameters import OWN, Parameter, Typed, checked_seed, count
from noah_mesa.core.spec import BoundSpec, Values, spelled
from noah_mesa.dashboard.choose.controls import own_value
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.limits import MAX_STEPS

RIGHT, SETTINGS = "rival.", "settings."
STEPS = 500  # for a model that declares no length


@dataclass(frozen=True, kw_only=True)
class Choices:
    seed: int
    steps: int | None = None
    strategy: str = ""  # if the model has strategies
    rival: str = ""  # the strategy of the right side, in Compare
    values: Mapping[str, Any] = field(default_factory=dict)  # those that are not at their defaults
    right: Mapping[str, Any] = field(default_factory=dict)  # where the right side differs
    label: str = field(default="", compare=False)
    #: The user's own strategy, while that of a preset plays.
    set_aside: str = field(default="", compare=False)

    @property
    def parameters(self) -> Values:
        return _without_settings(self.values)

    @property
    def settings(self) -> Values:
        own = self.values.keys() - self.parameters.keys()
        return {name.removeprefix(SETTINGS): self.values[name] for name in sorted(own)}

    @property
    def right_side(self) -> Self:
        values = self.parameters | dict(self.right)
        return replace(self, strategy=self.rival, rival="", values=values, right={})

    def sides(self, with_rival: bool, defaults: Mapping[str, Any]) -> list[Self]:
        """Each is named by the values in which the two differ, and by its strategy."""
        left, right = replace(self, rival="", right={}), self.right_side
        if not with_rival:
            return [replace(left, label=self.strategy)]
        usual = {**defaults, **self.values}
        own = {name: usual[name] for name in self.right if name in usual}
        labels = [
            ", ".join(filter(None, [side.strategy, spelled(values)]))
            for side, values in ((left, own), (right, self.right))
        ]
        if labels[0] == labels[1] or not labels[0]:
            labels = [labels[0] or "left", ", ".join(filter(None, [labels[1], "right"]))]
        return [replace(left, label=labels[0]), replace(right, label=labels[1])]

    def changed(self, control: str, given: object, menu: Menu, first: Mapping[str, Any]) -> Self:
        """`first` has the values that the dashboard was started with, which widen its limits."""
        if control == "steps":
            return replace(self, steps=count(control, given, 1, MAX_STEPS))
        if control == "seed":
            return replace(self, seed=checked_seed(Parameter(control, int).read(given)))
        if control == "strategy" and menu.names:
            kept = self.values if given == self.strategy else self.parameters
            return replace(self, strategy=menu.checked(given), values=kept, set_aside="")
        if control == "rival" and menu.names:
            kept = self.right if given == self.rival else _without_settings(self.right)
            return replace(self, rival=menu.checked(given), right=kept)

        name = control.removeprefix(RIGHT)
        side = self if name == control else self.right_side
        if name not in (known := adjustable(menu, side.strategy)):
            raise InputError("link", unknown("a parameter", control, known))
        value, usual = checked_value(known[name], given, menu, first), default_of(known[name])
        require_short(menu, {**side.values, name: value, "steps": self.steps})
        if name == control:
            return replace(self, values=_with(self.values, name, value, usual))
        return replace(self, right=_with(self.right, name, value, self.parameters.get(name, usual)))


def adjustable(menu: Menu, strategy: str) -> dict[str, Parameter]:
    """The parameters that the page may change, and the settings of this strategy."""
    spec, own = menu.model.spec, menu.model.adjustable
    fixed = ("strategy", "steps")
    ours = {n: one for n, one in spec.parameters.items() if one.group != OWN and n not in fixed}
    settings = menu.settings(strategy) if strategy else {}
    return ours | own | {SETTINGS + name: one for name, one in settings.items()}


def default_of(parameter: Parameter) -> Any:
    if isinstance(parameter, CodeListParameter):
        return "+".join(map(str, parameter.entries(parameter.default))) or NO_CODE
    return parameter.default


def checked_value(parameter: Parameter, given: object, menu: Menu, first: Mapping[str, Any]) -> Any:
    if isinstance(parameter, CodeListParameter):
        try:
            return "+".join(map(menu.checked, parameter.entries(given))) or NO_CODE
        except InputError as error:
            raise InputError(parameter.name, error.problem) from None
    if parameter.group == OWN:
        usual = first.get(parameter.name, parameter.default)
        return own_value(parameter, given, usual, menu.beyond_the_slider)
    return parameter.read(Typed(given) if isinstance(given, str) else given)


def stored(values: Mapping[str, Any], spec: BoundSpec) -> Values:
    """For a link or a command, which must give the model the same tuples and keys again."""
    own = {n: spec.own[n].stored(v) for n, v in values.items() if n in spec.own and is_data(v)}
    return {**values, **own}


def steps_of(menu: Menu, values: Mapping[str, Any]) -> int:
    return menu.model.spec.length(dict(values)) or STEPS


def require_short(menu: Menu, values: Mapping[str, Any]) -> None:
    if (steps := steps_of(menu, values)) > MAX_STEPS:
        problem = f"{steps:,} steps are over the dashboard's limit of {MAX_STEPS:,}"
        raise InputError("run", f"{problem}; use noah run")


def _with(values: Mapping[str, Any], name: str, value: object, usual: object) -> Values:
    others = {n: v for n, v in values.items() if n != name}
    is_usual = exact(value) == exact(usual) if is_data([value, usual]) else value is usual
    return others if is_usual else others | {name: value}


def _without_settings(values: Mapping[str, Any]) -> Values:
    return {name: value for name, value in values.items() if not name.startswith(SETTINGS)}
