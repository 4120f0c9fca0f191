"""Keeps the pages of other sites from driving the dashboard."""

from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

App = Callable[[Any, Any, Any], Awaitable[None]]


def for_own_page_only(app: App) -> App:
    """A browser lets any page that it shows open a WebSocket to this computer."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket" and _is_from_elsewhere(scope):
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, send)

    return guarded


def _is_from_elsewhere(scope: Any) -> bool:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if b"origin" not in headers:  # no browser leaves it out
        return False
    origin = urlsplit(headers[b"origin"])
    if origin.netloc != headers.get(b"host"):
        return True
    # Another site can point its own name at 127.0.0.1, and its origin then matches the host.
    ours = _address(scope["server"][0])
    is_named = origin.hostname != "localhost" and _address(origin.hostname) is None
    return is_named and ours is not None and ours.is_loopback


def _address(name: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name or "")
    except ValueError:
        return None
