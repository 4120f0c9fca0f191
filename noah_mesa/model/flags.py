"""The flags that describe Noah's world, the course's own among them."""

import argparse
import re
from typing import Any

from noah_mesa.agents.checks import InputError
from noah_mesa.core.files.numbers import read_number
from noah_mesa.core.files.text import user_path
from noah_mesa.core.setup import Setup
from noah_mesa.model.parameters import WORLD
from noah_mesa.model.rules import WITH_FILES
from noah_mesa.model.scenario import MIN_POPULATION
from noah_mesa.model.species_table import read_species

_NO_SUCH_PLAYER = (
    "only r, the random one, is here: the course's numbered players are its students' work. "
    "Write your own with `noah new mine.py`, and play it with --strategy mine.py"
)


def add_flags(parser: Any) -> None:
    group = parser.add_argument_group("Noah's game")
    add, animals = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("--helpers", metavar="N", help=WORLD["helpers"].help)
    animals("--animals", nargs="+", metavar="N", help=WORLD["populations"].doc)
    animals("--species", metavar="TABLE", help="CSV or Excel table of names and populations")
    add("--ark", nargs=2, metavar=("X", "Y"), help=WORLD["ark"].help)
    add("-T", "--turns", metavar="T", help=WORLD["turns"].help)
    for rule in WITH_FILES.values():
        add(f"--{rule.name}", metavar="NAME|FILE", help=rule.help)
    add("--num_helpers", metavar="N", help="as in the course's simulator: people, counting Noah")
    add("--player", metavar="r", help="as in the course's simulator: r is --strategy random")


def from_flags(setup: Setup, args: argparse.Namespace) -> Setup:
    for name in ("num_helpers", "helpers", "ark", "turns", *WITH_FILES):
        if getattr(args, name) is not None:
            earlier, setup = setup, setup.set(name, getattr(args, name), f"--{name}")
            is_second = name == "helpers" and args.num_helpers is not None
            if is_second and earlier.get(WORLD[name]) != setup.get(WORLD[name]):
                problem = "disagrees with --num_helpers, which counts Noah; give one"
                raise InputError("--helpers", problem)
    if args.player is not None:
        if args.player.lower() not in ("r", "random"):
            raise InputError("--player", _NO_SUCH_PLAYER)
        if args.strategy is not None:
            raise InputError("--player", "is the same as --strategy random; give only one of them")
        setup = setup.without_settings().set("strategy", "random", "--player")
    if args.animals is not None:
        populations = [number for word in args.animals for number in _populations(word)]
        setup = setup.set("animals", populations, "--animals")
    if args.species is not None:
        names, counts = read_species(user_path(args.species))
        setup = setup.set("populations", counts, f"{args.species}: population")
        setup = setup.set("names", names, f"{args.species}: species")
    return setup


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
