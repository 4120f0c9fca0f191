"""`noah sweep`, `tournament`, `tune` and `sensitivity`."""

import argparse
import atexit
import gc
import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from noah_mesa.cli.options import NO_SANDBOX, add_model_options, pairs, reporters_from, setup_from
from noah_mesa.cli.output import get_ready_to_show, show
from noah_mesa.core import shell
from noah_mesa.core.code import trust_flag
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.output import checked_output, require_apart, write_whole
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.files.text import user_path
from noah_mesa.core.spec import spec_of
from noah_mesa.experiments.experiment import IN_FILES, OF_A_SWEEP, OPTIONS, key_of

RESULTS = "results.db"
OUTCOME = "what to show (default: score, or what another model reports)"

_INPUTS = "scenario", "map_path", "species", "suite", "observed", "points"
_FLAGS = {name: option for name, option in OPTIONS.items() if option.doc}
_IN_MID_RUN: dict[str, dict[str, str]] = {
    "--change-at": {
        "metavar": "STEP",
        "help": "the varied values take effect after this step, or after each of 100:900:200",
    },
    "--press": {
        "action": "append",
        "metavar": "BUTTON",
        "help": 'press it then, as "release(count=5)"; --vary release.count=5,10 varies that',
    },
}


def experiment_command(
    commands: Any, function: Any, brief: str, about: str, seeds: str, vary: str, *leave_out: str
) -> Any:
    """With the flags that all experiments have. It returns what adds more of their own."""
    parser = commands.add_parser(function.__name__, help=brief, description=about)
    parser.set_defaults(command=partial(_resumable, function), vary=[])
    add = parser.add_argument_group("experiment").add_argument
    if function is tournament:
        entries = "a built-in name, FILE.py[:CLASS], or a folder or zip of submissions"
        parser.add_argument("strategies", nargs="+", metavar="STRATEGY", help=entries)
    else:
        add("--vary", action="append", metavar="NAME=VALUES", help=f"{vary}; may be repeated")
    if function is tune:
        one = "a built-in name, or FILE.py[:CLASS]"
        parser.add_argument("tuned", nargs="?", metavar="STRATEGY", help=one)
    add("--seeds", metavar="N", help=seeds)
    for flag, how in _IN_MID_RUN.items():  # elsewhere they are refused, with advice
        add(flag, **how | ({} if function is sweep else {"help": argparse.SUPPRESS}))
    running = parser.add_argument_group("running and results").add_argument
    running("--report", metavar="PAGE.html", help="also write a page, and its figures beside it")
    for name, option in _FLAGS.items():
        kind: dict[str, Any] = {"metavar": "N" if option.kind in (int, float) else name.upper()}
        kind = {"action": "store_true"} if option.kind is bool else kind
        running(f"--{name.replace('_', '-')}", **kind, help=option.doc)
    add_model_options(parser, *leave_out)
    return add


def add_command(commands: Any) -> None:
    command = partial(experiment_command, commands)
    suites = f"{', '.join(spec_of().suites)}, or a folder of scenario files"
    add = command(
        sweep,
        "vary parameters",
        "Play every combination of some values. SCENARIO may also be an experiment file.",
        "runs of each combination (default: 10)",
        "a list, as helpers=2,8,24, or a range, as sight=2:10:2",
    )
    add("--points", metavar="FILE", help="a CSV or Excel table with a row for each point to play")
    add("--samples", metavar="N", help="so many points of a Latin hypercube, as in sight=1:9")
    add(
        "--precision",
        metavar="N",
        help="add seeds until each interval of --outcome is +/- N or less",
    )
    add("--max-seeds", metavar="N", help="the most that --precision may play (default: 1000)")
    add("--outcome", metavar="NAME", help=OUTCOME)

    about = "Compare strategies on the same games. A game's flags override every scenario."
    seeds = "games of each scenario (default: 3)"
    add = command(tournament, "compare strategies", about, seeds, "", "scenario", "strategy")
    add("--suite", help=f"{suites} (default: quick); it sets the default --timeout")
    add("--outcome", metavar="NAME", help="what to rank by, the highest first (default: share)")
    add("--no-sandbox", action="store_true", help=NO_SANDBOX)
    add("--csv", metavar="FILE.csv", help="write the standings; columns that you add are kept")

    add = command(
        tune,
        "search for the best values",
        "Search for the best values, and test them on seeds that the search never saw.",
        "runs of each trial, in each scenario (default: 5)",
        "what to search, as patience=0:50 (default: all settings that declare a range)",
        "strategy",
    )
    add("--maximize", metavar="NAME", help="the outcome to make large (default: share)")
    add("--minimize", metavar="NAME", help="the outcome to make small, in place of that")
    add("--target", metavar="N", help="with --minimize: bring its mean near to this value")
    add("--trials", metavar="N", help="sets of values to try (default: 32)")
    add("--test-seeds", metavar="N", help="unseen runs that measure the gain (default: 20)")
    add("--suite", help=f"tune on {suites}, and not on one game")
    add("--save", metavar="FILE.json", help="write the scenario with the best values, for noah run")

    add = command(
        sensitivity,
        "rank parameters",
        "Rank parameters by their effect on an outcome.",
        "runs at each point (default: 1)",
        "a range, as sight=2:10, or a list (default: the team's size and its abilities)",
    )
    add("--outcome", metavar="NAME", help=OUTCOME)
    add("--method", choices=["morris", "sobol"], default="morris", help="(default: morris)")
    add("--samples", metavar="N", help="(default: 10 for morris, 64 for sobol)")


def sweep(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.experiments.sweep import sweep

    setup = keywords["scenario"]
    in_file = {name: setup.values.get(key_of(setup, name)) for name in OF_A_SWEEP}
    args.outcome = args.outcome or in_file["outcome"]
    given = {name: getattr(args, name) for name in OF_A_SWEEP}
    if args.precision is None and in_file["precision"] is None:  # it only says what is shown
        given["outcome"], keywords["scenario"] = None, setup.without([key_of(setup, "outcome")])
    show(args, sweep(**keywords, **{OF_A_SWEEP[name]: value for name, value in given.items()}))


def tournament(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.experiments.tournament import Contest, marks

    file = args.csv is not None and checked_output("--csv", args.csv, ".csv")
    if file:
        from noah_mesa.experiments.marks import older_marks, write_marks

        older_marks(file)  # before any game is spent on it
    contest = Contest(args.strategies, args.suite, not args.no_sandbox, **keywords)
    runs, imports = contest.played(), contest.imports
    if file:
        write_marks(marks(runs, imports, args.outcome), file)
    show(args, runs)
    for entry, names in imports.items():
        print(f"Note: {entry} imports the built-in {names}.")


def tune(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.experiments.tune import tuned

    save = args.save is not None and checked_output("--save", args.save, ".json")
    goal = args.maximize, args.minimize, args.target
    result, runs, best = tuned(args.trials, args.test_seeds, args.suite, *goal, **keywords)
    found: Any = result.iloc[0]
    words = [
        w for n in ("model", "strategy", "steps") if (v := getattr(args, n)) for w in (f"--{n}", v)
    ]
    parameters = dict(pairs("--param", args.param)) | found.get("parameters", {})
    for flag, values in ("--param", parameters), ("--set", found.get("settings", {})):
        for name, value in values.items():
            words += [flag, f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
    if save:
        values = best.arguments() | {"settings": found.get("settings")}
        write_whole(save, scenario_json(best.spec, values, save.parent))
        words = [save.as_posix(), *trust_flag(best.spec.model, *values.values())]
    show(args, runs, tune=result)
    if not save:
        print("This command names no scenario and no rules. Add yours, or use --save.")
    print(f"To play with these settings: noah run {shell.command(*words)}")


def sensitivity(args: argparse.Namespace, **keywords: Any) -> None:
    from noah_mesa.experiments.sensitivity import ranked

    ranking, runs = ranked(args.method, args.samples, args.outcome, **keywords)
    show(args, runs, sensitivity=ranking)


def _resumable(command: Callable[..., None], args: argparse.Namespace) -> None:
    """Calls it with the keywords for the Python function that it stands for."""
    from noah_mesa.experiments.runner.processes import NO_SPINNING
    from noah_mesa.experiments.runner.runner import MEANWHILE

    if args.report is not None:
        args.report = checked_output("--report", args.report, ".html")
    if tuned := getattr(args, "tuned", None):
        is_file = Path(tuned).suffix.lower() in (".json", ".toml")  # a model may have no strategy
        setattr(args, "scenario" if is_file and not args.scenario else "strategy", tuned)
    setup = setup_from(args, IN_FILES)
    if args.out is None:
        in_file = setup.values.get("out")
        args.out = setup.folder / user_path(in_file) if isinstance(in_file, str) else Path(RESULTS)
    outputs = {f"--{name}": getattr(args, name, None) for name in ("out", "report", "csv", "save")}
    require_apart(outputs, _inputs(args))
    vary = pairs("--vary", args.vary, "NAME=VALUES, as helpers=2,8,24")
    if len(dict(vary)) < len(vary):
        raise InputError("--vary", "names a parameter twice; give all its values in one list")
    names = "seeds", "change_at", "press", *_FLAGS
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    setup = setup.changed(given, extras=given)
    for name, value in NO_SPINNING.items():
        os.environ.setdefault(name, value)
    # Python would search all the libraries for garbage as it ends. A command that plays in this
    # process must let it, since that closes the files which a strategy has left open.
    atexit.register(gc.freeze)
    meanwhile = MEANWHILE.set(partial(get_ready_to_show, args))
    try:
        command(args, scenario=setup, vary=dict(vary), model_reporters=reporters_from(args))
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished runs are in {args.out}. The same command does the rest.")
        raise
    finally:
        MEANWHILE.reset(meanwhile)


def _inputs(args: argparse.Namespace) -> list[Path]:
    """The files that it names, and those in the folders that it names."""
    names = [getattr(args, name, None) for name in _INPUTS]
    paths = [user_path(name) for name in names if name]
    inside = [file for path in paths for kind in ("*.json", "*.toml") for file in path.glob(kind)]
    return [path for path in paths if path.is_file()] + inside
