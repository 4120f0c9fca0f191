"""A room over HTTP. It has one address: pages are got from it, and programs post to it."""

import asyncio
import secrets
import socket
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, sleep
from typing import Any
from weakref import WeakSet

import uvicorn
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from uvicorn.protocols.http.h11_impl import H11Protocol

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError
from noah_mesa.dashboard.hosting.access import is_same
from noah_mesa.room.messages import MOST_BYTES, message_in
from noah_mesa.room.pages import HEADERS, page_of
from noah_mesa.room.room import Room
from noah_mesa.room.roster import is_this_computer
from noah_mesa.room.sockets import Sockets, call_soon
from noah_mesa.seats.players import Program
from noah_mesa.seats.records import json_of

#: A request that does the game no good waits so long, so that a flood of them slows only itself.
_PENALTY_SECONDS = 0.05
_LISTEN_SECONDS, _FAREWELL_SECONDS = 10, 3
_CONNECTIONS_A_PLAYER = 8
_BUFFER_BYTES = 16_384  # what one read can bring of a flood
_NO_TOKEN = "this link lacks the room's token. Scan the code on the projector, or ask for the link"


class Server:
    def __init__(self, room: Room, address: str) -> None:
        """`address` is that under which the class reaches it, without the token."""
        self.room, self._token = room, secrets.token_urlsafe(12)
        self.link = f"{address}/?token={self._token}"
        self._sockets = Sockets(room)
        # A browser sends nothing after the #, and the page takes that out of its address at once.
        self.projector_link = f"{self.link}&page=projector#{self._sockets.teachers_key}"
        scripts = {"projector": room.stage_class.projector, None: room.stage_class.phone}
        self._pages = {name: page_of(name, one, room, self.link) for name, one in scripts.items()}

    @contextmanager
    def serving(self, listener: socket.socket) -> Iterator[None]:
        """In a thread of its own."""
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        config = uvicorn.Config(
            self,
            http=_limited(lambda: _CONNECTIONS_A_PLAYER * self.room.roster.players_each),
            interface="asgi3",
            lifespan="off",
            log_level="critical",  # or a flood of bad requests would fill the teacher's terminal
            ws_max_size=MOST_BYTES,
            ws_per_message_deflate=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], name="room", daemon=True)
        thread.start()
        try:
            yield
        finally:
            end = monotonic() + _FAREWELL_SECONDS
            programs = self.room.roster.programs()
            while monotonic() < end and any(one.has_news and one.is_present for one in programs):
                sleep(0.02)
            server.should_exit = True
            thread.join(_FAREWELL_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_token = is_same(HTTPConnection(scope).query_params.get("token"), self._token)
        if scope["type"] == "websocket":
            await asyncio.sleep(_PENALTY_SECONDS)
            opened = WebSocket(scope, receive, send)
            return await (self._sockets.serve(opened) if has_token else opened.close())
        request = Request(scope, receive)
        with suppress(ClientDisconnect):
            if has_token and request.method == "POST":
                response = await self._reply(request)
            else:
                await asyncio.sleep(_PENALTY_SECONDS)
                response = self._page(request) if has_token else _refusal(403, _NO_TOKEN)
            await response(scope, receive, send)

    def _page(self, request: Request) -> Response:
        name = request.query_params.get("page")
        page = self.room.clip if name == "clip" else self._pages.get(name)
        return HTMLResponse(page, headers=HEADERS) if page else _refusal(404, "no such page")

    async def _reply(self, request: Request) -> Response:
        try:
            return Response(await self._message(request), media_type="application/json")
        except InputError as error:
            await asyncio.sleep(_PENALTY_SECONDS)
            return _refusal({"key": 403, "seat": 409}.get(error.field, 400), error.problem)

    async def _message(self, request: Request) -> bytes:
        data = b""
        async for part in request.stream():
            if len(data := data + part) > MOST_BYTES:
                break
        body, room = message_in(data), self.room
        if "key" not in body:
            await asyncio.sleep(_PENALTY_SECONDS)
            about: Values = {"model": room.spec.name}
            if "name" in body:
                player = room.join(
                    Program, body["name"], request.client.host if request.client else ""
                )
                about |= {"name": player.name, "key": player.key}
            return json_of(about)
        program = room.roster.players.get(str(body["key"]))
        if not isinstance(program, Program):
            raise InputError("key", "this key has no seat. The teacher may have removed its player")
        if body.get("leave"):
            room.roster.remove(program)
        elif not program.take(body):
            await asyncio.sleep(_PENALTY_SECONDS / 5)
        return await _next_message(program, request)


async def _next_message(program: Program, request: Request) -> bytes:
    news = asyncio.Event()
    program.wake = partial(call_soon, asyncio.get_running_loop(), news.set)
    hanging_up = asyncio.ensure_future(request.receive())  # nothing else can follow its body
    hanging_up.add_done_callback(lambda _: news.set())
    program.listeners += 1
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LISTEN_SECONDS):
                while not hanging_up.done():
                    if (message := program.message()) is not None:
                        return message
                    await news.wait()
                    news.clear()
        return json_of({"ask": "wait"})
    finally:
        program.listeners -= 1
        program.heard_at = monotonic()
        program.has_hung_up = hanging_up.done() and not program.listeners
        hanging_up.cancel()


def _refusal(status: int, problem: str) -> Response:
    return Response(json_of({"problem": problem}), status, media_type="application/json")


def _limited(most: Callable[[], int]) -> type[asyncio.Protocol]:
    """Each connection is slowed by itself, so one address may have only so many."""
    opened: dict[str, WeakSet[asyncio.Transport]] = defaultdict(WeakSet)

    class Limited(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            address = self.client[0] if self.client else ""
            own = [one for one in opened[address] if not one.is_closing()]
            if len(own) >= most() and not is_this_computer(address):
                own[0].abort()  # its own: a phone that has slept leaves dead ones behind
            opened[address].add(transport)

    return Limited
