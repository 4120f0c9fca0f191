"""The Python, the command line and the scenario file that repeat what is on the screen."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from noah_mesa.core import shell
from noah_mesa.core.data import nested
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.model.parameters import values_in
from noah_mesa.model.rules import changed_rules


class Recipe(NamedTuple):
    python: str
    command: str


def game_recipe(games: Sequence[Choices]) -> Recipe:
    python, commands = ["from noah_mesa import NoahModel"], []
    for choices in games:
        call = _call("NoahModel", _arguments(choices))
        python.append(f"model = {call}\nmodel.run_model()\nprint(model.score)")
        commands.append(_noah("run", *_flags(_arguments(choices))))
    return Recipe("\n\n".join(python), "\n".join(commands))


def sweep_recipe(choices: Choices, vary: Mapping[str, Sequence[Any]], seeds: int) -> Recipe:
    left_out = [*vary, "names"] if "species" in vary else vary
    arguments = {name: value for name, value in _arguments(choices).items() if name not in left_out}
    call = _call("sweep", {"vary": dict(vary), "seeds": seeds} | arguments)
    varied = [f"{name}={','.join(map(str, values))}" for name, values in vary.items()]
    words = [word for pair in varied for word in ("--vary", pair)]
    return Recipe(
        f"from noah_mesa import plot_sweep, sweep\n\nruns = {call}\nplot_sweep(runs)",
        _noah("sweep", *words, "--seeds", str(seeds), *_flags(arguments)),
    )


def game_json(choices: Choices) -> bytes:
    game = {"strategy": choices.strategy, "settings": dict(choices.settings)}
    return scenario_json(spec_of(), values_in(choices.scenario) | game, seed=choices.seed)


def _noah(*words: str) -> str:
    return shell.command("noah", *words, anywhere=True)  # the browser may be on another computer


def _arguments(choices: Choices) -> dict[str, Any]:
    scenario = choices.scenario
    arguments = {
        "helpers": scenario.helpers,
        "populations": list(scenario.populations),
        "names": list(scenario.names or ()),
        "ark": scenario.ark,
        "turns": scenario.turns,
        "rules": changed_rules(scenario.rules),
        "strategy": choices.strategy,
        "settings": dict(choices.settings),
    }
    return {name: value for name, value in arguments.items() if value} | {"seed": choices.seed}


def _call(function: str, arguments: Mapping[str, Any]) -> str:
    lines = [f"    {n}={nested(v) if n == 'rules' else v!r},\n" for n, v in arguments.items()]
    return f"{function}(\n{''.join(lines)})"


def _flags(arguments: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in arguments.items():
        flag = {"populations": "--animals", "rules": "--rule", "settings": "--set"}.get(name)
        if name == "names":
            words += ["--param", f"names={json.dumps(value, ensure_ascii=False)}"]
        elif isinstance(value, dict):
            words += [str(word) for n, v in value.items() for word in (flag, f"{n}={_spelled(v)}")]
        else:
            values = value if isinstance(value, list | tuple) else [value]
            words += [flag or f"--{name}", *map(str, values)]
    return words


def _spelled(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
