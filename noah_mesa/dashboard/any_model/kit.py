"""Any Mesa model in the dashboard, with no code written for the page."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from noah_mesa.core.code import Code
from noah_mesa.core.data import is_data, plain
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import Parameter, checked_seed, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Spec, Values, spelled
from noah_mesa.dashboard.any_model import views
from noah_mesa.dashboard.any_model.choices import STEPS, Choices
from noah_mesa.dashboard.any_model.frame import Camera
from noah_mesa.dashboard.any_model.game import Game, numbers_of
from noah_mesa.dashboard.choose import recipes
from noah_mesa.dashboard.choose.controls import (
    Control,
    around,
    as_text,
    own_control,
    own_value,
    slider,
)
from noah_mesa.dashboard.choose.recipes import Recipe, call, noah, pairs
from noah_mesa.dashboard.choose.source import ModelSource
from noah_mesa.dashboard.choose.uploads import SCENARIOS, values_in
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.kit import Changed, Kit
from noah_mesa.dashboard.limits import MAX_STEPS, MAX_UPLOAD_BYTES
from noah_mesa.experiments.replay import rerun_of

_RIVAL = "rival."
_HELP = [
    "# The page",
    "**Watch** one run, **compare** two with other parameters on one seed, or **explore** how a "
    "parameter changes what the model reports. The same **seed** gives the same run.",
    "The sliders are the arguments of the model's class. Their ranges are a guess, so type a value "
    "to go beyond. **Reset** reads the model's file again.",
    "Click an agent to inspect it. The list beside the space colours the agents by any attribute.",
]


@dataclass(eq=False)
class MesaKit(Kit):
    draw = staticmethod(views.draw)

    source: ModelSource
    first: Values  # the parameters that it was started with
    seed: int | None

    def __post_init__(self) -> None:
        self._reporters: dict[str, str] = {}  # for a model that has none, once it has been built

    @classmethod
    def launched(cls, setup: Setup) -> Self:
        values = setup.checked()
        count("steps", values.get("steps", STEPS), 1, MAX_STEPS)
        return cls(
            ModelSource(setup.spec), values, setup.seed() if "seed" in setup.values else None
        )

    def first_choices(self) -> Choices:
        return self._with(Choices(seed=checked_seed(self.seed)), self.first)

    def panel(self, choices: Choices, compares: bool) -> Values:
        offer = {"files": ",".join(SCENARIOS), "limit": MAX_UPLOAD_BYTES["world"]}
        steps = slider("steps", "Steps", choices.steps, 1, max(10 * STEPS, choices.steps))
        rival = self._controls({**choices.values, **choices.rival}, _RIVAL)
        for one in rival:
            one["changed"] = one["name"].removeprefix(_RIVAL) in choices.rival
        hint = "To compare, change a parameter under The right side." if not choices.rival else ""
        return {
            "offer": offer | {"upload": "A scenario (JSON, TOML), of up to 1 MB"},
            "game": {"seed": str(choices.seed), "hint": compares and hint},
            "controls": {"world": [*self._controls(choices.values), steps], "rival": rival},
            "folds": {"rival": "The right side"} if compares else {},
        }

    def heading(self, choices: Choices) -> Values:
        about = inspect.cleandoc(self._model.make.__doc__ or "").split("\n\n")[0]
        return {"changes": "", "illegal": "", "help": [*filter(None, [about]), *_HELP]}

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        name = control.removeprefix(_RIVAL)
        if control == "seed":
            return replace(choices, seed=checked_seed(Parameter(name, int).read(value))), ""
        if control == "steps":
            return replace(choices, steps=count(name, value, 1, MAX_STEPS)), ""
        if name not in (known := self.source.adjustable):
            raise InputError("link", unknown("a parameter", control, known))
        checked = own_value(known[name], value, self._first(known[name]))
        if name != control:
            return replace(choices, rival={**choices.rival, name: checked}), ""
        return self._with(choices, {**choices.values, name: checked}), ""

    def restored(self, choices: Choices, fold: str) -> Changed:
        return replace(choices, rival={}), ""

    def after_loading(self, choices: Choices) -> Changed:
        own, both = self.spec.own, {**choices.rival, **choices.values}
        rival = {name: value for name, value in choices.rival.items() if name in own}
        gone = {name: value for name, value in both.items() if name not in own}
        return self._with(replace(choices, rival=rival), choices.values), spelled(gone)

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        if Path(name).suffix.lower() not in SCENARIOS:
            raise InputError(name, f"must be a scenario ({', '.join(SCENARIOS)})")
        given, choices = values_in(name, data, self.spec), self._afresh(choices.seed)
        for control in (*self.source.adjustable, "steps", "seed"):
            if control in given:
                choices, _ = self.changed(choices, control, given[control])
        return choices, f"Read {name}."

    def query(self, choices: Choices) -> dict[str, Any]:
        values = {**choices.values, **{_RIVAL + n: value for n, value in choices.rival.items()}}
        texts = {name: as_text(value) for name, value in values.items() if is_data(value)}
        return {"seed": choices.seed, "steps": choices.steps} | texts

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        """What it leaves out is at the model's default."""
        choices, words = self._afresh(checked_seed(None)), []
        for name, text in given.items():
            try:
                choices, _ = self.changed(choices, name, text)
            except InputError as error:
                words.append(f"A part of your link was left out. {error}.")
        return choices if len(words) < len(given) else self.first_choices(), words

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        return choices.sides(with_rival, self.spec.defaults)

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        game = Game(choices, self.source)
        if not game.failure:
            self._reporters = game.reporters
        return game, Camera(game)

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        """By way of `sweep` and `replay`, which know how each Mesa model takes its seed."""
        python, commands = ["from noah_mesa import replay, sweep"], []
        for one in games:
            made = call("sweep", {"vary": {}, "seeds": 1} | self._keywords(one))
            again = f"model = replay(runs.iloc[0], model_class={recipes.name_of(self._model)!r})"
            python.append(f"runs = {made}\nprint(runs)\n{again}")
            commands.append(noah("run", *self._flags(one)))
        return Recipe("\n\n".join(python), "\n".join(commands))

    def scenario_json(self, choices: Choices) -> bytes:
        values = {name: value for name, value in choices.values.items() if is_data(value)}
        model = replace(self._model, name=recipes.name_of(self._model))
        values |= {"steps": choices.steps, "model": model}
        return scenario_json(self.spec, values, Path(), seed=choices.seed)

    def setups(self, games: Sequence[Choices]) -> tuple[list[Setup], Values]:
        spec = self.source.load()
        return [_setup_of(game, spec) for game in games], {"model_reporters": self._reporters}

    def suggestions(self, choices: Choices) -> dict[str, str]:
        return {one["name"]: around(one) for one in self._controls(choices.values)}

    def sweep_setup(self, form: SweepForm) -> tuple[Setup, Values]:
        spec, choices = self.source.load(), form.choices
        self._reporters = numbers_of(spec.build(dict(choices.values), choices.seed), spec)
        return _setup_of(choices, spec), {"model_reporters": self._reporters}

    def require_playable(self, values: Values) -> None:
        count("steps", values.get("steps") or STEPS, 1, MAX_STEPS)
        for name, one in self.source.adjustable.items():
            if isinstance(values.get(name), int | float):
                own_value(one, values[name], self._first(one))

    def sweep_recipe(self, form: SweepForm) -> Recipe:
        fixed = {n: value for n, value in form.choices.values.items() if n not in form.vary}
        choices = replace(form.choices, values=fixed)
        made = call("sweep", {"vary": form.vary, "seeds": form.seeds} | self._keywords(choices))
        return Recipe(
            f"from noah_mesa import plot_sweep, sweep\n\nruns = {made}\nplot_sweep(runs)",
            noah("sweep", *recipes.varied(form.vary, form.seeds), *self._flags(choices)),
        )

    def choices_of(self, row: pd.Series, present: Choices) -> Changed:
        objects = {n: v for n, v in present.values.items() if not is_data(v)}
        _, values, seed, doubt = rerun_of(row, self.source.load().model, **objects)
        steps = values.get("steps") or max(1, int(row.get("steps_played", STEPS)))
        self.require_playable(values := values | {"steps": steps})
        return self._with(replace(present, seed=seed), values), doubt

    @property
    def _model(self) -> Code:
        assert self.spec.model
        return self.spec.model

    def _first(self, parameter: Parameter) -> Any:
        return self.first.get(parameter.name, parameter.default)

    def _afresh(self, seed: int) -> Choices:
        """With what only the start can give: an object, or a value that has no default."""
        own = {n: v for n, v in self.first.items() if n not in self.spec.defaults or not is_data(v)}
        return self._with(Choices(seed=seed), own)

    def _with(self, choices: Choices, values: Mapping[str, Any]) -> Choices:
        usual = self.spec.defaults
        kept = {
            name: value
            for name, value in values.items()
            if name in self.spec.own
            and not (name in usual and is_data(value) and plain(value) == plain(usual[name]))
        }
        return replace(choices, values=kept, steps=values.get("steps") or choices.steps)

    def _controls(self, values: Mapping[str, Any], prefix: str = "") -> list[Control]:
        own = self.source.adjustable.items()
        return [own_control(prefix + name, one, values, self._first(one)) for name, one in own]

    def _keywords(self, choices: Choices) -> Values:
        keywords = {"model_class": recipes.name_of(self._model), "steps": choices.steps}
        more = {"parameters": recipes.keywords(choices.values), "model_reporters": self._reporters}
        return keywords | {name: one for name, one in more.items() if one} | {"seed": choices.seed}

    def _flags(self, choices: Choices) -> list[str]:
        words = ["--model", recipes.name_of(self._model), "--steps", str(choices.steps)]
        words += [word for name in self._reporters for word in ("--reporter", name)]
        return [*words, *pairs("--param", choices.values), "--seed", str(choices.seed)]


def _setup_of(choices: Choices, spec: Spec) -> Setup:
    return Setup(spec).changed({**choices.values, "steps": choices.steps})
