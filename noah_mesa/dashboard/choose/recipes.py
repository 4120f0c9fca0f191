"""The Python, the command line and the scenario file that repeat what is on the screen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from noah_mesa.core import shell
from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.code import Code
from noah_mesa.core.data import is_data
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import OWN
from noah_mesa.core.spec import MODELS, BoundSpec, Values, spec_of
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.controls import as_text, pairs
from noah_mesa.dashboard.choose.link import stored
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.source import path_of
from noah_mesa.experiments.experiment import OF_A_SWEEP


class Recipe(NamedTuple):
    python: str
    command: str


def game_recipe(games: Sequence[Choices], menu: Menu, reporters: Values, printed: str) -> Recipe:
    spec, name = menu.spec, menu.spec.model_class.__name__
    is_plain = spec.name in MODELS and not any(game.changes for game in games)
    if is_plain and _can_be_imported(spec.model):
        python = [_import_of(spec.model) if spec.model else f"from noah_mesa import {name}"]
        for game in games:
            keywords = _shared(game, menu) | _keywords(game.parameters) | {"seed": game.seed}
            play = f"run_for({game.steps})" if game.steps else "run_model()"
            python.append(f"model = {_call(name, keywords)}\nmodel.{play}\nprint({printed})")
    else:  # these two load any file, make changes, and know how each model takes its seed
        python = ["from noah_mesa import replay, sweep"]
        for game in games:
            made = _call("sweep", {"vary": {}, "seeds": 1} | _for_sweep(game, menu, reporters))
            lists = {name: game.values[name] for name in menu.lists if name in game.values}
            code = {"model_class": model_name(spec), "strategy": game.strategy} | class_names(menu)
            named = (f"{name}={one!r}" for name, one in (code | lists).items() if one)
            again = f"model = replay(runs.iloc[0], {', '.join(named)})"
            python.append(f"runs = {made}\nprint(runs)\n{again}")
    commands = (noah("run", *_flags(game, menu, reporters)) for game in games)
    return Recipe("\n\n".join(filter(None, python)), "\n".join(commands))


def sweep_recipe(
    choices: Choices,
    vary: Mapping[str, Sequence[object]],
    seeds: int,
    menu: Menu,
    reporters: Values,
    target: Values,
) -> Recipe:
    """`target` has the keywords of a precision, if there is one."""
    target = {name: value for name, value in target.items() if value is not None}
    vary = {name: _as_named(menu.spec, name, values) for name, values in vary.items()}
    left_out = [*vary, *menu.spec.outdated(dict(vary))]
    keywords = _for_sweep(choices, menu, reporters, left_out)
    ours = {OF_A_SWEEP[n] if n in menu.spec.parameters else n: v for n, v in target.items()}
    made = _call("sweep", {"vary": vary, "seeds": seeds} | ours | keywords)
    varied = pairs("--vary", {name: _listed(values) for name, values in vary.items()})
    varied += [word for n, v in target.items() for word in (f"--{n.replace('_', '-')}", str(v))]
    return Recipe(
        f"from noah_mesa import plot_sweep, sweep\n\nruns = {made}\nplot_sweep(runs)",
        noah("sweep", *varied, "--seeds", str(seeds), *_flags(choices, menu, reporters, left_out)),
    )


def scenario_file(choices: Choices, menu: Menu) -> bytes:
    own = {name: value for name, value in choices.parameters.items() if is_data(value)}
    game = {"strategy": choices.strategy or None, "settings": choices.settings or None}
    values = choices.world.values() | game | class_names(menu) | own | {"steps": choices.steps}
    values[CHANGE_LIST.name] = choices.change_list or None
    if model := menu.spec.model:
        values["model"] = replace(model, name=_name_of(model))
    return scenario_json(menu.spec, values, Path(), seed=choices.seed)


def noah(*words: str) -> str:
    return shell.command("noah", *words, anywhere=True)  # the browser may be on another computer


def model_name(spec: BoundSpec) -> str:
    """As --model takes it."""
    return _name_of(spec.model) if spec.model else spec.name


def _shared(choices: Choices, menu: Menu, left_out: Sequence[str] = ()) -> Values:
    """The keywords that a model and a sweep both take."""
    game = {"strategy": choices.strategy, "settings": choices.settings}
    keywords = choices.world.keywords(menu.spec) | game | class_names(menu)
    return {name: one for name, one in keywords.items() if one and name not in left_out}


def _for_sweep(
    choices: Choices, menu: Menu, reporters: Values, left_out: Sequence[str] = ()
) -> Values:
    own = {name: value for name, value in choices.parameters.items() if name in menu.spec.own}
    others = {name: value for name, value in choices.parameters.items() if name not in own}
    keywords: Values = {"model_class": _model(menu.spec), "steps": choices.steps}
    keywords |= {"parameters": _keywords(own), "model_reporters": reporters}
    keywords[CHANGE_LIST.name] = choices.change_list
    given = {name: one for name, one in keywords.items() if one}
    return given | _shared(choices, menu, left_out) | others | {"seed": choices.seed}


def _flags(
    choices: Choices, menu: Menu, reporters: Values, left_out: Sequence[str] = ()
) -> list[str]:
    shared = _shared(choices, menu, left_out)
    named = {"model": _model(menu.spec), "strategy": shared.get("strategy"), "steps": choices.steps}
    return [
        *(word for name, one in named.items() if one for word in (f"--{name}", str(one))),
        *choices.world.flags(shared),
        *(
            word
            for n, of in reporters.items()
            for word in ("--reporter", n if n == of else f"{n}={of}")
        ),
        *pairs("--param", class_names(menu) | stored(choices.parameters, menu.spec)),
        *pairs("--set", choices.settings),
        *(word for line in choices.change_list for word in ("--change", line)),
        *("--seed", str(choices.seed)),
    ]


def _call(function: str, arguments: Values) -> str:
    """An object that the dashboard was given stands there by its parameter's name."""
    lines = [f"    {n}={repr(v) if is_data(v) else n},\n" for n, v in arguments.items()]
    return f"{function}(\n{''.join(lines)})"


def _keywords(values: Values) -> Values:
    """A model's own parameters, as its constructor takes them."""
    return {name.removeprefix(f"{OWN}."): value for name, value in values.items()}


def _listed(values: Sequence[object]) -> str:
    """As --vary takes them."""
    are_simple = not any(isinstance(value, list | dict) for value in values)
    return ",".join(map(as_text, values)) if are_simple else as_text(values)


def _as_named(spec: BoundSpec, name: str, values: Sequence[object]) -> list[object]:
    """A file goes by its name, where the page has its label."""
    is_file = isinstance(spec.parameters.get(name), FileParameter)
    return [str(value).partition("@")[0] if is_file else value for value in values]


def _model(spec: BoundSpec) -> str:
    """It is empty for the one that every command plays unless it is told."""
    return "" if spec is spec_of() else model_name(spec)


def class_names(menu: Menu) -> dict[str, str]:
    loaded = {name: source.latest() for name, source in menu.classes.items()}
    return {name: _name_of(code) for name, code in loaded.items() if code}


def _can_be_imported(code: Code | None) -> bool:
    """By a script in the folder where the dashboard was started."""
    if not (code and code.file):
        return True
    folder = code.file.resolve().parent
    is_plain = not (code.declared or (folder / "__init__.py").exists())
    return is_plain and folder == Path.cwd() and code.file.stem.isidentifier()


def _import_of(code: Code) -> str:
    module = code.file.stem if code.file else code.make.__module__
    return "" if module == "__main__" else f"from {module} import {code.make.__name__}"


def _name_of(code: Code) -> str:
    if code.declared and not code.file:  # one of Mesa's examples
        return code.name
    return path_of(code) or f"{code.make.__module__}:{code.make.__name__}"
