"""`noah check`: play a strategy on awkward games, and explain its faults."""

from __future__ import annotations

import argparse
import textwrap
from functools import partial
from typing import TYPE_CHECKING, Any

from noah_mesa.cli.options import NO_SANDBOX, pairs
from noah_mesa.core.errors import InputError, counted, unknown
from noah_mesa.core.parameters import Typed, count
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import DEFAULT, MODELS, BoundSpec, spec_of
from noah_mesa.teaching.faults import Fault, titles
from noah_mesa.teaching.trials import Trial, trials_of

if TYPE_CHECKING:
    from noah_mesa.submissions.submission import Submission
    from noah_mesa.teaching.game import Record

_STRATEGY: Any = spec_of().parameters["strategy"]
_ABOUT = """\
Play a strategy on awkward games, and explain each fault: an illegal answer, an exception,
a misspelt method, a stranded helper, results that differ on one seed, slow thinking, state shared
between helpers, or a change to the game. The exit status is 1 if there is a fault, and 0 if not.

With --model and no strategy, it checks that model: whether it repeats from its seed, and whether
one run leaves anything behind for the next.

A file that you name runs with your rights. A folder or a zip of submissions runs in a sandbox."""


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="look for faults in a strategy or a model",
        description=_ABOUT,
        epilog=_games(DEFAULT),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = f"FILE.py[:CLASS], a folder or zip of submissions, or {', '.join(_STRATEGY.built_in)}"
    parser.add_argument("strategies", nargs="*", metavar="STRATEGY", help=names)
    parser.add_argument("--only", metavar="GAME", help="play only this one of the games")
    parser.add_argument("--no-sandbox", action="store_true", help=NO_SANDBOX)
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

    from noah_mesa.experiments.entries import entrants

    parameter: Any = spec.parameters["strategy"]
    first, *others = every = entrants(args.strategies, parameter)  # only a worker runs a file
    show = partial(_list, every) if others else partial(_explain, first)
    return 0 if show(trials, spec, not args.no_sandbox) else 1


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


def _list(
    every: list[str | Submission], trials: list[Trial], spec: BoundSpec, sandbox: bool
) -> bool:
    """A line for each. Says whether all are without fault."""
    from noah_mesa.experiments.runner.pool import in_threads
    from noah_mesa.teaching.checker import verdict_on

    names, faulty = list(map(_name, every)), 0
    # One that is not in the sandbox has all the cores to itself.
    workers = None if sandbox and not any(isinstance(one, str) for one in every) else 1
    verdicts = in_threads(partial(verdict_on, trials, spec, sandbox), every, workers)
    for name, verdict in zip(names, verdicts, strict=True):
        faulty += bool(wrong := verdict.titles)
        note = f"; imports the built-in {', '.join(verdict.imports)}" if verdict.imports else ""
        words = f"FAULT: {wrong}" if wrong else "ok"
        print(f"{name:<{max(map(len, names))}}  {words}{note}", flush=True)
    print(f"\nFaults in {faulty} of {len(every)}. noah mark explains them on each student's page.")
    return not faulty


def _explain(
    entrant: str | Submission, trials: list[Trial], spec: BoundSpec, sandbox: bool
) -> bool:
    """A line for each game, and then each fault in full. Says whether there is none."""
    from noah_mesa.teaching.checker import checked, verdict_of

    records, by_name = [], {trial.name: trial for trial in trials}
    for trial, record in checked(entrant, trials, spec, sandbox):
        print(f"{trial.name:<9}{trial.about:<43}{_verdict(record)}", flush=True)
        records.append((trial, record))

    found, imports = verdict_of(records)
    for number, (game, fault) in enumerate(found, 1):
        print(f"\n{number}. {_explained(fault, by_name[game], entrant)}")
    print()
    if len(records) < len(trials):
        print("The other games were not played. Mend this, and check again.")
    if not found and all(record.idleness for _, record in records):
        print(records[0][1].idleness)
    if names := ", ".join(imports):
        print(
            f"Note: it imports the built-in {names}. That is no fault, but marking shows it too.",
            'See "Building on a built-in strategy" in docs/assignment.md.',
            sep="\n",
        )
    total = counted(len(found), "fault") if found else "No faults"
    print(f"{total} in {_name(entrant)}.")
    return not found


def _name(entrant: str | Submission) -> str:
    return entrant if isinstance(entrant, str) else entrant.entry


def _verdict(record: Record) -> str:
    if record.faults:
        return f"FAULT: {titles(record.faults)}"
    return f"ok, {record.result}" if record.result else "ok"


def _explained(fault: Fault, trial: Trial, entrant: str | Submission) -> str:
    lines = [
        textwrap.fill(line, 100, initial_indent="   ", subsequent_indent="   ")
        for line in (*fault.what.splitlines(), fault.advice)
    ]
    if isinstance(entrant, str):  # the command would run a student's file with the teacher's rights
        lines.append(f"   To see it again: {trial.command_for(fault, entrant)}")  # not wrapped
    return "\n".join([f"{fault.title}, in the game {trial.name}", *lines])
