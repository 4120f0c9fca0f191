"""The flags that describe a game, and how they override a scenario file."""

import argparse
import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from agents.checks import InputError, shown
from agents.strategies import BUILT_IN, DEFAULT
from noah_mesa.files.numbers import read_number
from noah_mesa.files.scenario_file import read_setup
from noah_mesa.files.species_table import read_species
from noah_mesa.files.text import user_path
from noah_mesa.presets import PRESETS
from noah_mesa.rule_names import RULE_FIELDS, STANDARD_RULES
from noah_mesa.scenario import MIN_POPULATION, Scenario
from noah_mesa.setup import Setup


def add_game_options(
    parser: argparse.ArgumentParser,
    in_experiment: bool = False,
    scenario: bool = True,
    strategy: bool = True,
) -> None:
    """A command that gets its scenarios or its strategies in another way leaves those out."""
    parser.set_defaults(scenario=None, map_path=None, strategy=None)
    add = parser.add_argument
    if scenario:
        sources = "JSON or TOML file, run folder, or preset"
        add("scenario", nargs="?", metavar="SCENARIO", help=sources)
    add("--helpers", metavar="N", help=f"not counting Noah (default: {Scenario.helpers})")
    animals = parser.add_mutually_exclusive_group().add_argument
    animals(
        "--animals",
        nargs="+",
        metavar="N",
        help="one population for each species (default: 16 species, from 2 to 100)",
    )
    animals("--species", metavar="TABLE", help="CSV or Excel table of names and populations")
    add("--ark", nargs=2, metavar=("X", "Y"), help="the Ark's cell (default: the centre)")
    add("-T", "--turns", metavar="T", help="turns until the flood (default: drawn from the seed)")
    if strategy:
        add("--strategy", help=f"{', '.join(BUILT_IN)}, or FILE.py[:CLASS] (default: {DEFAULT})")
    pairs: dict[str, Any] = {"action": "append", "default": [], "metavar": "NAME=VALUE"}
    add("--set", **pairs, help="a setting of the strategy; may be repeated")
    add("--rule", **pairs, help="change a rule; may be repeated")
    one_seed = "repeats a game exactly (default: drawn and reported)"
    add("--seed", metavar="N", help="the first seed (default: 1)" if in_experiment else one_seed)

    course = parser.add_argument_group("as in the course's simulator").add_argument
    course("--num_helpers", metavar="N", help="number of people, counting Noah")
    if scenario:
        course("--map_path", metavar="FILE", help="the same as SCENARIO")

    parser.epilog = "\n".join(["rules:", *_rules_listed()])
    if scenario:
        presets = [f"  {name:<14}{preset.about}" for name, preset in PRESETS.items()]
        parser.epilog = "\n".join(["presets:", *presets, "", parser.epilog])
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def setup_from(args: argparse.Namespace, extras: Collection[str] = ()) -> Setup:
    if args.scenario is not None and args.map_path is not None:
        raise InputError("--map_path", "is the same as SCENARIO; give only one of them")
    source = args.map_path if args.scenario is None else args.scenario
    setup = Setup() if source is None else read_setup(source, extras)

    # What a file says about its own animals or strategy does not hold for others.
    if args.animals:
        setup.values.pop("names", None)
    if args.strategy and _file_name(args.strategy) != _file_name(setup.values.get("strategy")):
        setup.values.pop("settings", None)

    if args.num_helpers is not None:
        setup.set("num_helpers", args.num_helpers, "--num_helpers")
    from_course_flag = setup.values.get("helpers")
    for key in ("helpers", "ark", "turns", "strategy", "seed"):
        if getattr(args, key) is not None:
            setup.set(key, getattr(args, key), f"--{key}")
    if args.num_helpers is not None and setup.values["helpers"] != from_course_flag:
        raise InputError("--helpers", "disagrees with --num_helpers, which counts Noah; give one")

    if args.animals is not None:
        setup.set("animals", [n for word in args.animals for n in _populations(word)], "--animals")
    if args.species is not None:
        names, populations = read_species(user_path(args.species))
        setup.set("names", names, f"{args.species}: species")
        setup.set("populations", populations, f"{args.species}: population")
    for pair in args.rule:
        setup.set("rules", _named_value("--rule", pair), "--rule")
    for pair in args.set:
        setup.set("settings", _named_value("--set", pair), "--set")
    return setup


def _rules_listed() -> list[str]:
    spellings = {name: name.removesuffix(".enabled") for name in RULE_FIELDS}
    return [
        f"  {f'{spelling}={STANDARD_RULES[name]}':<30}{RULE_FIELDS[name].metadata['doc']}"
        for name, spelling in spellings.items()
    ]


def _populations(word: str) -> list[str]:
    """People also write the list as 2,6,20 or [2, 6, 20], and one population as 1,200."""
    word = word.strip("[], ")
    parts = re.split(r"[,\s]+", word) if word else []
    number = read_number(word, ".")
    if number is None:
        return parts
    if len(parts) > 1 and all(
        re.fullmatch(r"[1-9]\d*", n) and int(n) >= MIN_POPULATION for n in parts
    ):
        raise InputError(
            "--animals",
            f"{word!r} is ambiguous: write {number} for one species, "
            f"or {' '.join(parts)} for {len(parts)}",
        )
    return [word]


def _file_name(strategy: object) -> str:
    return Path(str(strategy or DEFAULT)).name.lower()


def _named_value(flag: str, pair: str) -> dict[str, Any]:
    name, equals, text = (part.strip() for part in pair.partition("="))
    if not (name and equals):
        raise InputError(flag, f"must be NAME=VALUE, not {shown(pair)}")
    if not (text.startswith(("[", "{")) or text == "null"):
        return {name: text}  # the field's own type says how to read it
    try:
        return {name: json.loads(text)}
    except (ValueError, RecursionError):
        raise InputError(flag, f"{name}: {shown(text)} is not a JSON list, as [1, 2]") from None
