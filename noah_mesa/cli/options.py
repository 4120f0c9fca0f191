"""The flags that choose a model and its parameters, and how they override a scenario file."""

import argparse
from collections.abc import Collection, Iterable
from dataclasses import MISSING
from pathlib import Path
from typing import Any

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.parameters import OWN, Parameter, Typed
from noah_mesa.core.setup import EXTRAS, Setup
from noah_mesa.core.spec import DEFAULT, MODEL, STEPS, BoundSpec, spec_of

NO_SANDBOX = "run the submissions with your own rights, if you trust them all"
_PAIRS: dict[str, Any] = {"action": "append", "metavar": "NAME=VALUE"}


def add_model_options(
    parser: Any, *leave_out: str, seed: str = "the first seed (default: 1)"
) -> None:
    """A command that gets its scenarios, strategies or model in another way leaves those out."""
    spec, add = spec_of(), parser.add_argument
    parser.set_defaults(scenario=None, map_path=None, strategy=None, steps=None, trust=False)
    parser.set_defaults(model=DEFAULT if "model" in leave_out else None)
    parser.set_defaults(param=[], reporter=[], rule=[], set=[])
    parser.epilog = _listed("rules", (p for p in spec.parameters.values() if p.group == "rules"))
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    if "scenario" not in leave_out:
        sources = "JSON or TOML file, run folder, preset, or SUITE/NAME"
        add("scenario", nargs="?", metavar="SCENARIO", help=sources)
        add("--map_path", metavar="FILE", help="as in the course's simulator: the same as SCENARIO")
        add("--trust", action="store_true", help="run the Python code that the scenario names")
        parser.epilog = f"{_presets(spec)}\n\n{parser.epilog}"
    if "strategy" not in leave_out:
        add("--strategy", help=spec.parameters["strategy"].help)
    add("--set", **_PAIRS, help="a setting of the strategy, with a list as JSON; may be repeated")
    add("--rule", **_PAIRS, help="change a rule; may be repeated")
    add("--change", action="append", default=[], metavar="CHANGE", help=CHANGE_LIST.help)
    add("--seed", metavar="N", help=seed)
    spec.add_flags(parser)
    if "model" not in leave_out:
        add = parser.add_argument_group("any model").add_argument
        own = "FILE.py[:CLASS], a Mesa project's folder or app.py, or PACKAGE.MODULE:CLASS"
        names = f"{own}; or one of {', '.join(MODEL.built_in)} (default: {DEFAULT})"
        add("--model", help=f"{names}; with --help, also lists its parameters")
        parser.set_defaults(model_help=_model_help)
        param = "a parameter of the model, with a list as JSON and None as null; may be repeated"
        add("--param", **_PAIRS, help=param)
        add("--steps", metavar="N", help=STEPS.help)
        reporter = "report an attribute of the model; may be repeated"
        add("--reporter", action="append", metavar="[NAME=]ATTRIBUTE", help=reporter)


def _model_help(model: str) -> str:
    spec = spec_of(model)
    parameters = _listed(f"parameters of {model}, for --param and --vary", spec.listed())
    suites = f"suites: {', '.join(spec.suites)}" if spec.suites else ""
    return "\n\n".join(filter(None, [parameters, _presets(spec), suites]))


def setup_from(args: argparse.Namespace, extras: Collection[str] = EXTRAS) -> Setup:
    if args.scenario is not None and args.map_path is not None:
        raise InputError("--map_path", "is the same as SCENARIO; give only one of them")
    source = args.map_path if args.scenario is None else args.scenario
    spec = None if args.model is None else spec_of(args.model)
    setup = read_setup(source, spec, extras, trust=args.trust)

    # What a file says about its own strategy does not hold for another.
    usual = setup.strategy and setup.get(setup.strategy)
    if args.strategy and Path(args.strategy).name.lower() != Path(str(usual)).name.lower():
        setup = setup.without_settings()
    for name in ("strategy", "seed", "steps"):
        if getattr(args, name) is not None:
            setup = setup.set(name, getattr(args, name), f"--{name}", EXTRAS)
    setup = spec_of().from_flags(setup, args)
    for name, text in pairs("--rule", args.rule):
        setup = setup.set("rules", {name: text}, "--rule")
    for name, text in pairs("--set", args.set):
        setup = setup.set("settings", {name: text}, "--set")
    for name, text in pairs("--param", args.param):
        setup = setup.set(setup.name_of(f"{OWN}.{name}") or name, Typed(text), f"--param: {name}")
    if args.change:  # beside those of a scenario
        setup = setup.set(CHANGE_LIST.name, [*map(str, setup.changes()), *args.change], "--change")
    return setup


def reporters_from(args: argparse.Namespace) -> dict[str, str]:
    return dict(
        pairs("--reporter", [one if "=" in one else f"{one}={one}" for one in args.reporter])
    )


def pairs(flag: str, words: list[str], form: str = "NAME=VALUE") -> list[tuple[str, str]]:
    found = []
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if not (name and equals):
            raise InputError(flag, f"must be {form}, not {shown(word)}")
        found.append((name, text))
    return found


def _presets(spec: BoundSpec) -> str:
    lines = [f"  {name:<14}{preset.about}" for name, preset in spec.presets.items()]
    return "\n".join(["presets:", *lines]) if lines else ""


def _listed(title: str, parameters: Iterable[Parameter]) -> str:
    lines = [f"{title}:"]
    for one in parameters:
        default = (
            "" if one.default is MISSING else f"={getattr(one.default, '__name__', one.default)}"
        )
        lines.append(
            f"  {one.name.removesuffix('.enabled') + default:<29} {one.doc or one.label}".rstrip()
        )
    return "\n".join(lines)
