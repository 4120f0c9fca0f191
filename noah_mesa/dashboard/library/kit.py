"""A model of the library in the dashboard: as it stands, or as a user has changed it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import pandas as pd

from noah_mesa.core.code import Code, CodeListParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import OWN, Parameter, checked_seed, checked_settings
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Spec, Values, spelled
from noah_mesa.dashboard.choose.controls import Control, around, as_text, control, own_control
from noah_mesa.dashboard.choose.menu import Menu, strategy_of
from noah_mesa.dashboard.choose.recipes import Recipe, name_of
from noah_mesa.dashboard.choose.source import Source
from noah_mesa.dashboard.choose.uploads import SCENARIOS, values_in
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.kit import Changed, Kit
from noah_mesa.dashboard.library import recipes, views
from noah_mesa.dashboard.library.choices import (
    RIGHT,
    SETTINGS,
    Choices,
    adjustable,
    checked_value,
    default_of,
    require_short,
    steps_of,
)
from noah_mesa.dashboard.library.game import Camera, Game
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.experiments.replay import rerun_of, without_hash

_HELP = (
    "# The page",
    "**Watch** one run, **compare** two strategies on one seed, or **explore** how a parameter "
    "changes the outcome. The same **seed** gives the same run.",
    "A slider spans the usual values, so type one to go beyond. Point at the map to read a cell. "
    "**Reset** reads your files again.",
)


@dataclass(eq=False)
class LibraryKit(Kit):
    draw = staticmethod(views.draw)

    menu: Menu
    first: Choices
    seeded: bool

    def __post_init__(self) -> None:
        self.source, self.strategies = self.menu.model, self.menu.names

    @classmethod
    def launched(cls, setup: Setup) -> Self:
        name, own = strategy_of(setup, parameter := setup.strategy)
        values = setup.loaded(but=["strategy"]).checked()
        for key, code in list(values.items()):
            if isinstance(code, Code) and code.parts is not None:
                values[key] = [part.name for part in code.parts]
                theirs = (part for part in code.parts if part.name not in parameter.built_in)
                own |= {part.name: Source.of(parameter, part) for part in theirs}
        menu = Menu(parameter, own, setup.spec)
        rival = next(one for one in reversed(parameter.built_in) if one != name)
        # A user's own parameter may have an object, or be beyond the page's limits.
        unchecked = {n: value for n, value in values.items() if n in setup.spec.own}
        first = Choices(seed=setup.seed(), strategy=name, rival=rival, values=unchecked)
        values = {n: value for n, value in values.items() if n not in (*unchecked, "strategy")}
        if code := menu.latest(name):
            checked_settings(code, setup.settings)
            values |= {SETTINGS + n: value for n, value in setup.settings.items()}
        return cls(menu, _changed(first, values, menu), "seed" in setup.values)

    @property
    def loads(self) -> int:
        return self.menu.loads

    @property
    def edits(self) -> int:
        return self.menu.edits

    def settings(self) -> list[Parameter]:
        return self.menu.all_settings()

    def first_choices(self) -> Choices:
        return self.first if self.seeded else replace(self.first, seed=checked_seed(None))

    def panel(self, choices: Choices, compares: bool) -> Values:
        controls: dict[str, list[Control]] = {"world": [], "settings": []}
        for one in self._controls(choices):
            controls.setdefault(one["fold"], []).append(one)
        folds = {name: name for name in controls if name != "world"}
        folds["settings"] = "Strategy's settings"
        if compares:
            folds["rival"] = "The right side"
            right = self._controls(choices.right_side, RIGHT)
            controls["rival"] = [
                one | {"changed": one["name"].removeprefix(RIGHT) in choices.right}
                for one in right
                if one["fold"] in ("world", "settings")
            ]
        return {
            "offer": {
                "presets": {name: preset.about for name, preset in self.spec.presets.items()},
                "strategies": self.menu.names,
                "files": ",".join(SCENARIOS),
                "upload": "A scenario (JSON, TOML), of up to 1 MB",
                "limit": MAX_UPLOAD_BYTES["world"],
            },
            "game": {
                "strategy": choices.strategy,
                "rival": choices.rival if compares else None,
                "seed": str(choices.seed),
            },
            "controls": controls,
            "folds": folds,
        }

    def heading(self, choices: Choices) -> Values:
        return {"changes": "", "illegal": "", "help": [*self.spec.help, *_HELP]}

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        return choices.changed(control, value, self.menu), ""

    def restored(self, choices: Choices, fold: str) -> Changed:
        if fold == "rival":
            return replace(choices, right={}), ""
        names = [one["name"] for one in self._controls(choices) if one["fold"] == fold]
        return replace(
            choices, values={n: v for n, v in choices.values.items() if n not in names}
        ), ""

    def after_loading(self, choices: Choices) -> Changed:
        kept: dict[str, Values] = {}
        gone: Values = {}
        for side, strategy in (("values", choices.strategy), ("right", choices.rival)):
            known = {*adjustable(self.menu, strategy), *self.spec.own}
            kept[side] = {n: v for n, v in getattr(choices, side).items() if n in known}
            gone |= {n: v for n, v in getattr(choices, side).items() if n not in known}
        return replace(choices, values=kept["values"], right=kept["right"]), spelled(gone)

    def with_preset(self, choices: Choices, name: str) -> Changed:
        if name not in (presets := self.spec.presets):
            raise InputError("preset", unknown("a preset", name, presets))
        own = choices.set_aside or choices.strategy
        after = self._afresh(choices, {"strategy": own} | presets[name].values)
        return replace(after, set_aside=own), f"{name}: {presets[name].about}."

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        if Path(name).suffix.lower() not in SCENARIOS:
            raise InputError(name, f"must be a scenario ({', '.join(SCENARIOS)})")
        given, known = values_in(name, data, self.spec), ("seed", *self.spec.parameters)
        values = {n: v for n, v in given.items() if n in known or n.startswith(SETTINGS)}
        return self._afresh(choices, values), f"Read {name}."

    def query(self, choices: Choices) -> dict[str, Any]:
        values = {**choices.values, **{RIGHT + n: value for n, value in choices.right.items()}}
        texts = {name: as_text(value) for name, value in values.items() if is_data(value)}
        return {"seed": choices.seed, "strategy": choices.strategy, "rival": choices.rival} | texts

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        """What it leaves out is at the model's default."""
        choices, words = self._afresh(self.first_choices(), {}), []
        for name in sorted(given, key=_order):
            try:
                choices = choices.changed(name, given[name], self.menu)
            except InputError as error:
                words.append(f"A part of your link was left out. {error}.")
        return choices if len(words) < len(given) else self.first_choices(), words

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        return choices.sides(with_rival)

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        steps = steps_of(self.menu, choices.values)
        game = Game(choices, steps, lambda: self.setups([choices])[0][0])
        return game, Camera(game)

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        return recipes.game_recipe(games, self.menu)

    def scenario_json(self, choices: Choices) -> bytes:
        values = {n: value for n, value in choices.parameters.items() if is_data(value)}
        values |= {"strategy": choices.strategy, "settings": choices.settings or None}
        if model := self.spec.model:
            values["model"] = replace(model, name=name_of(model))
        return scenario_json(self.spec, values, Path(), seed=choices.seed)

    def setups(self, games: Sequence[Choices]) -> tuple[list[Setup], Values]:
        spec = self.source.load()
        strategies = {name: self.menu.load(name) for name in {game.strategy for game in games}}
        world = partial(self._world, spec, strategies)
        return [
            world(game).changed({"strategy": strategies[game.strategy], "settings": game.settings})
            for game in games
        ], {}

    def suggestions(self, choices: Choices) -> dict[str, str]:
        """Never a parameter that names code, since the runner loads any file that it is given."""
        controls = self._controls(choices)
        return {one["name"]: around(one) for one in controls if one["name"] not in self._lists}

    def sweep_setup(self, form: SweepForm) -> tuple[Setup, Values]:
        choices = _as_swept(form)
        setup = self._world(self.source.load(), {}, choices)
        strategies = [self.menu.load(name) for name in form.strategies]
        return setup, {"vary": form.vary | {"strategy": strategies}, "settings": choices.settings}

    def require_playable(self, values: Values) -> None:
        require_short(self.menu, values)
        for name, one in self.source.adjustable.items():
            if name in values and values[name] != self.first.values.get(name):
                checked_value(one, values[name], self.menu)

    def sweep_recipe(self, form: SweepForm) -> Recipe:
        vary = form.vary | {"strategy": form.strategies}
        return recipes.sweep_recipe(_as_swept(form), vary, form.seeds, self.menu)

    def choices_of(self, row: pd.Series, present: Choices) -> Changed:
        names = {n: without_hash(row[n], row[f"{n}_hash"]) for n in ("strategy", *self._lists)}
        code = {n: self._loaded(n, text, {}) for n, text in names.items() if n != "strategy"}
        code["strategy"] = self.menu.load(names["strategy"])
        objects = {n: v for n, v in present.values.items() if not is_data(v)}
        _, values, seed, doubt = rerun_of(row, self.source.load().model, **code, **objects)
        settings = {SETTINGS + n: value for n, value in values.pop("settings").items()}
        values = {n: value for n, value in (values | names).items() if n not in objects}
        return self._afresh(present, values | settings | {"seed": seed}), doubt

    @property
    def _lists(self) -> dict[str, CodeListParameter]:
        parameters = self.spec.parameters.items()
        return {name: one for name, one in parameters if isinstance(one, CodeListParameter)}

    def _loaded(self, name: str, text: str, loaded: dict[str, Code]) -> Code:
        """A list of code, from the menu. `loaded` keeps each file from being run twice."""
        for entry in set(entries := self._lists[name].entries(text)).difference(loaded):
            loaded[entry] = self.menu.load(entry)
        return Code.of_parts(loaded[entry] for entry in entries)

    def _world(self, spec: Spec, loaded: dict[str, Code], choices: Choices) -> Setup:
        """Without the strategy."""
        values = {n: value for n, value in choices.parameters.items() if n in spec.parameters}
        lists = {n: self._loaded(n, values[n], loaded) for n in self._lists.keys() & values}
        return Setup(spec).changed(values | lists)

    def _afresh(self, choices: Choices, values: Values) -> Choices:
        """With only these values, and what only the start can give, such as an object."""
        own = self.first.values.items()
        kept = {n: v for n, v in own if n in self.spec.own and n not in self.spec.defaults}
        return _changed(replace(choices, values=kept), values, self.menu)

    def _controls(self, choices: Choices, prefix: str = "") -> list[Control]:
        """Each says in which `fold` it stands."""
        return [
            _control(prefix + name, one, choices.values.get(name, default_of(one)), self.menu)
            | {"fold": "settings" if name.startswith(SETTINGS) else one.topic or "world"}
            for name, one in adjustable(self.menu, choices.strategy).items()
            if name != "steps" or name in choices.values
        ]


def _control(name: str, one: Parameter, value: Any, menu: Menu) -> Control:
    if one.group == OWN:
        return own_control(name, one, {one.name: value}, one.default)
    if one.usual:
        one = replace(one, low=min(one.usual[0], value), high=max(one.usual[1], value))
    plain = control(name, replace(one, default=default_of(one)), value)
    if isinstance(one, CodeListParameter):
        return plain | {"kind": "picks", "options": menu.names, "doc": ""}
    return plain


def _order(control: str) -> tuple[bool, bool]:
    """A strategy comes before its settings, and the left side before what differs from it."""
    return control not in ("strategy", "rival"), control.startswith(RIGHT)


def _changed(choices: Choices, values: Values, menu: Menu) -> Choices:
    for name in sorted(values, key=_order):
        choices = choices.changed(name, values[name], menu)
    return choices


def _as_swept(form: SweepForm) -> Choices:
    choices: Choices = form.choices
    values = choices.values if choices.strategy in form.strategies else choices.parameters
    return replace(choices, values={n: value for n, value in values.items() if n not in form.vary})
