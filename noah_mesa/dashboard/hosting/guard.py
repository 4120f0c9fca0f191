"""Stands before Solara's server, and passes only what `Access`, `routes` and `messages` allow."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from noah_mesa.core.errors import say, shown
from noah_mesa.dashboard.hosting import messages, routes
from noah_mesa.dashboard.hosting.access import Access

_HEADERS = [
    (b"content-security-policy", b"frame-ancestors 'self'"),  # no other site may frame the page
    (b"x-frame-options", b"SAMEORIGIN"),
    (b"referrer-policy", b"same-origin"),  # its address may hold the token
]


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        prefix = self.access.prefix  # a proxy may have taken it off, or not
        if prefix and f"{scope['path']}/".startswith(f"{prefix}/"):
            scope = {**scope, "path": scope["path"].removeprefix(prefix) or "/"}
        request = HTTPConnection(scope)
        sender = request.client.host if request.client else "a program"
        is_socket = scope["type"] == "websocket"

        async def send_with_headers(message: Any) -> None:
            if message["type"] == "http.response.start":
                cookie = [(b"set-cookie", one)] if (one := self.access.cookie(request)) else []
                message["headers"] = [*message.get("headers", ()), *_HEADERS, *cookie]
            await send(message)

        async def receive_ours() -> Any:
            while (frame := await receive())["type"] == "websocket.receive":
                if not (why := messages.objection(dict(frame))):
                    break
                _say_refused(f"a message from {shown(sender)}: {why}")
            return frame

        answer = self.app
        if why := self.access.objection(request):
            _say_refused(f"{'a socket' if is_socket else 'a request'} from {shown(sender)}: {why}")
            answer = PlainTextResponse(f"Refused: {why}.\n", 403)
        elif script := routes.script_at(scope["path"]):
            answer = GZipMiddleware(FileResponse(script))
        elif not routes.is_route(scope["path"]):
            answer = PlainTextResponse("The dashboard has no such file.\n", 404)
        if is_socket and answer is not self.app:
            return await send({"type": "websocket.close"})  # which answers 403
        await answer(scope, receive_ours, send_with_headers)


@lru_cache(100)  # a page that is refused tries again and again
def _say_refused(words: str) -> None:
    say(f"refused {words}")
