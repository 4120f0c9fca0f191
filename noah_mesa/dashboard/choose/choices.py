"""All that decides a run. Changing it checks it, and loads no code."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from noah_mesa.core.changes import CHANGE_LIST, Change, values_set
from noah_mesa.core.data import is_same
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.parameters import Parameter, checked_seed, checked_settings, count
from noah_mesa.core.setup import Setup, checked_changes
from noah_mesa.core.spec import Values, spelled
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.menu import Menu, default_of
from noah_mesa.dashboard.choose.world import World
from noah_mesa.dashboard.limits import MAX_CHANGES, MAX_STEPS

RIGHT, SETTINGS = "rival.", "settings."
#: Stands before a parameter of the right side whose name is also that of a setting of the rival.
GAME = "game."


@dataclass(frozen=True, kw_only=True)
class Choices:
    seed: int
    world: World = field(default_factory=World)
    steps: int | None = None
    strategy: str = ""  # if the model has strategies
    rival: str = ""  # the strategy of the right side, in Compare
    #: The other parameters, and each `settings.NAME`, that are not at their defaults.
    values: Values = field(default_factory=dict)
    #: Where the right side differs: in those, or in controls of the world.
    right: Values = field(default_factory=dict)
    changes: tuple[Change, ...] = ()  # in mid-run
    label: str = field(default="", compare=False)
    #: The user's own strategy and settings, while a preset's strategy plays in their place.
    set_aside: tuple[str, Values] | None = field(default=None, compare=False)

    @property
    def parameters(self) -> Values:
        return _without_settings(self.values)

    @property
    def settings(self) -> Values:
        own = (name for name in self.values if name.startswith(SETTINGS))
        return {name.removeprefix(SETTINGS): self.values[name] for name in own}

    @property
    def change_list(self) -> list[str]:
        return list(map(str, self.changes))

    def value_of(self, control: str, menu: Menu) -> object:
        if self.world.has_control(control):
            return self.world.value_of(control, self.seed)
        return self.values.get(control, default_of(menu.spec.parameters[control]))

    # Changes in mid-run

    def with_changes(self, lines: object, menu: Menu) -> Self:
        changes = checked_changes(menu.spec, lines)
        if len(changes) > MAX_CHANGES:
            problem = f"has over {MAX_CHANGES} changes, the dashboard's limit; use noah run"
            raise InputError(CHANGE_LIST.name, problem)
        self.after(changes, menu)  # which holds them to the dashboard's limits
        return replace(self, changes=tuple(changes))

    def after(self, changes: Iterable[Change], menu: Menu) -> Self:
        """With the values that these leave, and no changes."""
        after = replace(self, changes=())
        for name, value in (pair for one in changes for pair in values_set([one]).items()):
            after = after.changed(name, as_text(value), menu)
        return after

    def following(self, run: Self, controls: Iterable[str], menu: Menu) -> Self:
        """With the values that a run has for these."""
        after = self
        for control in controls:
            if not is_same(value := run.value_of(control, menu), after.value_of(control, menu)):
                with suppress(InputError):  # it does not fit what waits for Reset
                    after = after.changed(control, value, menu)
        return after

    def moved_from(self, old: Self, menu: Menu) -> list[str]:
        """The controls of parameters that differ. A group's switch is last, as the rest set it."""
        names = dict.fromkeys([*self.world.values(), *old.parameters, *self.parameters])
        controls = (
            name for name in names if self.world.has_control(name) or name in menu.adjustable
        )
        moved = (n for n in controls if not is_same(self.value_of(n, menu), old.value_of(n, menu)))
        return sorted(moved, key=lambda name: name.endswith(".enabled"))

    # The two sides of Compare

    @cached_property
    def right_side(self) -> Self:
        """It raises if what is in `right` does not fit the left side."""
        others = {n: v for n, v in self.right.items() if n not in self._right_of_world}
        world, values = self.world.differing(self._right_of_world), self.parameters | others
        shared = (one for one in self.changes if values_set([one]).keys().isdisjoint(self.right))
        side = replace(self, world=world, strategy=self.rival, values=values, changes=(*shared,))
        return replace(side, rival="", right={})

    def sides(self, with_rival: bool, menu: Menu) -> list[Self]:
        """Each is named by its strategy, and by the values in which the two differ."""
        left = replace(self, rival="", right={})
        if not with_rival:
            return [replace(left, label=self.strategy)]
        sides = left, self.right_side
        values = [side._shown(_without_settings(self.right), menu) for side in sides]
        labels = []
        for side, own, other in zip(sides, values, values[::-1], strict=True):
            differing = spelled(
                {
                    _short(name, own): getattr(value, "name", value)
                    for name, value in own.items()
                    if name not in other or not is_same(value, other[name])
                }
            )
            both = side.strategy and differing and f"{side.strategy} ({differing})"
            labels.append(both or side.strategy or differing)
        if labels[0] == labels[1]:
            labels = [f"{labels[0]}, {side}".removeprefix(", ") for side in ("left", "right")]
        return [replace(side, label=label) for side, label in zip(sides, labels, strict=True)]

    def right_control(self, name: str, menu: Menu) -> str:
        """What a control is called on the right side."""
        return RIGHT + GAME * (name in menu.settings(self.rival)) + name.removeprefix(SETTINGS)

    def right_name(self, control: str, menu: Menu) -> str:
        """The reverse of `right_control`."""
        if (name := control.removeprefix(RIGHT)).startswith((GAME, SETTINGS)):
            return name.removeprefix(GAME)
        is_of_game = self.world.has_control(name) or name in menu.spec.parameters
        is_setting = name in menu.settings(self.rival) or bool(self.rival and not is_of_game)
        return SETTINGS * is_setting + name

    def fitted(self) -> tuple[Self, str]:
        """Without those values of the right side that the left has no room for now."""
        with suppress(InputError):
            _ = self.right_side  # which checks them
            return self, ""
        kept, gone = replace(self, right={}), {}
        for name, value in self.right.items():
            try:
                kept = kept._with_right(kept.right | {name: value})
            except InputError:
                gone[name] = value
        return kept, f"The right side's {spelled(gone)} no longer fits, and was left out."

    # Its controls

    def changed(self, control: str, given: object, menu: Menu) -> Self:
        """With one control changed, and any other that has to give way. `given` may be text."""
        if control == "seed":
            return replace(self, seed=checked_seed(Parameter(control, int).read(given)))
        if control == CHANGE_LIST.name:
            return self.with_changes(given, menu)
        if control == "steps" and menu.takes_steps:
            return replace(self, steps=count(control, given, 1, MAX_STEPS))
        if control == "strategy" and menu.names:
            kept = self.values if menu.checked(given) == self.strategy else self.parameters
            return replace(self, strategy=str(given), values=kept, set_aside=None)
        if control == "rival" and menu.names:
            same = menu.checked(given) == self.rival
            kept = self.right if same else _without_settings(self.right)
            return replace(self, rival=str(given), right=kept)
        if control.startswith(RIGHT):
            return self._with_right(self._right_after(self.right_name(control, menu), given, menu))
        if self.world.has_control(control):
            world = self.world.changed(control, given, self.seed)
            menu.require_repeatable(world.values())
            return replace(self, world=world)
        if control.startswith(SETTINGS) and menu.names:
            return self._with_setting(control.removeprefix(SETTINGS), given, menu)
        if control not in (known := menu.adjustable):
            names = [*known, *filter(self.world.has_control, self.world.parameters)]
            raise InputError("link", unknown("a parameter", control, names))
        return self._with_parameters(self.values | {control: menu.read(control, given)}, menu)

    def without(self, names: Collection[str], is_right: bool = False) -> Self:
        """With these at their defaults, which on the right are the left side's."""
        if is_right:
            return replace(self, right={n: v for n, v in self.right.items() if n not in names})
        return replace(self, values={n: v for n, v in self.values.items() if n not in names})

    def without_unknown(self, menu: Menu) -> tuple[Self, str]:
        """After an edit of the code. The text names the values that went."""

        def is_known(name: str, strategy: str) -> bool:
            if not name.startswith(SETTINGS):
                return name in menu.spec.parameters or self.world.has_control(name)
            has_fault = bool(strategy) and not menu.latest(strategy)
            return has_fault or name.removeprefix(SETTINGS) in menu.settings(strategy)

        left = {n: v for n, v in self.values.items() if not is_known(n, self.strategy)}
        right = {n: v for n, v in self.right.items() if not is_known(n, self.rival)}
        gone = {name.removeprefix(SETTINGS): value for name, value in (right | left).items()}
        return self.without(left).without(right, is_right=True), spelled(gone)

    # Whole runs

    def with_values(self, values: Values, menu: Menu) -> Self:
        """With these checked parameters in place of its own."""
        adjustable = menu.adjustable
        own = {n: menu.allowed(n, v) for n, v in values.items() if n in adjustable}
        after = replace(self.without(self.parameters), world=self.world.of(values))
        if values.get("steps") and menu.takes_steps:
            after = after.changed("steps", values["steps"], menu)
        after = after._with_parameters(menu.lasting | own | after.values, menu)
        return after.with_changes(values.get(CHANGE_LIST.name), menu)

    def with_strategy(self, strategy: str, settings: Mapping[str, object]) -> Self:
        """The settings must have been checked."""
        values = self.parameters | {SETTINGS + name: one for name, one in settings.items()}
        return replace(self, strategy=strategy, values=values, set_aside=None)

    def with_own_strategy(self) -> Self:
        return self.with_strategy(*self.set_aside) if self.set_aside else self

    def taken_from(self, setup: Setup, menu: Menu, is_preset: bool = False) -> Self:
        """A strategy that is not in the menu is left out. That of a preset will leave with it."""
        own = self.with_own_strategy()
        after = own.with_values(replace(setup, values=menu.lasting | setup.values).checked(), menu)
        if "seed" in setup.values:
            after = after.changed("seed", setup.values["seed"], menu)
        if (strategy := setup.values.get("strategy", own.strategy)) not in menu.names:
            return after
        if "strategy" in setup.values:
            aside = (own.strategy, own.settings) if is_preset else None
            after = replace(after.with_strategy(strategy, {}), set_aside=aside)
        if setup.settings and (code := menu.latest(strategy)):
            checked_settings(code, setup.settings)
        for name, value in setup.settings.items():
            after = after._with_setting(name, value, menu)
        return after

    @cached_property
    def _right_of_world(self) -> Values:
        return {name: one for name, one in self.right.items() if self.world.has_control(name)}

    def _shown(self, names: Collection[str], menu: Menu) -> Values:
        """The values of these controls, and the settings that were set."""
        usual = {name: default_of(one) for name, one in menu.adjustable.items() if name in names}
        world = {n: self.world.value_of(n, self.seed) for n in names if self.world.has_control(n)}
        own = {n: v for n, v in self.values.items() if n in names or n.startswith(SETTINGS)}
        return world | usual | own

    def _right_after(self, name: str, given: object, menu: Menu) -> Values:
        if self.world.has_control(name):
            others = self.without(self._right_of_world, is_right=True).right
            right = self.world.right_after(self._right_of_world, name, given, self.seed)
            menu.require_repeatable(self.world.differing(right).values())
            return right | others
        if name.startswith(SETTINGS):
            values = self.right_side.changed(name, given, menu).values.items()
            return _without_settings(self.right) | {
                n: v for n, v in values if n.startswith(SETTINGS)
            }
        if name not in (known := menu.adjustable):
            raise InputError("link", unknown("a parameter", name, known))
        self.right_side.changed(name, given, menu)  # which refuses a run that is too long
        return self.right | {name: menu.read(name, given)}

    def _with_right(self, right: Values) -> Self:
        after = replace(self, right=right)
        _ = after.right_side  # which checks them
        return after

    def _with_parameters(self, values: Values, menu: Menu) -> Self:
        known = menu.spec.parameters
        usual = [n for n in values if n in known and is_same(values[n], default_of(known[n]))]
        menu.require_short(values | {"steps": self.steps})
        return replace(self, values=values).without(usual)

    def _with_setting(self, name: str, value: object, menu: Menu) -> Self:
        if (code := menu.latest(self.strategy)) is None:  # its file has a fault, so none is known
            return replace(self, values=self.values | {SETTINGS + name: value})
        if name not in (known := menu.settings(self.strategy)):
            raise InputError("settings", unknown(f"a setting of {self.strategy}", name, known))
        settings = {n: v for n, v in self.settings.items() if n in known} | {name: value}
        checked = getattr(checked_settings(code, settings), name)
        if checked == known[name].default:
            del settings[name]
        elif type(checked) in (bool, int, float):
            settings[name] = checked
        return replace(self.with_strategy(self.strategy, settings), set_aside=self.set_aside)


def without_side(control: str) -> str:
    """Its name without the prefixes of the right side."""
    return control.removeprefix(RIGHT + GAME).removeprefix(RIGHT)


def _short(name: str, names: Collection[str]) -> str:
    """A setting keeps its prefix only beside a parameter of its name."""
    return name if (short := name.removeprefix(SETTINGS)) in names else short


def _without_settings(values: Values) -> Values:
    return {name: value for name, value in values.items() if not name.startswith(SETTINGS)}
