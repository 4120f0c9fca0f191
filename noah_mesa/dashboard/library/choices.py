"""All that decides a run. Changing it checks it, and loads no code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from noah_mesa.core.code import NO_CODE, CodeListParameter
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.parameters import OWN, Parameter, Typed, checked_seed
from noah_mesa.core.spec import Values, spelled
from noah_mesa.dashboard.choose.controls import own_value
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.limits import MAX_STEPS

RIGHT, SETTINGS = "rival.", "settings."


@dataclass(frozen=True, kw_only=True)
class Choices:
    seed: int
    strategy: str
    rival: str  # the strategy of the right side, in Compare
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

    def sides(self, with_rival: bool) -> list[Self]:
        left = replace(self, rival="", right={}, label=self.strategy)
        if not with_rival:
            return [left]
        differences = spelled(self.right) or ("right" if self.rival == self.strategy else "")
        label = ", ".join(filter(None, [self.rival, differences]))
        return [left, replace(self.right_side, label=label)]

    def changed(self, control: str, given: object, menu: Menu) -> Self:
        if control == "seed":
            return replace(self, seed=checked_seed(Parameter(control, int).read(given)))
        if control == "strategy":
            kept = self.values if given == self.strategy else self.parameters
            return replace(self, strategy=menu.checked(given), values=kept, set_aside="")
        if control == "rival":
            kept = self.right if given == self.rival else _without_settings(self.right)
            return replace(self, rival=menu.checked(given), right=kept)

        name = control.removeprefix(RIGHT)
        side = self if name == control else self.right_side
        if name not in (known := adjustable(menu, side.strategy)):
            raise InputError("link", unknown("a parameter", control, known))
        value, usual = checked_value(known[name], given, menu), default_of(known[name])
        require_short(menu, {**side.values, name: value})
        if name == control:
            return replace(self, values=_with(self.values, name, value, usual))
        return replace(self, right=_with(self.right, name, value, self.parameters.get(name, usual)))


def adjustable(menu: Menu, strategy: str) -> dict[str, Parameter]:
    """The parameters that the page may change, and the settings of this strategy."""
    spec, own = menu.model.spec, menu.model.adjustable
    ours = {n: one for n, one in spec.parameters.items() if one.group != OWN and n != "strategy"}
    return ours | own | {SETTINGS + name: one for name, one in menu.settings(strategy).items()}


def default_of(parameter: Parameter) -> Any:
    if isinstance(parameter, CodeListParameter):
        return "+".join(map(str, parameter.entries(parameter.default))) or NO_CODE
    return parameter.default


def checked_value(parameter: Parameter, given: object, menu: Menu) -> Any:
    if isinstance(parameter, CodeListParameter):
        try:
            return "+".join(map(menu.checked, parameter.entries(given))) or NO_CODE
        except InputError as error:
            raise InputError(parameter.name, error.problem) from None
    if parameter.group == OWN:
        return own_value(parameter, given, parameter.default)
    return parameter.read(Typed(given) if isinstance(given, str) else given)


def steps_of(menu: Menu, values: Mapping[str, Any]) -> int:
    return int(min(filter(None, (menu.model.spec.length(dict(values)), values.get("steps")))))


def require_short(menu: Menu, values: Mapping[str, Any]) -> None:
    if (steps := steps_of(menu, values)) > MAX_STEPS:
        problem = f"{steps:,} steps are over the dashboard's limit of {MAX_STEPS:,}"
        raise InputError("run", f"{problem}; use noah run")


def _with(values: Mapping[str, Any], name: str, value: object, usual: object) -> Values:
    others = {n: v for n, v in values.items() if n != name}
    return others if value == usual else others | {name: value}


def _without_settings(values: Mapping[str, Any]) -> Values:
    return {name: value for name, value in values.items() if not name.startswith(SETTINGS)}
