"""Any model in the dashboard, by what its spec declares and what its simulation shows."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from noah_mesa.core.code import Code, CodeListParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import OWN, Parameter, checked_seed, checked_settings
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import BoundSpec, Values, spelled
from noah_mesa.dashboard.choose.controls import (
    Control,
    around,
    as_text,
    control,
    own_control,
    slider,
)
from noah_mesa.dashboard.choose.menu import Menu, strategy_of
from noah_mesa.dashboard.choose.recipes import Recipe, name_of
from noah_mesa.dashboard.choose.source import Source
from noah_mesa.dashboard.choose.uploads import SCENARIOS, values_in
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.general import recipes, views
from noah_mesa.dashboard.general.camera import Camera
from noah_mesa.dashboard.general.choices import (
    RIGHT,
    SETTINGS,
    STEPS,
    Choices,
    adjustable,
    checked_value,
    default_of,
    require_short,
    steps_of,
    stored,
)
from noah_mesa.dashboard.general.game import Game
from noah_mesa.dashboard.kit import Changed, Kit
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.experiments.replay import rerun_of, without_hash

_HELP = (
    "# The page",
    "**Watch** one run, **compare** two on one seed, or **explore** how a parameter changes the "
    "outcome. The same **seed** gives the same run.",
    "A slider spans the usual values, or a guess at them, so type one to go beyond. **Reset** "
    "reads your files again.",
    "Point at the map to read a cell. Click an agent to inspect and follow it. The list below the "
    "map colours the agents by any attribute.",
)


@dataclass(eq=False)
class GeneralKit(Kit):
    draw = staticmethod(views.draw)

    menu: Menu
    first: Choices
    seeded: bool

    def __post_init__(self) -> None:
        self.source, self.strategies = self.menu.model, self.menu.names
        self._reporters: Values | None = None  # for a model that has none, once it has been built

    @classmethod
    def launched(cls, setup: Setup) -> Self:
        spec = setup.spec
        parameter = setup.strategy if spec.has_strategies else None
        name, own = strategy_of(setup, parameter) if parameter else ("", {})
        values = setup.loaded(but=["strategy"]).checked()
        for key, code in list(values.items()):
            if parameter and isinstance(code, Code) and code.parts is not None:
                values[key] = [part.name for part in code.parts]
                theirs = (part for part in code.parts if part.name not in parameter.built_in)
                own |= {part.name: Source.of(parameter, part) for part in theirs}
        menu = Menu(parameter, own, spec)
        rival = (
            next((one for one in reversed(parameter.built_in) if one != name), name)
            if parameter
            else ""
        )
        # A user's own parameter may have an object, or be beyond the page's limits.
        unchecked = {n: value for n, value in values.items() if n in spec.own and n in setup.values}
        steps = None if spec.declared.length else STEPS
        first = Choices(
            seed=setup.seed(), steps=steps, strategy=name, rival=rival, values=unchecked
        )
        values = {n: value for n, value in values.items() if n not in (*spec.own, "strategy")}
        if name and (code := menu.latest(name)):
            checked_settings(code, setup.settings)
            values |= {SETTINGS + n: value for n, value in setup.settings.items()}
        kit = cls(menu, first, "seed" in setup.values)
        kit.first = kit._changed(first, values)
        return kit

    def first_choices(self) -> Choices:
        return self.first if self.seeded else replace(self.first, seed=checked_seed(None))

    def panel(self, choices: Choices, compares: bool) -> Values:
        controls: dict[str, list[Control]] = {"world": [], "settings": []}
        for one in self._controls(choices):
            controls.setdefault(one["fold"], []).append(one)
        if steps := choices.steps:
            controls["world"].append(slider("steps", "Steps", steps, 1, max(10 * STEPS, steps)))
        folds = {name: name for name in controls if name not in ("world", "settings")}
        folds |= {"settings": "Strategy's settings"} if self.strategies else {}
        is_alike = compares and not (choices.right or self.strategies)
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
                "presets": {name: preset.about for name, preset in self.spec.presets.items()}
                or None,
                "strategies": self.menu.names,
                "files": ",".join(SCENARIOS),
                "upload": "A scenario (JSON, TOML), of up to 1 MB",
                "limit": MAX_UPLOAD_BYTES["world"],
            },
            "game": {
                "strategy": choices.strategy,
                "rival": choices.rival if compares else None,
                "seed": str(choices.seed),
                "hint": is_alike and "To compare, change a parameter under The right side.",
            },
            "controls": controls,
            "folds": folds,
        }

    def heading(self, choices: Choices) -> Values:
        about = inspect.cleandoc(self.spec.model_class.__doc__ or "").split("\n\n")[:1]
        own = self.spec.declared.help or filter(None, about)
        return {"changes": "", "illegal": "", "help": [*own, *_HELP]}

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        return self._changed(choices, {control: value}), ""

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
        after = self._afresh(choices, ({"strategy": own} if own else {}) | presets[name].values)
        return replace(after, set_aside=own), f"{name}: {presets[name].about}."

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        if Path(name).suffix.lower() not in SCENARIOS:
            raise InputError(name, f"must be a scenario ({', '.join(SCENARIOS)})")
        given, known = values_in(name, data, self.spec), ("seed", *self.spec.parameters)
        values = {n: v for n, v in given.items() if n in known or n.startswith(SETTINGS)}
        return self._afresh(choices, values), f"Read {name}."

    def query(self, choices: Choices) -> dict[str, Any]:
        left, right = (stored(one, self.spec) for one in (choices.values, choices.right))
        values = left | {RIGHT + name: value for name, value in right.items()}
        texts = {name: as_text(value) for name, value in values.items() if is_data(value)}
        more = {"steps": choices.steps, "strategy": choices.strategy, "rival": choices.rival}
        return {"seed": choices.seed} | {name: one for name, one in more.items() if one} | texts

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        """What it leaves out is at the model's default."""
        choices, words = self._afresh(self.first_choices(), {}), []
        for name in sorted(given, key=_order):
            try:
                choices = self._changed(choices, {name: given[name]})
            except InputError as error:
                words.append(f"A part of your link was left out. {error}.")
        return choices if len(words) < len(given) else self.first_choices(), words

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        defaults = {n: default_of(one) for n, one in adjustable(self.menu, "").items()}
        return choices.sides(with_rival, defaults)

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        steps = steps_of(self.menu, {**choices.values, "steps": choices.steps})
        game = Game(choices, steps, lambda: self._setups([choices])[0])
        if not game.failure:
            self._reporters = game.reporters
        return game, Camera(game)

    def align(self, cameras: Sequence[Camera], before: Sequence[Camera]) -> None:
        for camera in cameras:
            camera.colouring = cameras[0].colouring
        for camera, earlier in zip(cameras, before, strict=False):
            camera.layer = earlier.layer
            if earlier.colouring.is_chosen:
                camera.colouring.choose(str(earlier.colouring.by))

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        return recipes.game_recipe(games, self.spec, self._reporters or {})

    def scenario_json(self, choices: Choices) -> bytes:
        values = {n: value for n, value in choices.parameters.items() if is_data(value)}
        values["steps"] = choices.steps
        if self.strategies:
            values |= {"strategy": choices.strategy, "settings": choices.settings or None}
        if model := self.spec.model:
            values["model"] = replace(model, name=name_of(model))
        return scenario_json(self.spec, values, Path(), seed=choices.seed)

    def setups(self, games: Sequence[Choices]) -> tuple[list[Setup], Values]:
        setups = self._setups(games)
        return setups, self._added_to(setups[0])

    def suggestions(self, choices: Choices) -> dict[str, str]:
        """Never a parameter that names code, since the runner loads any file that it is given."""
        controls = self._controls(choices)
        return {one["name"]: around(one) for one in controls if one["name"] not in self._lists}

    def sweep_setup(self, form: SweepForm) -> tuple[Setup, Values]:
        choices = _as_swept(form)
        setup = self._world(self.source.load(), {}, choices)
        if not self.strategies:
            return setup, self._added_to(setup)
        strategies = [self.menu.load(name) for name in form.strategies]
        return setup, {"vary": form.vary | {"strategy": strategies}, "settings": choices.settings}

    def require_playable(self, values: Values) -> None:
        require_short(self.menu, values)
        for name, one in self.source.adjustable.items():
            if isinstance(values.get(name), int | float):
                checked_value(one, values[name], self.menu, self.first.values)

    def sweep_recipe(self, form: SweepForm) -> Recipe:
        vary = form.vary | ({"strategy": form.strategies} if self.strategies else {})
        choices, reporters = _as_swept(form), self._reporters or {}
        return recipes.sweep_recipe(choices, vary, form.seeds, self.spec, reporters)

    def choices_of(self, row: pd.Series, present: Choices) -> Changed:
        keys = ("strategy", *self._lists) if self.strategies else ()
        names = {name: without_hash(row[name], row[f"{name}_hash"]) for name in keys}
        code = {
            name: self._loaded(name, text, {}) if name in self._lists else self.menu.load(text)
            for name, text in names.items()
        }
        objects = {n: v for n, v in present.values.items() if not is_data(v)}
        _, values, seed, doubt = rerun_of(row, self.source.load().model, **code, **objects)
        settings = {SETTINGS + n: value for n, value in values.pop("settings", {}).items()}
        values = {n: value for n, value in (values | names).items() if is_data(value)}
        steps = values.pop("steps", None) or (self.first.steps and max(1, int(row["steps_played"])))
        start = replace(present, steps=None, seed=seed)
        return self._afresh(start, values | settings | ({"steps": steps} if steps else {})), doubt

    def _setups(self, games: Sequence[Choices]) -> list[Setup]:
        spec = self.source.load()
        loaded = {name: self.menu.load(name) for name in {g.strategy for g in games} if name}
        return [
            self._world(spec, loaded, game).changed(
                {"strategy": loaded[game.strategy], "settings": game.settings} if loaded else {}
            )
            for game in games
        ]

    def _added_to(self, setup: Setup) -> Values:
        """The keywords of `sweep` that give a model with no reporters some."""
        if self._reporters is None and not self.strategies:
            dice = SharedDice(self.first.seed)
            self._reporters = dice.call(setup.spec.start, setup.arguments(), 1).numbers()
        return {"model_reporters": self._reporters} if self._reporters else {}

    @property
    def _lists(self) -> dict[str, CodeListParameter]:
        parameters = self.spec.parameters.items()
        return {name: one for name, one in parameters if isinstance(one, CodeListParameter)}

    def _loaded(self, name: str, text: str, loaded: dict[str, Code]) -> Code:
        """A list of code, from the menu. `loaded` keeps each file from being run twice."""
        for entry in set(entries := self._lists[name].entries(text)).difference(loaded):
            loaded[entry] = self.menu.load(entry)
        return Code.of_parts(loaded[entry] for entry in entries)

    def _world(self, spec: BoundSpec, loaded: dict[str, Code], choices: Choices) -> Setup:
        """Without the strategy."""
        values = {n: value for n, value in choices.parameters.items() if n in spec.parameters}
        lists = {n: self._loaded(n, values[n], loaded) for n in self._lists.keys() & values}
        return Setup(spec).changed(values | lists | {"steps": choices.steps})

    def _afresh(self, choices: Choices, values: Values) -> Choices:
        """With only these values, and what only the start can give, such as an object."""
        own = self.first.values.items()
        kept = {
            n: v
            for n, v in own
            if n in self.spec.own and not (n in self.spec.defaults and is_data(v))
        }
        return self._changed(replace(choices, values=kept), values)

    def _changed(self, choices: Choices, values: Values) -> Choices:
        for name in sorted(values, key=_order):
            choices = choices.changed(name, values[name], self.menu, self.first.values)
        return choices

    def _controls(self, choices: Choices, prefix: str = "") -> list[Control]:
        """Each says in which `fold` it stands."""
        every = adjustable(self.menu, choices.strategy).items()
        values = {name: choices.values.get(name, default_of(one)) for name, one in every}
        return [
            _control(prefix + name, one, values[name], self.first.values.get(name), self.menu)
            | {"fold": "settings" if name.startswith(SETTINGS) else one.topic or "world"}
            for name, one in every
            if one.choices or is_data(values[name]) or name not in choices.values
        ]


def _control(name: str, one: Parameter, value: Any, first: Any, menu: Menu) -> Control:
    if one.group == OWN:
        return own_control(name, one, {one.name: value}, one.default if first is None else first)
    if one.usual:
        one = replace(one, low=min(one.usual[0], value), high=max(one.usual[1], value))
    plain = control(name, replace(one, default=default_of(one)), value)
    if isinstance(one, CodeListParameter):
        return plain | {"kind": "picks", "options": menu.names, "doc": ""}
    return plain


def _order(control: str) -> tuple[bool, bool]:
    """A strategy comes before its settings, and the left side before what differs from it."""
    return control not in ("strategy", "rival"), control.startswith(RIGHT)


def _as_swept(form: SweepForm) -> Choices:
    choices: Choices = form.choices
    values = choices.values if choices.strategy in form.strategies else choices.parameters
    return replace(choices, values={n: value for n, value in values.items() if n not in form.vary})
