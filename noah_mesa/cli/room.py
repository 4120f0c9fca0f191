"""`noah host` opens a room, and `noah join` takes a seat in one."""

import argparse
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from noah_mesa.cli.dashboard import DEFAULT_HOST
from noah_mesa.cli.options import add_model_options, pairs, setup_from
from noah_mesa.cli.output import as_text, summary
from noah_mesa.cli.run import add_folder_options, finish, recording
from noah_mesa.core.code import answers_file
from noah_mesa.core.errors import InputError, pointing_at, say, shown
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.core.parameters import Parameter, checked_settings
from noah_mesa.core.spec import MODELS, spec_of, spelled
from noah_mesa.dashboard.server import checked_url, listen

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.core.simulation import Simulation
    from noah_mesa.room.room import Room

DEFAULT_PORT = 8766
_FOLDER = Path("rounds")
_NUMBERS = (
    Parameter("wait", int, None, "start once so many seats are taken, and end with the game", 1),
    Parameter("pace", float, None, "turns in a second (default: 10, or 3 in a lecture)", 0.2, 1000),
    Parameter("patience", float, None, "seconds to wait for a program's answer", 0.01, 3600),
)


def add_command(commands: Any) -> None:
    about = (
        "Open a room, in which each student is a helper, on a phone or by a program. The strategy "
        "plays the empty seats. For a class: noah host lecture --host 0.0.0.0"
    )
    parser = commands.add_parser("host", help="let a class play one game", description=about)
    add_model_options(parser, seed="that of the first round (default: drawn)")
    add = parser.add_argument_group("room").add_argument
    add("--port", type=int, metavar="N", help=f"0 for any free one (default: {DEFAULT_PORT})")
    add("--host", metavar="ADDRESS", help=f"0.0.0.0 lets phones in (default: {DEFAULT_HOST})")
    add("--url", help="the address under which a reverse proxy shows it")
    add("--no-open", action="store_true", help="do not open a browser")
    for number in _NUMBERS:
        add(f"--{number.name}", metavar="N", help=number.doc)
    add_folder_options(add)
    parser.set_defaults(command=host, host=DEFAULT_HOST, port=DEFAULT_PORT)

    about = "Take the next free seat of a room. Your strategy runs on this computer alone."
    parser = commands.add_parser("join", help="play in a room, with a strategy", description=about)
    add = parser.add_argument
    add("link", metavar="LINK", help="the one that the room shows, in quotes")
    add("--strategy", help="FILE.py[:CLASS], or a built-in name (default: the model's)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting of it")
    add("--name", help="as the room shows it (default: that of the strategy)")
    add("--model", help="only for a room that plays a changed copy of a model: that copy")
    parser.set_defaults(command=join)


def host(args: argparse.Namespace) -> None:
    setup = setup_from(args)
    if args.reporter:
        raise InputError("--reporter", "has no effect in a room. Give it to noah run, afterwards")
    if answers_file(str(setup.values.get("strategy"))):
        raise InputError("--strategy", "saved answers cannot play the empty seats. Name a strategy")
    if setup.changes():
        raise InputError("--change", "a room plays one set of rules from its start to its end")
    setup.checked()  # bad input is refused before the slow imports
    with pointing_at({one.name: f"--{one.name}" for one in _NUMBERS}):
        given = ((one, getattr(args, one.name)) for one in _NUMBERS)
        numbers = {one.name: one.read(text) for one, text in given if text is not None}
    url = checked_url(args.url).rstrip("/") if args.url else ""
    args.out = args.out or _unused(_FOLDER / f"{datetime.now():%Y-%m-%d-%H%M}")
    record = recording(args)
    with listen(args.host, args.port) as listener:
        from noah_mesa.room.addresses import addresses_of
        from noah_mesa.room.room import Options, Room
        from noah_mesa.room.server import Server

        name = Path(args.scenario or args.map_path or "").name or "default"
        is_preset = (args.scenario or "").lower() in setup.spec.presets
        name = name.lower() if is_preset else f"./{name}" if args.scenario else name
        room = Room(name, setup, Options(keep=partial(_keep, args.out), record=record, **numbers))
        first, *others = addresses_of(listener)
        server = Server(room, url or first)
        with server.serving(listener):
            print(
                f"Join: {server.link}", f"Projector: {server.projector_link}", sep="\n", flush=True
            )
            if others and not url:
                say(f"if phones cannot reach that, try --host with another of {', '.join(others)}")
            if not (args.no_open or args.wait):
                opening = partial(webbrowser.open, server.projector_link)
                threading.Thread(target=opening, daemon=True).start()
            _run(room)


def _run(room: "Room") -> None:
    """The first Ctrl-C lets it save a round that has begun."""

    def close(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        room.close()
        if room.phase != "lobby":
            with suppress(OSError):  # the terminal may have gone
                os.write(2, b"noah: finishing and saving the round. Ctrl-C again may lose it\n")

    ends = signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)
    usual = {one: signal.signal(one, close) for one in set(ends)}
    try:
        room.run()
    finally:
        for one, handler in usual.items():
            signal.signal(one, handler)
    if room.options.wait and room.debrief:
        import pandas as pd

        print(f"\n{as_text(pd.DataFrame(room.debrief['scores']))}")


def _keep(out: Path, simulation: "Simulation", players: "pd.DataFrame") -> str:
    folder = _unused(out)
    text = f"{summary(simulation, {})}\n\n{as_text(players)}"
    finish(text, folder, simulation, {"players.csv": csv_bytes(players)})
    return folder.as_posix()


def _unused(folder: Path) -> Path:
    """A later round goes beside the first."""
    whole = folder if folder.name not in ("", "..") else folder.resolve()
    others = (whole.with_name(f"{whole.name}-{number}") for number in count(2))
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    return folder if is_free else next(one for one in others if not one.exists())


def join(args: argparse.Namespace) -> None:
    from noah_mesa.seats.client import Client
    from noah_mesa.seats.remote import remote_of

    client = Client(args.link)
    if (model := client.model()) not in MODELS and not args.model:  # a room never names our code
        raise InputError("--model", f"the room plays {shown(model)}. Name your copy of that model")
    spec = spec_of(args.model or model)
    guest = remote_of(spec).guest
    parameter: Any = spec.parameters["strategy"]
    with pointing_at({"strategy": "--strategy", "settings": "--set"}):
        code = parameter.load(parameter.read(args.strategy or parameter.default))
        settings = checked_settings(code, dict(pairs("--set", args.set)))
    guest.rehearse()
    new_guest = partial(guest, parameter, code, settings)
    name = client.join(args.name or Path(code.name).name)
    try:
        print(f"Joined as {name}. The room starts the game.", file=sys.stderr, flush=True)
        for end in client.games(new_guest):
            print(f"The round is over. {spelled(end['outcomes'])}", flush=True)
    except BaseException:
        client.leave()
        raise
