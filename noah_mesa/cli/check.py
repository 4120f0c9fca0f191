"""`noah check`: play a strategy on awkward games, and explain its faults."""

from __future__ import annotations

import argparse
import textwrap
from typing import TYPE_CHECKING, Any

from noah_mesa.cli.options import pairs
from noah_mesa.core.errors import InputError, counted, unknown
from noah_mesa.core.parameters import Typed, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import DEFAULT, MODELS, BoundSpec, spec_of
from noah_mesa.teaching.faults import Fault
from noah_mesa.teaching.trials import Trial, trials_of

if TYPE_CHECKING:
    from noah_mesa.teaching.game import Record

_STRATEGY: Any = spec_of().parameters["strategy"]
_ABOUT = """\
Play a strategy on awkward games, and explain each fault: an illegal answer, an exception,
a misspelt method, a stranded helper, results that differ on one seed, slow thinking, or state
shared between helpers. The exit status is 1 if there is a fault, and 0 if not.

With --model and no strategy, it checks that model: whether it repeats from its seed, and whether
one run leaves anything behind for the next.

This catches accidents. It is no sandbox: the file runs with your rights."""


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="look for faults in a strategy or a model",
        description=_ABOUT,
        epilog=_games(DEFAULT),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = f"FILE.py[:CLASS], a folder of submissions, or {', '.join(_STRATEGY.built_in)}"
    parser.add_argument("strategies", nargs="*", metavar="STRATEGY", help=names)
    parser.add_argument("--only", metavar="GAME", help="play only this one of the games")
    models = f"{', '.join(MODELS)}, each with games of its own (default: {DEFAULT})"
    parser.add_argument("--model", help=f"{models}. With no strategy, any model to check by itself")
    add = parser.add_argument_group("a model by itself").add_argument
    add("--param", action="append", default=[], metavar="NAME=VALUE", help="a parameter of it")
    add("--steps", metavar="N", help="how many steps of each run to compare (default: 50)")
    parser.set_defaults(command=check, model_help=_games)


def _games(model: str) -> str:
    if (spec := spec_of(model)).name != DEFAULT and not spec.trials:
        return ""
    trials = trials_of(spec, model).values()
    return "\n".join(["games:", *(f"  {trial.name:<9}{trial.about}" for trial in trials)])


def check(args: argparse.Namespace) -> int:
    if not args.strategies:
        return _check_model(args)
    if args.param or args.steps:
        raise InputError("--param" if args.param else "--steps", "is for a model with no strategy")
    args.model = args.model or DEFAULT
    spec = spec_of(args.model)
    known = trials_of(spec, args.model)
    if args.only not in (None, *known):
        raise InputError("--only", unknown("a game of the check", args.only, known))
    trials = [known[args.only]] if args.only else list(known.values())

    from noah_mesa.experiments.submissions import entrants

    parameter: Any = spec.parameters["strategy"]
    first, *others = strategies = entrants(args.strategies, parameter)  # only a worker runs a file
    is_sound = _list(strategies, trials, spec) if others else _explain(first, trials, spec)
    print("This check catches accidents, and is no sandbox.")
    return 0 if is_sound else 1


def _check_model(args: argparse.Namespace) -> int:
    if args.model is None:
        raise InputError("STRATEGY", "is required. To check a model instead, give --model")
    from noah_mesa.teaching.model_check import STEPS, findings

    steps, faults = count("--steps", args.steps or STEPS), []
    given = {name: Typed(text) for name, text in pairs("--param", args.param)}
    Setup(spec_of(args.model)).changed(given, "--param").checked()
    for question, answer, fault in findings(args.model, given, steps):
        print(f"{question:<38}{answer}", flush=True)
        faults += [textwrap.fill(fault, 100)] * bool(fault)
    total = counted(len(faults), "fault") if faults else "No faults"
    print("", *faults, f"{total} in {args.model}.", sep="\n")
    return 1 if faults else 0


def _list(strategies: list[str], trials: list[Trial], spec: BoundSpec) -> bool:
    """A line for each. Says whether all are without fault."""
    from noah_mesa.teaching.checker import checked

    width, faulty = max(map(len, strategies)), 0
    for strategy in strategies:
        records = []
        try:
            records = [record for _, record in checked(strategy, trials, spec)]
            verdict = _titles([fault for record in records for fault in record.faults])
        except InputError as error:
            verdict = f"FAULT: {error.problem}"
        faulty += bool(verdict)
        note = f"; imports the built-in {names}" if (names := _imports(records)) else ""
        print(f"{strategy:<{width}}  {verdict or 'ok'}{note}", flush=True)
    print(f"\nFaults in {faulty} of {len(strategies)}. Check one by itself to have them explained.")
    return not faulty


def _explain(strategy: str, trials: list[Trial], spec: BoundSpec) -> bool:
    """A line for each game, and then each fault in full. Says whether there is none."""
    from noah_mesa.teaching.checker import checked

    found: dict[tuple[str, str], tuple[Fault, Trial]] = {}
    records = []
    for trial, record in checked(strategy, trials, spec):
        print(f"{trial.name:<9}{trial.about:<43}{_verdict(record)}", flush=True)
        records.append(record)
        for fault in record.faults:
            found.setdefault((fault.title, fault.cause), (fault, trial))

    for number, (fault, trial) in enumerate(found.values(), 1):
        print(f"\n{number}. {_explained(fault, trial, strategy)}")
    print()
    if len(records) < len(trials):
        print("The other games were not played. Mend this, and check again.")
    if not found and all(record.idleness for record in records):
        print(records[0].idleness)
    if names := _imports(records):
        print(
            f"Note: it imports the built-in {names}. That is no fault, but marking shows it too.",
            'See "Building on a built-in strategy" in docs/assignment.md.',
            sep="\n",
        )
    total = counted(len(found), "fault") if found else "No faults"
    print(f"{total} in {strategy}.")
    return not found


def _imports(records: list[Record]) -> str:
    return ", ".join(dict.fromkeys(name for record in records for name in record.imports))


def _titles(faults: list[Fault]) -> str:
    titles = dict.fromkeys(fault.title.lower() for fault in faults)
    return f"FAULT: {', '.join(titles)}" if titles else ""


def _verdict(record: Record) -> str:
    if record.faults:
        return _titles(record.faults)
    return f"ok, {record.result}" if record.result else "ok"


def _explained(fault: Fault, trial: Trial, strategy: str) -> str:
    command = trial.run_command if fault.shows_in_a_run else trial.check_command
    lines = [
        textwrap.fill(line, 100, initial_indent="   ", subsequent_indent="   ")
        for line in (*fault.what.splitlines(), fault.advice)
    ]
    again = f"   To see it again: {command(strategy)}"  # never wrapped, so that it can be pasted
    return "\n".join([f"{fault.title}, in the game {trial.name}", *lines, again])
