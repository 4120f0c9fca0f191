"""`noah dashboard`: serve the page."""

import argparse
from typing import Any

from noah_mesa.cli.options import add_model_options, setup_from
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.dashboard.server import checked_url, listen, serve

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765


def add_command(commands: Any) -> None:
    about = "Play games in the browser, with no internet. Each tab starts from the game given here."
    parser = commands.add_parser("dashboard", help="play in the browser", description=about)
    add_model_options(parser, seed="repeats a game exactly (default: drawn)")
    add = parser.add_argument_group("server").add_argument
    add("--port", type=int, metavar="N", help=f"0 for any free one (default: {DEFAULT_PORT})")
    add("--host", metavar="ADDRESS", help=f"where to listen (default: {DEFAULT_HOST})")
    token = "let in only those who have the link that it prints (the default), or everyone"
    add("--token", action=argparse.BooleanOptionalAction, default=True, help=token)
    text = "let other computers set this parameter to any text; may be repeated"
    add("--allow-text", action="append", default=[], metavar="NAME", help=text)
    add("--url", help="the address under which a reverse proxy shows it")
    add("--no-open", action="store_true", help="do not open a browser")
    parser.set_defaults(command=dashboard, host=DEFAULT_HOST, port=DEFAULT_PORT)


def dashboard(args: argparse.Namespace) -> None:
    setup = setup_from(args)
    if args.reporter:
        raise InputError(
            "--reporter", "the page charts the model's own reporters, or else its numbers"
        )
    setup.checked()  # bad input is refused before the slow imports
    url = checked_url(args.url) if args.url else ""
    with listen(args.host, args.port) as listener:
        from noah_mesa.experiments.runner import processes

        if processes.START_METHOD == "forkserver":  # it loads beside us, for the first live curve
            processes.start_fork_server(setup.spec.preload)
        from noah_mesa.dashboard.launch import launch_of

        kit = launch_of(setup)
        allowed = [name.removeprefix("settings.") for name in args.allow_text]
        known = [*kit.spec.own, *(n for one in kit.menu.names for n in kit.menu.settings(one))]
        for name in (name for name in allowed if name not in known):
            raise InputError("--allow-text", unknown("a parameter or a setting", name, known))
        access = {"token": args.token, "url": url, "host": args.host, "allow_text": allowed}
        serve(listener, kit, not args.no_open, **access)
