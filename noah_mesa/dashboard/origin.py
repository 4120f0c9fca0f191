"""Keeps the pages of other sites from driving the dashboard."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

App = Callable[[Any, Any, Any], Awaitable[None]]


def for_own_page_only(app: App) -> App:
    """A browser lets any page that it shows open a WebSocket to this computer."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"]) if scope["type"] == "websocket" else {}
        if b"origin" in headers and urlsplit(headers[b"origin"]).netloc != headers.get(b"host"):
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, send)

    return guarded
