"""The Python, the command line and the scenario file that repeat what is on the screen."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from noah_mesa.core.attachments import file_names
from noah_mesa.core.data import is_data, nested
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import values_of
from noah_mesa.dashboard.choose import recipes
from noah_mesa.dashboard.choose.recipes import Recipe, call, noah, pairs
from noah_mesa.dashboard.noah.choose.choices import Choices
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.model.parameters import values_in
from noah_mesa.model.rules import RULES, WITH_FILES


def game_recipe(games: Sequence[Choices], menu: StrategyMenu) -> Recipe:
    model = menu.model.spec.model
    python = [recipes.import_of(model).strip() if model else "from noah_mesa import NoahModel"]
    commands = []
    for choices in games:
        arguments = _arguments(choices, menu)
        own = recipes.keywords(arguments.pop("parameters", {}))
        made = call(model.make.__name__ if model else "NoahModel", _nested(arguments) | own)
        python.append(f"model = {made}\nmodel.run_model()\nprint(model.score)")
        commands.append(noah("run", *_flags(_arguments(choices, menu), menu)))
    return Recipe("\n\n".join(python), "\n".join(commands))


def sweep_recipe(
    choices: Choices, vary: Mapping[str, Sequence[Any]], seeds: int, menu: StrategyMenu
) -> Recipe:
    left_out, model = [*vary, "names"] if "species" in vary else vary, menu.model.spec.model
    arguments = {n: v for n, v in _arguments(choices, menu).items() if n not in left_out}
    files = WITH_FILES.keys() & vary  # by their names, where the page has their labels
    vary = {**vary, **{name: [str(one).partition("@")[0] for one in vary[name]] for name in files}}
    first = {"vary": dict(vary), "seeds": seeds}
    first |= {"model_class": recipes.name_of(model)} if model else {}
    made = call("sweep", first | _nested(arguments))
    return Recipe(
        f"from noah_mesa import plot_sweep, sweep\n\nruns = {made}\nplot_sweep(runs)",
        noah("sweep", *recipes.varied(vary, seeds), *_flags(arguments, menu)),
    )


def game_json(choices: Choices, menu: StrategyMenu) -> bytes:
    game = {"strategy": choices.strategy, "settings": dict(choices.settings)} | _classes(menu)
    own = {name: value for name, value in choices.parameters.items() if is_data(value)}
    values = values_in(choices.scenario) | game | own
    return scenario_json(menu.model.spec, values, Path(), seed=choices.seed)


def _arguments(choices: Choices, menu: StrategyMenu) -> dict[str, Any]:
    scenario, own = choices.scenario, menu.model.spec.parameters
    rules = values_of(scenario.rules)
    arguments = {
        "helpers": scenario.helpers,
        "populations": list(scenario.populations),
        "names": list(scenario.names or ()),
        "ark": scenario.ark,
        "turns": scenario.turns,
        # A changed game may have other rules by default.
        "rules": {
            name: value
            for name, value in (rules | file_names(RULES, rules)).items()
            if not value == RULES[name].default == own.get(name, RULES[name]).default
        },
        "strategy": choices.strategy,
        "settings": dict(choices.settings),
        **_classes(menu),
        "parameters": dict(choices.parameters),
    }
    return {name: value for name, value in arguments.items() if value} | {"seed": choices.seed}


def _classes(menu: StrategyMenu) -> dict[str, str]:
    loaded = {name: source.latest() for name, source in menu.classes.items()}
    return {name: recipes.name_of(code) for name, code in loaded.items() if code}


def _nested(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: nested(one) if name == "rules" else one for name, one in arguments.items()}


def _flags(arguments: Mapping[str, Any], menu: StrategyMenu) -> list[str]:
    model = menu.model.spec.model
    words = ["--model", recipes.name_of(model)] if model else []
    flags = {
        "populations": "--animals",
        "rules": "--rule",
        "settings": "--set",
        "parameters": "--param",
    }
    for name, value in arguments.items():
        if name == "names" or name in menu.classes:
            words += pairs("--param", {name: value})
        elif isinstance(value, dict):
            words += pairs(flags[name], value)
        else:
            values = value if isinstance(value, list | tuple) else [value]
            words += [flags.get(name, f"--{name}"), *map(str, values)]
    return words
