"""`noah run`: play one game, and say how it went."""

from __future__ import annotations

import argparse
import json
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.checks import InputError
from agents.strategy import StrategyError
from noah_mesa.cli.options import add_game_options, setup_from
from noah_mesa.cli.summary import outcome, summary
from noah_mesa.files.run_folder import require_free, write_run
from noah_mesa.files.text import read_bytes, user_path
from noah_mesa.notices import announce_code, say
from noah_mesa.presets import PRESETS
from noah_mesa.setup import Setup
from noah_mesa.shadowing import require_ours
from noah_mesa.versions import versions

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel

_TRACK_ROWS = 500_000


def add_command(commands: Any) -> None:
    about = "Play one game. Flags override the scenario."
    parser = commands.add_parser("run", help="play one game", description=about)
    add_game_options(parser)
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print the outcome as one JSON object")
    add("--out", type=user_path, metavar="FOLDER", help="save tables, figures and the scenario")
    add("--track-every", metavar="K", help="turns between saved track points (default: 10)")
    parser.set_defaults(command=run)


def run(args: argparse.Namespace) -> None:
    setup = setup_from(args)
    if args.track_every is not None:
        if not args.out:
            raise InputError("--track-every", "has no effect without --out, which saves the tracks")
        setup.set("track_every", args.track_every, "--track-every")
    if args.out:
        require_free(args.out)
        require_ours("analysis")  # it draws the figures, after the game
    # What a strategy prints must not spoil the JSON.
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        model = _play(setup, keep_tracks=bool(args.out))
    try:
        print(json.dumps(outcome(model)) if args.json else summary(model), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError("standard output", f"cannot be written: {error.strerror}") from None
    finally:  # a closed pipe must not cost the files
        if args.out:
            write_run(model, args.out, setup.values.get("settings", {}))
    if args.out:
        repeat = f"noah run {_as_argument(args.out)}"
        print(f"Saved in {args.out}. To repeat the game: {repeat}", file=sys.stderr)


def _as_argument(folder: Path) -> str:
    name = folder.as_posix()
    return shlex.quote(f"./{name}" if name.lower() in PRESETS or name.startswith("-") else name)


def _play(setup: Setup, keep_tracks: bool) -> NoahModel:
    if code := setup.code_named_by_file():
        # Bad input gets its one message, with no notice before it.
        setup.scenario()
        read_bytes(code)
        announce_code(code)
    arguments = setup.arguments()
    _warn_of_other_versions(setup.values.get("versions"))
    if not keep_tracks:
        arguments["track_every"] = None
    elif arguments["track_every"] is None:
        arguments["track_every"] = arguments["scenario"].track_interval(_TRACK_ROWS)

    from tqdm import tqdm

    from noah_mesa.model import NoahModel

    model = NoahModel(**arguments)
    try:
        # Only on a terminal: a log would fill with redrawn bars.
        with tqdm(range(model.turns), unit="turn", leave=False, disable=None) as turns:
            for _ in turns:
                model.step()
    except StrategyError as error:
        error.add_note(f"--seed {model.seed} repeats this game")
        raise
    return model


def _warn_of_other_versions(saved: object) -> None:
    if not isinstance(saved, dict):
        return
    now = versions()
    changed = [name for name in ("noah_mesa", "rules") if saved.get(name, now[name]) != now[name]]
    if changed:
        names = " and ".join(changed)
        say(f"saved with another version of {names}; the game may differ")
