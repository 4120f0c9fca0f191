"""`noah run`: play one game, or one run of any model, and say how it went."""

import argparse
import gc
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from noah_mesa.cli.dashboard import DEFAULT_HOST, DEFAULT_PORT, dashboard
from noah_mesa.cli.options import add_model_options, reporters_from, setup_from
from noah_mesa.cli.output import as_json, summary
from noah_mesa.core import shell
from noah_mesa.core.code import trust_flag
from noah_mesa.core.errors import CodeError, InputError, pointing_at, say
from noah_mesa.core.files.run_folder import require_free, warn_if_cut, write_run
from noah_mesa.core.files.text import user_path
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.core.spec import Values
from noah_mesa.core.versions import versions

if TYPE_CHECKING:
    from noah_mesa.core.simulation import Simulation

_CLIP_FLAGS = {"frames": "--frames", "colour_by": "--colour-by", "file": "--clip"}


def add_command(commands: Any) -> None:
    about = "Play one game, or one run of another model. Flags override the scenario."
    parser = commands.add_parser("run", help="play one game", description=about)
    add_model_options(parser, seed="repeats a game exactly (default: drawn and reported)")
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print the outcome as one JSON object")
    add("--gui", action="store_true", help="as in the course's simulator: open it in the dashboard")
    clip = "save the game as a moving picture: .html, .gif or .mp4; may be repeated"
    add("--clip", action="append", default=[], metavar="FILE", help=clip)
    add("--frames", metavar="N", help="the most pictures in a clip (default: 240)")
    add(
        "--colour-by",
        metavar="NAME",
        help="in a clip: the attribute that colours the agents",
    )
    add_folder_options(add)
    parser.set_defaults(command=run)


def add_folder_options(add: Callable[..., Any]) -> None:
    add("--out", type=user_path, metavar="FOLDER", help="save tables, figures and the scenario")
    add("--track-every", metavar="K", help="turns between saved track points (default: 10)")
    add("--keep-tables", metavar="NAMES", help="also save these tables: notes,signals")


def run(args: argparse.Namespace) -> None:
    for flag in ("frames", "colour_by"):
        if getattr(args, flag) is not None and not args.clip:
            raise InputError(_CLIP_FLAGS[flag], "has no effect without --clip")
    if args.gui:
        outputs = args.json, args.out, args.track_every, args.keep_tables, args.reporter, args.clip
        if any(outputs):
            raise InputError("--gui", "opens the game in the dashboard, which has no other output")
        vars(args).update(
            token=True, allow_text=[], url=None, host=DEFAULT_HOST, port=DEFAULT_PORT, no_open=False
        )
        dashboard(args)
        return
    # What a user's code prints must not spoil the JSON.
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        setup = setup_from(args)
        spec, reporters = setup.spec, reporters_from(args)
        every = setup.get(Parameter("track_every", int, low=1))
        record = recording(args, every, setup.values.get("keep_tables"))
        seed, values = setup.seed(), setup.arguments()
        _warn_of_other_versions(setup.values.get("versions"), versions(spec.rules_version))

        from tqdm import tqdm

        if args.clip:
            from noah_mesa.clips.clip import Clip, checked_file
            from noah_mesa.clips.film import Film

            files = [checked_file("--clip", name) for name in args.clip]

        with blaming_user(seed):
            simulation = spec.start(values, seed)
            if not (reporters or args.clip or args.out or "versions" in setup.from_file):
                simulation.require_outcomes()
            with pointing_at({"keep_tables": "--keep-tables"} if args.keep_tables else {}):
                simulation.record(**record, model_reporters=reporters)
            if (
                "versions" in setup.from_file
                and args.scenario
                and user_path(args.scenario).is_dir()
            ):
                warn_if_cut(setup.folder, simulation.tables())
            # Only on a terminal: a log would fill with redrawn bars.
            bar = partial(tqdm, leave=False, disable=None)
            if args.clip:
                with pointing_at(_CLIP_FLAGS):
                    film = Film(simulation, args.frames, args.colour_by)
                simulation.play(values.get("steps"), lambda steps: film.following(bar(steps)))
            else:
                simulation.play(values.get("steps"), bar)
            # At exit Python may close a file that a strategy left open before it has written
            # the file's buffer. A collection while the game is alive puts the two in order.
            gc.collect(1)
            left_out = spec.model.remarks if spec.model and (args.clip or args.out) else ()
            for notice in (*simulation.notices, *left_out):
                say(notice)
            result = simulation, reporters
            text = json.dumps(as_json(*result)) if args.json else summary(*result)
    try:
        finish(text, args.out, simulation)
    finally:  # as for the folder
        if args.clip:
            with pointing_at(_CLIP_FLAGS):
                clip = Clip(simulation, film)
            for file in files:
                clip.save(file)
                print(f"Wrote {file}", file=sys.stderr)


def recording(
    args: argparse.Namespace, track_every: int | None = None, keep_tables: object = None
) -> Values:
    """What a run folder needs to be recorded. A folder that will not do is refused now."""
    if args.track_every is not None:
        if not args.out:
            raise InputError("--track-every", "has no effect without --out, which saves the tracks")
        track_every = count("--track-every", args.track_every)
    if args.keep_tables is not None:
        if not args.out:
            raise InputError("--keep-tables", "has no effect without --out, which saves the tables")
        keep_tables = args.keep_tables.replace(",", " ").split()
    if not args.out:
        return {}
    require_free(args.out)
    return {"track": True, "track_every": track_every, "keep_tables": keep_tables}


@contextmanager
def blaming_user(seed: int) -> Iterator[None]:
    try:
        try:
            yield
        except (InputError, CodeError):
            raise
        except Exception as error:
            raise CodeError(f"the model raised {type(error).__name__}: {error}") from error
    except CodeError as error:
        error.add_note(f"--seed {seed} repeats this game")
        raise


def finish(
    text: str, out: Path | None, simulation: "Simulation", more: dict[str, bytes] | None = None
) -> None:
    """Print how it went, and write its folder, with any more files."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError("standard output", f"cannot be written: {error.strerror}") from None
    finally:  # a closed pipe must not cost the files
        if out:
            pictures = {f"{name}.png": one for name, one in _pictures(simulation).items()}
            write_run(out, simulation, pictures | (more or {}))
    if out:
        spec, values, name = simulation.spec, simulation.values, out.as_posix()
        name = f"./{name}" if name.lower() in spec.presets or name.startswith("-") else name
        again = shell.command(name, *trust_flag(spec.model, *values.values()))
        print(f"Saved in {out}. To repeat the game: noah run {again}", file=sys.stderr)


def _pictures(simulation: "Simulation") -> dict[str, bytes]:
    if (own := simulation.pictures()) is not None:
        return own
    from noah_mesa.drawing.figures import png_bytes  # matplotlib is slow to import

    try:
        return png_bytes(simulation)
    except Exception as error:  # a user's portrayal must not cost the tables
        say(f"the figures could not be drawn: {type(error).__name__}: {error}")
        return {}


def _warn_of_other_versions(saved: object, now: Values) -> None:
    saved = saved if isinstance(saved, dict) else {}
    changed = [name for name in ("noah_mesa", "rules") if saved.get(name, now[name]) != now[name]]
    if changed:
        say(f"saved with another version of {' and '.join(changed)}; the game may differ")
