"""The WebSockets of a room's pages. Each gets only the parts of its state that have changed."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from starlette.websockets import WebSocket, WebSocketDisconnect

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, whole_number
from noah_mesa.dashboard.hosting.access import is_same
from noah_mesa.room.messages import message_in
from noah_mesa.room.room import Room
from noah_mesa.room.roster import Phone
from noah_mesa.seats.records import json_of

_MESSAGES_A_SECOND, _BURST_SECONDS = 20, 1


class _Page:
    """Its first message says who it is."""

    def __init__(self, address: str) -> None:
        self.address, self.news = address, asyncio.Event()
        self.phone: Phone | None = None
        self.is_teachers = False
        self.refusal = ""  # of its last message
        self.is_asking = False  # whether the room is still there, as it does with an empty message


class Sockets:
    def __init__(self, room: Room) -> None:
        self._room, self.teachers_key = room, secrets.token_urlsafe(16)
        self._pages: set[_Page] = set()

    async def serve(self, socket: WebSocket) -> None:
        self._room.wake = partial(call_soon, asyncio.get_running_loop(), self._wake)
        page = _Page(socket.client.host if socket.client else "")
        await socket.accept()
        self._pages.add(page)
        writer = asyncio.create_task(self._write(socket, page))
        try:
            await self._read(socket, page)
        finally:
            writer.cancel()
            self._pages.discard(page)
            self._room.projectors -= page.is_teachers

    async def _read(self, socket: WebSocket, page: _Page) -> None:
        free_at = 0.0
        while (frame := await socket.receive())["type"] == "websocket.receive":
            try:
                self._take(page, message_in(frame.get("text") or frame.get("bytes") or ""))
            except InputError as error:
                page.refusal = error.problem
                page.news.set()
            # What is not read waits with its sender, so a flood slows nobody else.
            free_at = max(free_at, monotonic() - _BURST_SECONDS) + 1 / _MESSAGES_A_SECOND
            await asyncio.sleep(free_at - monotonic())

    async def _write(self, socket: WebSocket, page: _Page) -> None:
        """A page that is slow misses states, and delays nobody."""
        sent: Values = {}
        with suppress(WebSocketDisconnect, RuntimeError):
            while await page.news.wait():
                page.news.clear()
                state = self._projectors() if page.is_teachers else self._phones(page.phone)
                state["refusal"] = page.refusal
                changes = dict.fromkeys(sent.keys() - state.keys())
                changes |= {n: v for n, v in state.items() if n not in sent or v != sent[n]}
                sent = state
                if changes or page.is_asking:
                    page.is_asking = False
                    await socket.send_text(json_of(changes).decode())

    def _take(self, page: _Page, message: Values) -> None:
        room, phone = self._room, page.phone
        page.refusal, page.is_asking = "" if message else page.refusal, not message
        page.news.set()
        if page.is_teachers:
            room.command(message.get("do"), message.get("value"))
        elif phone and phone.key in room.roster.players:
            phone.hear()
            if message:
                number = whole_number("number", message.get("number"), 0, 2**53)
                phone.orders.append(message | {"number": number})
                room.nudge()
        elif "teacher" in message:
            if not is_same(str(message["teacher"]), self.teachers_key):
                raise InputError("teacher", "open the whole link that noah host has printed")
            page.is_teachers, room.projectors = True, room.projectors + 1
        elif "name" in message:
            page.phone = room.join(Phone, message["name"], page.address)
        elif isinstance(known := room.roster.players.get(str(message.get("key"))), Phone):
            page.phone = known
            known.hear()

    def _phones(self, phone: Phone | None) -> Values:
        room = self._room
        if not (phone and phone.key in room.roster.players):
            return {"phase": "removed" if phone else "stranger"}
        state: Values = {
            "phase": room.phase,
            "key": phone.key,
            "name": phone.name,
            "pace": room.pace,
            "task": room.task,
        }
        if phone in room.roster.seats.values():
            return state | {"is_seated": True} | phone.showing
        if room.phase == "debrief":
            state["debrief"] = {name: room.debrief.get(name) for name in ("scores", "players")}
        return state

    def _projectors(self) -> Values:
        room, roster = self._room, self._room.roster
        seats = {player: seat for seat, player in roster.seats.items()}
        players = [
            {"name": one.name, "kind": one.kind, "seat": seats.get(one), "is_here": one.is_present}
            for one in roster.players.values()
        ]
        own = ("phase", "pace", "game", "task", "seats", "is_revealed", "problem", "debrief")
        state = {name: getattr(room, name) for name in own} | room.screen
        return state | {"players": players, "games": [*room.games], "is_crowded": roster.is_crowded}

    def _wake(self) -> None:
        for page in self._pages:
            page.news.set()


def call_soon(loop: asyncio.AbstractEventLoop, call: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # the server has stopped
        loop.call_soon_threadsafe(call)
