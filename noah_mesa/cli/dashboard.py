"""`noah dashboard`: serve the page."""

import argparse
from typing import Any

DEFAULT_PORT = 8765


def add_command(commands: Any) -> None:
    about = "Play games in the browser. It is served on 127.0.0.1, and needs no internet."
    parser = commands.add_parser("dashboard", help="play in the browser", description=about)
    add = parser.add_argument
    add("--port", type=int, metavar="N", help=f"0 for any free one (default: {DEFAULT_PORT})")
    add("--no-open", action="store_true", help="do not open a browser")
    parser.set_defaults(command=dashboard, port=DEFAULT_PORT)


def dashboard(args: argparse.Namespace) -> None:
    from noah_mesa.dashboard.server import serve

    serve(args.port, open_browser=not args.no_open)
