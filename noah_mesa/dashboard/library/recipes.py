"""The Python and the command line that repeat a run or a sweep of a library's model."""

from collections.abc import Sequence
from typing import Any

from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose import recipes
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.recipes import Recipe, call, noah, pairs
from noah_mesa.dashboard.library.choices import Choices


def game_recipe(games: Sequence[Choices], menu: Menu) -> Recipe:
    spec = menu.model.spec
    kind = spec.model.make if spec.model else spec.model_class
    imported = (
        recipes.import_of(spec.model) if spec.model else f"from noah_mesa import {kind.__name__}\n"
    )
    python = [imported.strip()]
    for game in games:
        keywords = _keywords(game)
        play = f"run_for({steps})" if (steps := keywords.pop("steps", None)) else "run_model()"
        table = "print(model.datacollector.get_model_vars_dataframe())"
        python.append(f"model = {call(kind.__name__, keywords)}\nmodel.{play}\n{table}")
    commands = (noah("run", "--strategy", g.strategy, *_flags(g, menu)) for g in games)
    return Recipe("\n\n".join(filter(None, python)), "\n".join(commands))


def sweep_recipe(choices: Choices, vary: dict[str, Any], seeds: int, menu: Menu) -> Recipe:
    fixed = {n: value for n, value in _keywords(choices).items() if n != "strategy"}
    made = call("sweep", {"vary": vary, "seeds": seeds, "model_class": _model(menu)} | fixed)
    return Recipe(
        f"from noah_mesa import plot_sweep, sweep\n\nruns = {made}\nplot_sweep(runs)",
        noah("sweep", *recipes.varied(vary, seeds), *_flags(choices, menu)),
    )


def _model(menu: Menu) -> str:
    spec = menu.model.spec
    return recipes.name_of(spec.model) if spec.model else spec.name


def _keywords(choices: Choices) -> Values:
    settings = {"settings": choices.settings} if choices.settings else {}
    own = recipes.keywords(choices.parameters)
    return {"strategy": choices.strategy} | settings | own | {"seed": choices.seed}


def _flags(choices: Choices, menu: Menu) -> list[str]:
    values = [*pairs("--param", choices.parameters), *pairs("--set", choices.settings)]
    return ["--model", _model(menu), *values, "--seed", str(choices.seed)]
