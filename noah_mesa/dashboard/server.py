"""Serves the dashboard, on this computer alone unless it is told otherwise."""

from __future__ import annotations

import errno
import ipaddress
import os
import socket
import sys
import threading
import warnings
import webbrowser
from typing import TYPE_CHECKING

from agents.checks import InputError, shown, whole_number
from noah_mesa.core.errors import say
from noah_mesa.dashboard.origin import for_own_page_only

if TYPE_CHECKING:
    from noah_mesa.dashboard.launch import Launch

TITLE = "Noah's helpers"

#: Solara imports the page by its name, so this is the only way to hand it anything.
launch: Launch | None = None


def listen(host: str, port: int) -> socket.socket:
    whole_number("--port", port, 0, 65535)
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError("--host", f"{shown(host)} is no address of this computer") from None
        problem = "is in use" if code == errno.EADDRINUSE else "is reserved"
        raise InputError(
            "--port", f"port {port} {problem}. Choose another, or --port 0 for any free one"
        ) from None


def serve(listener: socket.socket, first: Launch, open_browser: bool) -> None:
    """Runs until Ctrl-C."""
    global launch
    launch = first
    url = _address_of(listener)

    import uvicorn

    os.environ["SOLARA_APP"] = "noah_mesa.dashboard.page"
    keep_offline()
    from solara.server.starlette import app  # it reads the settings as it is imported

    config = uvicorn.Config(
        for_own_page_only(app),
        log_level="warning",
        ws_per_message_deflate=False,  # on loopback it only costs time
        timeout_graceful_shutdown=2,  # an open tab must not hold up Ctrl-C
    )
    # The socket is listening already, so a browser that comes early just waits.
    print(f"The dashboard is at {url}  (Ctrl-C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:  # the usual way to stop, and no failure
        return


def keep_offline() -> None:
    """Turn off Solara's telemetry, and its development mode, whose page calls solara.dev."""
    from solara.server import settings

    settings.telemetry.mixpanel_enable = False
    settings.main.mode = "production"
    settings.theme.show_banner = False
    settings.theme.title = TITLE
    settings.theme.loader = "plain"
    # A tab says when it closes. One that crashes cannot, and would keep its games for a day.
    settings.kernel.cull_timeout = "5m"
    # About embedding the page in another site, and printed for every address but `localhost`.
    warnings.filterwarnings("ignore", "Cookies with samesite=none")


def guard_solara_run() -> None:
    """`solara run` has built its server by the time it reads app.py, so wrap it where it stands."""
    app = getattr(sys.modules.get("solara.server.starlette"), "app", None)
    if app is not None and app.middleware_stack is not None:
        app.middleware_stack = for_own_page_only(app.middleware_stack)


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if not address.is_loopback:
        say(
            "the dashboard has no password. Whoever can reach it can run code on this "
            "computer, so keep it to a network that you trust"
        )
    if address.is_unspecified:
        return f"http://localhost:{port}"
    return f"http://[{host}]:{port}" if address.version == 6 else f"http://{host}:{port}"
