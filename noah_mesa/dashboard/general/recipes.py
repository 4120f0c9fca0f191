"""The Python and the command line that repeat a run or a sweep of any model."""

from collections.abc import Sequence
from typing import Any

from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose import recipes
from noah_mesa.dashboard.choose.recipes import Recipe, call, noah, pairs
from noah_mesa.dashboard.general.choices import Choices, stored


def game_recipe(games: Sequence[Choices], spec: BoundSpec, reporters: Values) -> Recipe:
    if spec.has_strategies:
        name = spec.model_class.__name__
        imports = recipes.import_of(spec.model) if spec.model else f"from noah_mesa import {name}"
        python = [imports.strip(), *(_built(game, name) for game in games)]
    else:  # these two know how each Mesa model takes its seed
        python = ["from noah_mesa import replay, sweep"]
        for game in games:
            made = call("sweep", {"vary": {}, "seeds": 1} | _for_sweep(game, spec, reporters))
            again = f"model = replay(runs.iloc[0], model_class={_model(spec)!r})"
            python.append(f"runs = {made}\nprint(runs)\n{again}")
    commands = (
        noah("run", *["--strategy", g.strategy] * bool(g.strategy), *_flags(g, spec, reporters))
        for g in games
    )
    return Recipe("\n\n".join(filter(None, python)), "\n".join(commands))


def sweep_recipe(
    choices: Choices, vary: dict[str, Any], seeds: int, spec: BoundSpec, reporters: Values
) -> Recipe:
    made = call("sweep", {"vary": vary, "seeds": seeds} | _for_sweep(choices, spec, reporters))
    return Recipe(
        f"from noah_mesa import plot_sweep, sweep\n\nruns = {made}\nplot_sweep(runs)",
        noah("sweep", *recipes.varied(vary, seeds), *_flags(choices, spec, reporters)),
    )


def _built(game: Choices, name: str) -> str:
    settings = {"settings": game.settings} if game.settings else {}
    keywords = {"strategy": game.strategy} | settings | recipes.keywords(game.parameters)
    play = f"run_for({game.steps})" if game.steps else "run_model()"
    table = "print(model.datacollector.get_model_vars_dataframe())"
    return f"model = {call(name, keywords | {'seed': game.seed})}\nmodel.{play}\n{table}"


def _model(spec: BoundSpec) -> str:
    return recipes.name_of(spec.model) if spec.model else spec.name


def _for_sweep(choices: Choices, spec: BoundSpec, reporters: Values) -> Values:
    own = {name: value for name, value in choices.parameters.items() if name in spec.own}
    keywords = {"model_class": _model(spec), "steps": choices.steps, "settings": choices.settings}
    keywords |= {"parameters": recipes.keywords(own), "model_reporters": reporters}
    others = {name: value for name, value in choices.parameters.items() if name not in own}
    return {name: one for name, one in keywords.items() if one} | others | {"seed": choices.seed}


def _flags(choices: Choices, spec: BoundSpec, reporters: Values) -> list[str]:
    words = ["--model", _model(spec), *["--steps", str(choices.steps)] * bool(choices.steps)]
    words += [word for name in reporters for word in ("--reporter", name)]
    words += [
        *pairs("--param", stored(choices.parameters, spec)),
        *pairs("--set", choices.settings),
    ]
    return [*words, "--seed", str(choices.seed)]
