"""Stands before Solara's server, and lets through only what `Access` and `messages` allow."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from noah_mesa.core.errors import say, shown
from noah_mesa.dashboard.hosting import messages
from noah_mesa.dashboard.hosting.access import Access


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

        if why := self.access.objection(request):
            _say_refused(f"{'a socket' if is_socket else 'a request'} from {shown(sender)}: {why}")
            if is_socket:
                return await send({"type": "websocket.close"})  # which answers 403
            return await PlainTextResponse(f"Refused: {why}.\n", 403)(scope, receive, send)

        async def receive_ours() -> Any:
            while (frame := await receive())["type"] == "websocket.receive":
                if not (why := messages.objection(dict(frame))):
                    break
                _say_refused(f"a message from {shown(sender)}: {why}")
            return frame

        async def send_with_cookie(message: Any) -> None:
            if message["type"] == "http.response.start" and (cookie := self.access.cookie(request)):
                message["headers"] = [*message.get("headers", ()), (b"set-cookie", cookie)]
            await send(message)

        await self.app(scope, receive_ours, send_with_cookie)


@lru_cache(100)  # a page that is refused tries again and again
def _say_refused(words: str) -> None:
    say(f"refused {words}")
