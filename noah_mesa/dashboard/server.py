"""Serves the dashboard, on this computer alone unless it is told otherwise."""

from __future__ import annotations

import errno
import gc
import ipaddress
import os
import socket
import sys
import threading
import warnings
import webbrowser
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from noah_mesa.core.errors import InputError, say, shown, whole_number

if TYPE_CHECKING:
    from noah_mesa.dashboard.hosting.access import Access
    from noah_mesa.dashboard.kit import Kit

TITLE = "Noah's helpers"
# A click passes between threads many times, and each time waits so long for a game that is playing.
_SWITCH_SECONDS = 0.0005
_PORTS = {"http": 80, "https": 443}

#: Solara imports the page by its name, so this is the only way to hand it anything.
launch: Kit | None = None
is_hosted = False  # for other computers
allowed_text: Collection[str] = ()  # the parameters that their visitors may give text to


def listen(host: str, port: int) -> socket.socket:
    whole_number("--port", port, 0, 65535)
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
        # asyncio would not set it on this socket's connections, and a reply would wait for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError("--host", f"{shown(host)} is no address of this computer") from None
        problem = "is in use" if code == errno.EADDRINUSE else "is reserved"
        raise InputError(
            "--port", f"port {port} {problem}. Choose another, or --port 0 for any free one"
        ) from None


def checked_url(url: str) -> str:
    """Of a reverse proxy, as a browser will name it."""
    try:
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.hostname and not (parts.query or parts.fragment):
            usual = f":{parts.port}" if parts.port == _PORTS[parts.scheme] else ""
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}{parts.path}"
    except ValueError:  # of its port
        pass
    raise InputError("--url", f"must be as https://example.org/noah, not {shown(url)}")


def serve(
    listener: socket.socket,
    first: Kit,
    open_browser: bool,
    token: bool = True,
    url: str = "",
    host: str = "",
    allow_text: Collection[str] = (),
) -> None:
    """Runs until Ctrl-C. `url` is where a reverse proxy shows the page, and `host` as given."""
    import uvicorn
    from solara.server import settings

    global launch, allowed_text
    sys.setswitchinterval(_SWITCH_SECONDS)
    launch, allowed_text = first, allow_text
    address, port = listener.getsockname()[:2]
    access = _access(host, address, port, token, url.rstrip("/"))
    os.environ["SOLARA_APP"] = "noah_mesa.dashboard.page"
    # Its makers' other renderer leaves out what has not changed, and so halves a frame's cost.
    os.environ.setdefault("REACTON_FAST", "1")
    keep_offline()
    # Or Solara would take both from the headers of the first request, whoever sends it.
    settings.main.root_path, settings.main.base_url = access.prefix, f"{access.url}/"
    from solara.server.starlette import app  # it reads the settings as it is imported

    _guard(app, access)
    gc.freeze()  # all tabs wait for a search for garbage, which the libraries would make long
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws_per_message_deflate=False,  # on loopback it only costs time
        timeout_graceful_shutdown=2,  # an open tab must not hold up Ctrl-C
    )
    # The socket is listening already, so a browser that comes early just waits.
    link = _announce(address, port, access)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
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
    settings.theme.force_refresh = True  # after a lost connection; `tabs` still has its games
    # A tab says when it closes. One that crashes cannot, and would keep its games for a day.
    settings.kernel.cull_timeout = "5m"
    # About embedding the page in another site, and printed for every address but `localhost`.
    warnings.filterwarnings("ignore", "Cookies with samesite=none")
    # About redirects and logins behind a proxy. The page has neither.
    warnings.filterwarnings("ignore", "Origin as determined|Header x-forwarded-proto")


def guard_solara_run() -> None:
    """`solara run` has built its server by the time it reads app.py, so wrap it where it stands."""
    app = getattr(sys.modules.get("solara.server.starlette"), "app", None)
    if app is None or hasattr(app.middleware_stack, "access"):  # it reads edited code again
        return
    from solara.server import app as solara_app
    from solara.server import settings

    # Solara serves the folders public, assets and templates that lie beside this one.
    for script in solara_app.apps.values():
        script.directory = Path(__file__).parent
    host, port = (
        os.environ.get("SERVER_NAME", "localhost"),
        int(os.environ.get("SERVER_PORT", 8765)),
    )
    address = str(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][4][0])
    settings.main.root_path = settings.main.root_path or ""  # as in `serve`
    settings.main.base_url = settings.main.base_url or f"{settings.main.root_path}/"
    _guard(app, access := _access(host, address, port, token=True, url=""))
    link = _announce(address, port, access)
    with suppress(webbrowser.Error):  # there is no browser
        usual = _OpeningLink(f"http://{host}:{port}", link, webbrowser.get())
        webbrowser.register("noah", None, usual, preferred=True)


class _OpeningLink(webbrowser.BaseBrowser):
    """`solara run` opens the page by itself, and knows nothing of the token."""

    def __init__(self, bare: str, link: str, usual: webbrowser.BaseBrowser) -> None:
        super().__init__()
        self._links, self._usual = {bare: link}, usual

    def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
        return self._usual.open(self._links.get(url, url), new, autoraise)


def _access(host: str, address: str, port: int, token: bool, url: str) -> Access:
    from noah_mesa.dashboard.hosting.access import Access

    global is_hosted
    names = [host]
    if not (is_local := ipaddress.ip_address(address).is_loopback):
        own = socket.gethostname()
        names += [own, f"{own.partition('.')[0]}.local", socket.getfqdn()]
    is_hosted = bool(url) or not is_local
    return Access.new(port, token, url, frozenset(name.lower() for name in names if name))


def _guard(app: Any, access: Access) -> None:
    from noah_mesa.dashboard.hosting.guard import Guard
    from noah_mesa.dashboard.hosting.routes import fetch_missing_scripts

    app.middleware_stack = Guard(app.middleware_stack or app.build_middleware_stack(), access)
    fetch_missing_scripts()


def _announce(host: str, port: int, access: Access) -> str:
    """Prints the links, and returns the first."""
    address = ipaddress.ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    query = f"/?token={access.token}" if access.token else ""
    link = f"{access.url or f'http://{name}:{port}'}{query}"
    lines = [f"The dashboard is at {link}  (Ctrl-C stops it)"]
    if access.url:
        lines.append(f"Have the proxy pass requests and WebSockets on to http://{name}:{port}")
    elif address.is_unspecified:
        lines.append(f"Other computers reach it at http://{socket.gethostname()}:{port}{query}")
    print(*lines, sep="\n", flush=True)
    if not access.token and is_hosted:
        say("with --no-token, whoever can reach the dashboard can use it")
    return link
