"""One model in the dashboard: its code, its choices, and the runs that those stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import pandas as pd

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.code import Code
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, shown, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.parameters import Parameter, checked_seed
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose import link, recipes, setup_panel, uploads
from noah_mesa.dashboard.choose.choices import RIGHT, SETTINGS, Choices, without_side
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.limits import STEPS
from noah_mesa.dashboard.panels import Camera, Game, Panels, reporters_for
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.experiments.replay import rerun_of, without_hash

#: Choices after a change, and a sentence on what else it has done, if anything.
Changed = tuple[Choices, str]


class Kit:
    """One serves every tab. It holds no state of theirs."""

    def __init__(self, setup: Setup, panels: Panels) -> None:
        """Only this, and never the browser, can name code to load."""
        self.panels = panels
        self.menu = menu = Menu(setup, panels.world.parameters)
        if "steps" in setup.values and not menu.takes_steps:
            raise InputError("steps", "the page plays this model to its end; leave this out")
        by_preset = setup.origins.get("strategy", "").startswith("preset ")
        default = setup.strategy.default if menu.names else ""
        usual = Choices(
            seed=setup.seed(),
            world=panels.world(),
            steps=STEPS if menu.takes_steps and not self.spec.declared.length else None,
            strategy=default if default in menu.names else next(iter(menu.names), ""),
            rival=menu.rival,
        )
        self.first = usual.taken_from(menu.launch, menu, by_preset)
        self._reporters: Values | None = None  # for a model that has none, once it has been built

    @property
    def spec(self) -> BoundSpec:
        return self.menu.spec

    def users_parameters(self, control: str) -> list[Parameter]:
        """Each parameter of a user's model, or setting of a strategy, that it may stand for."""
        name, menu = without_side(control), self.menu
        found = [self.spec.own[name]] if name in self.spec.own else []
        if control.startswith((RIGHT, SETTINGS)):
            settings = (menu.settings(one).get(name.removeprefix(SETTINGS)) for one in menu.names)
            found += filter(None, settings)
            if not found and name not in self.spec.parameters:  # its file may not have loaded yet
                return [Parameter(name)]
        return found

    # Set up

    def first_choices(self) -> Choices:
        is_seeded = "seed" in self.menu.launch.values
        return self.first if is_seeded else replace(self.first, seed=checked_seed(None))

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        after = choices.changed(control, value, self.menu)
        return _fitted(after, after.world.side_effects(choices.world, control, after.seed))

    def restored(self, choices: Choices, fold: str) -> Changed:
        after = setup_panel.restored(choices, fold, self.menu)
        return _fitted(after, after.world.side_effects(choices.world, fold, after.seed))

    def with_preset(self, choices: Choices, name: str) -> Changed:
        if name not in (presets := self.spec.presets):  # other text would be taken for a file
            raise InputError("preset", unknown("a preset", name, presets))
        after = choices.taken_from(read_setup(name, self.spec), self.menu, is_preset=True)
        return _fitted(after, f"{name}: {presets[name].about}.")

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        return _fitted(*uploads.with_upload(choices, name, data, self.menu))

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        """With a sentence on each part that was left out."""
        choices, lacking, faults = link.read_link(given, self.menu, self.first_choices())
        words = [f"A part of your link was left out. {fault}." for fault in faults]
        if lacking:
            playing = " against ".join(side.strategy for side in self.sides(choices, compares))
            words.append(
                f"This dashboard lacks {' and '.join(map(shown, lacking))}, so your link's world "
                f"is played by {playing}. To add a strategy, run: noah dashboard --strategy FILE"
            )
        return choices, words

    # Runs

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        return choices.sides(with_rival, self.menu)

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        """From the code as it is now. A fault in that is the game's `failure`."""
        game = self.panels.game(choices, lambda: self.setups([choices])[0])
        if not game.failure:
            self._reporters = game.reporters
        return game, self.panels.camera(game)

    def setups(self, games: Sequence[Choices]) -> list[Setup]:
        """One for each game. Each file of code is read once for them all."""
        spec, classes = self.menu.model.load(), self.menu.load_classes()
        load, setups = cache(self.menu.load), []
        for game in games:
            own: Values = {"strategy": load(game.strategy)} if game.strategy else {}
            game, _ = game.without_unknown(self.menu)
            own |= {"settings": game.settings} if own else {}
            lists = {
                name: Code.of_parts(map(load, one.entries(game.values[name])))
                for name, one in self.menu.lists.items()
                if name in game.values
            }
            world = {n: v for n, v in game.world.values().items() if n in spec.parameters}
            setup = Setup(spec, world, from_file=frozenset(world))
            run = {"steps": game.steps, CHANGE_LIST.name: game.change_list or None}
            setups.append(setup.changed(game.parameters | lists | classes | own | run))
        return setups

    def reporters(self, setup: Setup) -> Values:
        """The keywords of `sweep` that give a model with no reporters some."""
        if self._reporters is None and not (self.menu.names or self.spec.outcomes):
            dice = SharedDice(self.first.seed)
            self._reporters = reporters_for(dice.call(setup.spec.start, setup.arguments(), 1))
        return {"model_reporters": self._reporters} if self._reporters else {}

    def require_playable(self, values: Values) -> None:
        """Refuse a run that is over the dashboard's limits."""
        self.panels.world.of(values)
        self.menu.require_short(values)
        for name in self.spec.own.keys() & values:
            self.menu.allowed(name, values[name])

    def choices_of(self, row: pd.Series, present: Choices) -> Changed:
        """Those that play this very run, and any doubt of that. It raises if none do."""
        menu = self.menu
        if not menu.takes_steps and pd.notna(row.get("steps")):
            raise InputError("run", "was cut short by --steps; use noah replay")
        keys = ("strategy", *menu.lists) if menu.names else ()
        names = {name: without_hash(row[name]) for name in keys}
        was_given = bool(keys) and "strategy" in menu.spec.from_columns(dict(row))
        if keys and not was_given:  # the model's own choice
            names["strategy"] = menu.launch.strategy.default
        model, code = menu.model.load().model, menu.load_classes()
        if keys and names["strategy"] not in menu.names:
            problem = "played this run; start the dashboard with --strategy to add it"
            raise InputError("strategy", f"{names['strategy']} {problem}")
        if was_given:
            code["strategy"] = menu.load(names["strategy"])
        for name, one in menu.lists.items():
            code[name] = Code.of_parts(map(menu.load, one.entries(names[name])))
        objects = {name: value for name, value in present.parameters.items() if not is_data(value)}
        _, values, seed, doubt = rerun_of(row, model, **code, **objects)
        steps = self.first.steps and max(1, int(row["steps_played"]))
        start = replace(present, seed=seed, right={}, steps=values.get("steps") or steps)
        after = start.with_values(values | names | objects, menu)
        return after.with_strategy(names.get("strategy", ""), values.get("settings", {})), doubt

    # The code that repeats them

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        return recipes.game_recipe(games, self.menu, self._reporters or {}, self.panels.printed)

    def sweep_recipe(
        self, choices: Choices, vary: Mapping[str, Sequence[object]], seeds: int, target: Values
    ) -> Recipe:
        return recipes.sweep_recipe(choices, vary, seeds, self.menu, self._reporters or {}, target)


def _fitted(choices: Choices, remark: str) -> Changed:
    after, gone = choices.fitted()
    return after, f"{remark} {gone}".strip()
