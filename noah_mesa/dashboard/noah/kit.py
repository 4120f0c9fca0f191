"""Noah's game in the dashboard: as it stands, or as a user has changed it."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from noah_mesa.agents.checks import InputError, shown, unknown
from noah_mesa.core.code import Code
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.parameters import Parameter, values_of
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import NOT_LEGAL, BoundSpec, Values
from noah_mesa.dashboard.choose.controls import Control, around, as_text, own_value
from noah_mesa.dashboard.choose.menu import strategy_of
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.choose.source import Source
from noah_mesa.dashboard.choose.uploads import SCENARIOS
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.kit import Changed, Kit
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.noah import views
from noah_mesa.dashboard.noah.choose import controls, link, recipes, uploads
from noah_mesa.dashboard.noah.choose.choices import GAME, Choices, new_seed
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.dashboard.noah.help import help_for, listed
from noah_mesa.dashboard.noah.limits import require_watchable
from noah_mesa.dashboard.noah.play.frame import Camera
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.play.player import Showing
from noah_mesa.experiments.experiment import IN_FILES
from noah_mesa.experiments.replay import rerun_of, without_hash
from noah_mesa.model.parameters import PARAMETERS, STRATEGY
from noah_mesa.model.presets import PRESETS
from noah_mesa.model.rules import RULES, WITH_FILES, changed_rules, illegal
from noah_mesa.model.spec import CLASSES

_RIGHT_FOLDS = {
    "right": "The right side",
    "right_populations": "Its populations",
    "right_rules": "Its rules and what-ifs",
    "rival": "Rival's settings",
}


@dataclass(eq=False)
class NoahKit(Kit):
    side_column = "strategy"
    draw = staticmethod(views.draw)

    menu: StrategyMenu = field(default_factory=lambda: StrategyMenu({}))
    choices: Choices = field(default_factory=Choices)
    seeded: bool = False

    def __post_init__(self) -> None:
        self.source, self.strategies = self.menu.model, self.menu.names

    @classmethod
    def launched(cls, setup: Setup) -> Self:
        if "steps" in setup.values:
            raise InputError("steps", "the page plays Noah's game to the flood; leave this out")
        name, own = strategy_of(setup, STRATEGY)
        values = setup.loaded(but=["strategy"]).checked()
        classes = {n: Source.of(PARAMETERS[n], values[n]) for n in CLASSES if n in values}  # type: ignore[arg-type]
        menu = StrategyMenu(own, setup.spec, values | classes)
        setup = replace(setup, values=setup.values | {"strategy": name})
        by_preset = setup.origins.get("strategy", "").startswith("preset ")
        choices = (Choices().with_preset if by_preset else Choices().taken_from)(setup, menu)
        return cls(menu, choices, "seed" in setup.values)

    def users_parameters(self, control: str) -> list[Parameter]:
        return super().users_parameters(control.replace(f"rival.{GAME}", "rival.", 1))

    def first_choices(self) -> Choices:
        return self.choices if self.seeded else replace(self.choices, seed=new_seed())

    def panel(self, choices: Choices, compares: bool) -> Values:
        scenario, menu, files = choices.scenario, self.menu, WITH_FILES.values()
        folds = {"rules": "Rules and what-ifs", "settings": "Strategy's settings"}
        too_long = scenario.names and not link.names_in_link(scenario.names)
        return {
            "offer": {
                "presets": {name: preset.about for name, preset in PRESETS.items()},
                "strategies": menu.names,
                "files": ",".join([*SCENARIOS, *uploads.TABLES, *(one.suffix for one in files)]),
                "upload": "A scenario (JSON, TOML), a species table (CSV, Excel) or a .map file",
                "limit": max(MAX_UPLOAD_BYTES["world"], *(one.most_bytes for one in files)),
            },
            "game": {
                "strategy": choices.strategy,
                "rival": choices.rival if compares else None,
                "seed": str(choices.seed),  # too long for a JavaScript number
                "populations": list(scenario.populations),
                "names": list(scenario.names or ()),
                "hint": too_long and "The names are too many for the link. scenario.json has them.",
            },
            "controls": {
                "world": [
                    *controls.own_controls(choices, menu),
                    *controls.rule_controls(choices, menu, with_files=True),
                    *controls.world_controls(choices),
                ],
                "rules": controls.rule_controls(choices, menu),
                "settings": controls.setting_controls(choices, menu),
                "rival": controls.setting_controls(choices, menu, "rival"),
                **(controls.right_controls(choices, menu) if compares else {}),
            },
            "folds": folds | (_RIGHT_FOLDS if compares else {}),
        }

    def heading(self, choices: Choices) -> Values:
        rules, model = choices.scenario.rules, self.spec.model
        changes, why = listed(changed_rules(rules)), illegal(rules)
        own = inspect.cleandoc(model.make.__doc__ or "").split("\n\n")[:1] if model else []
        return {
            "changes": changes and f"Not the standard rules: {changes}",
            "illegal": why and NOT_LEGAL.format(why),
            "help": [f"**{self.title}** changes the game below. {o}" for o in own]
            + help_for(rules),
        }

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        after = choices.changed(control, value, self.menu)
        return _fitted(after, controls.side_effects(choices, after, control))

    def restored(self, choices: Choices, fold: str) -> Changed:
        after = choices.restored(fold)
        return _fitted(after, controls.side_effects(choices, after, fold))

    def after_loading(self, choices: Choices) -> Changed:
        return choices.without_unknown_settings(self.menu)

    def with_preset(self, choices: Choices, name: str) -> Changed:
        if name not in PRESETS:  # any other text would be taken for the name of a file
            raise InputError("preset", unknown("a preset", name, PRESETS))
        after = choices.with_preset(read_setup(name), self.menu)
        return _fitted(after, f"{name}: {PRESETS[name].about}.")

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        after, remark = uploads.with_upload(choices, name, data, self.menu)
        self._require_own_within_limits(after.parameters)
        return _fitted(after, remark)

    def query(self, choices: Choices) -> dict[str, Any]:
        rules = values_of(choices.scenario.rules)
        own = {name: rules[name] for name in self._own_rules}
        return own | link.query_of(choices) | link.right_query(choices, self.menu)

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        given = given and {n: as_text(one) for n, one in self._own_rules.items()} | given
        choices, lacking, faults = link.read_link(given, self.menu, self.first_choices())
        words = [f"A part of your link was left out. {fault}." for fault in faults]
        if lacking:
            playing = " against ".join(side.strategy for side in choices.sides(compares))
            words.append(
                f"This dashboard lacks {' and '.join(map(shown, lacking))}, so your link's world "
                f"is played by {playing}. To add a strategy, run: noah dashboard --strategy FILE"
            )
        return choices, words

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        return choices.sides(with_rival)

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        return (game := Game(choices, self.menu)), Camera(game)

    def align(self, cameras: Sequence[Camera], before: Sequence[Camera]) -> None:
        for camera, last in zip(cameras, before, strict=False):
            camera.take_over(last)

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        return recipes.game_recipe(games, self.menu)

    def scenario_json(self, choices: Choices) -> bytes:
        return recipes.game_json(choices, self.menu)

    def sliders(self, choices: Choices) -> dict[str, Control]:
        return controls.guessed_sliders(choices, self.menu) | super().sliders(choices)

    def setups(self, games: Sequence[Choices]) -> tuple[list[Setup], Values]:
        spec, classes = self.source.load(), self.menu.load_classes()
        strategies = {name: self.menu.load(name) for name in {game.strategy for game in games}}
        return [
            _setup_of(game, spec, classes).changed(
                {"strategy": strategies[game.strategy], "settings": game.settings}
            )
            for game in games
        ], {}

    def keeps_secrets(self, showing: Showing) -> bool:
        return any(frame.eye for frame in showing.frames)

    def suggestions(self, choices: Choices) -> dict[str, str]:
        rules, menu = choices.scenario.rules, self.menu
        world = {
            "helpers": "1, 2, 4, 8, 16",
            "species": "4, 8, 16, 32",
            "population": "2, 6, 20, 100",
            "turns": f"{rules.shortest_game}:{rules.longest_drawn_game}:{rules.shortest_game}",
        }
        own = {one["name"]: around(one) for one in controls.own_controls(choices, menu)}
        rest = controls.rule_controls(choices, menu) + controls.setting_controls(choices, menu)
        files = controls.rule_controls(choices, menu, with_files=True)
        return own | world | {one["name"]: around(one) for one in files + rest}

    def sweep_setup(self, form: SweepForm) -> tuple[Setup, Values]:
        choices = _as_swept(form)
        setup = _setup_of(choices, self.source.load(), self.menu.load_classes())
        strategies = [self.menu.load(name) for name in form.strategies]
        return setup, {"vary": form.vary | {"strategy": strategies}, "settings": choices.settings}

    def require_playable(self, values: Values) -> None:
        require_watchable(self.menu.spec.scenario_of(values))
        self._require_own_within_limits(values)

    def sweep_recipe(self, form: SweepForm) -> Recipe:
        vary = form.vary | {"strategy": form.strategies}
        return recipes.sweep_recipe(_as_swept(form), vary, form.seeds, self.menu)

    def choices_of(self, row: pd.Series, present: Choices) -> Changed:
        if pd.notna(row.get("steps")):
            raise InputError("run", "was cut short by --steps; use noah replay")
        name = without_hash(row["strategy"], row["strategy_hash"])
        if name not in self.menu.names:
            problem = f"{name} played this run; start the dashboard with --strategy to add it"
            raise InputError("strategy", problem)
        model = self.source.load().model
        code: dict[str, Code] = self.menu.load_classes() | {"strategy": self.menu.load(name)}
        _, values, seed, doubt = rerun_of(row, model, **code)
        self.require_playable(values)
        scenario = self.menu.spec.scenario_of(values)
        game = {"scenario": scenario, "settings": values["settings"], "seed": seed}
        choices = replace(present, **game, strategy=name, set_aside=None, right={})
        return choices.with_parameters(values, self.menu), doubt

    @property
    def _own_rules(self) -> Values:
        """Those for which a changed game has a default of its own. A link starts from them."""
        usual = {
            name: one.default for name, one in self.spec.parameters.items() if one.group == "rules"
        }
        return {name: one for name, one in usual.items() if one != RULES[name].default}

    def _require_own_within_limits(self, values: Any) -> None:
        for name, one in self.source.adjustable.items():
            if isinstance(values.get(name), int | float):
                own_value(one, values[name], self.menu.first(one))


def _fitted(choices: Choices, remark: str) -> Changed:
    after, gone = choices.fitted()
    return after, f"{remark} {gone}".strip()


def _setup_of(choices: Choices, spec: BoundSpec, classes: dict[str, Code]) -> Setup:
    """Without the strategy."""
    setup = read_setup(choices.scenario, spec, IN_FILES, opens_files=False)
    return setup.changed({**choices.parameters, **classes})


def _as_swept(form: SweepForm) -> Choices:
    choices: Choices = form.choices
    return choices if choices.strategy in form.strategies else replace(choices, settings={})
