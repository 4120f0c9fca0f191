"""Serves the dashboard on this computer alone."""

import errno
import os
import socket
import threading
import warnings
import webbrowser

from agents.checks import InputError, whole_number

HOST = "127.0.0.1"
TITLE = "Noah's helpers"


def serve(port: int, open_browser: bool) -> None:
    """Runs until Ctrl-C."""
    listener = _listen(whole_number("--port", port, 0, 65535))
    url = f"http://{HOST}:{listener.getsockname()[1]}"

    import uvicorn

    os.environ["SOLARA_APP"] = "noah_mesa.dashboard.page"
    keep_offline()
    config = uvicorn.Config(
        "solara.server.starlette:app",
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
    # About embedding the page in another site, and printed for every address but `localhost`.
    warnings.filterwarnings("ignore", "Cookies with samesite=none")


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        problem = "is in use" if busy else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise InputError(
            "--port", f"port {port} {problem}. Choose another, or --port 0 for any free one"
        ) from None
