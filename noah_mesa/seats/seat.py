"""The game's side of the seats: it asks, and ends them all if the submission takes too much."""

import os
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil

from noah_mesa.core.errors import RelayedError
from noah_mesa.seats import limits
from noah_mesa.seats.protocol import COPYING, MOST_BYTES, Channel, Fault, reader_of
from noah_mesa.seats.sandbox import Sandbox, refusal
from noah_mesa.seats.service import legible

Files = Sequence[tuple[str, bytes]]

_TICK_SECONDS = 0.25


class Team:
    """The seats of one submission in one game, which share its time and its memory.

    Use it in a `with`. Each seat is a process of its own, with its own copy of the files.
    """

    def __init__(
        self, sandbox: Sandbox, files: Files, seconds: float, answer_seconds: float | None = None
    ) -> None:
        self.sandbox, self.files, self.seconds = sandbox, files, seconds
        self._answer_seconds = answer_seconds or limits.ANSWER_SECONDS
        self._seats: set[Seat] = set()
        self._lock, self._has_ended = threading.Lock(), threading.Event()
        #: Seats that are no longer needed. Any thread may add one.
        self.leaving: list[Seat] = []
        self._spent = 0.0  # seconds, by the seats that have left
        #: The limit that it has passed, in words, and whether that was the game's time.
        self.excess, self.is_late = "", False
        #: For the watch: how many messages have passed, and whether one is awaited.
        self.messages, self.is_waiting = 0, False

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, name="seats", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._has_ended.set()
        for seat in list(self._seats):
            self.dismiss(seat)

    def seat(self, service: str) -> "Seat":
        """`service` names the class that answers there, as "package.module:Class"."""
        while self.leaving:
            self.dismiss(self.leaving.pop())
        seat = Seat(self, service)
        with self._lock:
            self._seats.add(seat)
        return seat

    def dismiss(self, seat: "Seat") -> int | None:
        """Its exit code, unless it has left before."""
        with self._lock:
            if seat not in self._seats:
                return None
            self._seats.remove(seat)
            seat.channel.close()
            code, seconds = self.sandbox.end(seat.process.pid)
            self._spent += max(0, seconds - seat.at_start.seconds)
            return code

    def _watch(self) -> None:
        """It counts ticks and processor time, which a busy or a sleeping machine cannot stretch."""
        messages, answered_at, before, idle, rest = -1, 0.0, 0.0, 0, _TICK_SECONDS
        while not self._has_ended.wait(rest):
            with self._lock:
                started = time.thread_time()
                uses = [seat.use() for seat in self._seats]
                seconds = self._spent + sum(one.seconds for one in uses)
                if messages != self.messages or not self.is_waiting:
                    messages, answered_at, idle = self.messages, seconds, 0
                idle, before = idle + 1 if seconds == before else 0, seconds
                self.excess = self.excess or self._excess(uses, seconds, answered_at, idle * rest)
                for seat in self._seats if self.excess else ():
                    os.kill(seat.process.pid, signal.SIGKILL)  # the game then stops waiting
                rest = max(_TICK_SECONDS, 20 * (time.thread_time() - started))

    def _excess(self, uses: list["Use"], seconds: float, answered_at: float, idle: float) -> str:
        self.is_late = seconds > self.seconds
        if self.is_late:
            return f"timed out: not finished after {self.seconds:g} seconds of processor time"
        if seconds - answered_at > self._answer_seconds:
            return f"timed out: no answer after {self._answer_seconds:g} seconds of processor time"
        if idle > limits.IDLE_SECONDS:
            return f"timed out: it has waited for {limits.IDLE_SECONDS} seconds, and not answered"
        if sum(one.memory for one in uses) > limits.GAME_BYTES:
            return f"used over {limits.GAME_BYTES / 1e9:g} GB of memory"
        if any(one.disk > limits.FOLDER_BYTES for one in uses):
            return f"wrote over {limits.FOLDER_BYTES / 1e6:g} MB of files"
        return ""


class Use(NamedTuple):
    seconds: float = 0  # of processor time
    memory: int = 0  # in bytes, as is the disk
    disk: int = 0


class Seat:
    """`Team.seat` makes one. Whatever goes wrong over there raises a `RelayedError` here."""

    def __init__(self, team: Team, service: str) -> None:
        (theirs_in, ours_out), (ours_in, theirs_out) = os.pipe(), os.pipe()
        self._team, self.channel = team, Channel(ours_in, ours_out, MOST_BYTES)
        try:
            self.process = psutil.Process(team.sandbox.fork([theirs_in, theirs_out]))
        finally:
            os.close(theirs_in)
            os.close(theirs_out)
        # No code of the student's has run yet, so this first reply can be believed.
        try:
            self.channel.send((service, team.files))
            folder, fault = reader_of(bytes)(self.channel.receive())
        except (OSError, EOFError):
            folder, fault = None, Fault("", "a copy could not be made, as when the disk is full")
        if fault:
            self.channel.close()
            team.sandbox.end(self.process.pid)
            if fault.method == COPYING:
                raise RelayedError("", fault.problem)
            raise refusal(fault.problem.partition("\n")[0])
        self._folder, self.at_start = Path(os.fsdecode(folder)), Use()
        self.at_start = self.use()

    def ask(self, kind: Any, verb: str, *arguments: object) -> Any:
        self.send(verb, *arguments)
        return self.answer(kind)

    def send(self, verb: str, *arguments: object) -> None:
        """It can think meanwhile. Take its `answer` before the next question."""
        self._team.is_waiting = True
        with suppress(BrokenPipeError):  # `answer` will say why
            self.channel.send((verb, arguments))
        self._team.is_waiting = False

    def answer(self, kind: Any) -> Any:
        """It is of this type, or None."""
        team = self._team
        team.is_waiting = True
        try:
            answer, fault = reader_of(kind)(self.channel.receive())
        except EOFError:
            raise self._failure() from None
        except (ValueError, RecursionError) as error:
            raise RelayedError("", legible(f"sent what is no answer: {error}")) from None
        team.is_waiting = False
        team.messages += 1
        if fault:
            raise RelayedError(legible(fault.method)[:20], legible(fault.problem))
        return answer

    def use(self) -> Use:
        """Since it was confined."""
        with self.process.oneshot():
            times, memory = self.process.cpu_times(), self.process.memory_info()
        files = (Path(folder, one) for folder, _, names in os.walk(self._folder) for one in names)
        disk = sum(limits.BLOCK_BYTES + one.stat().st_size for one in files)
        seconds, own, first = times.user + times.system, memory.rss - memory.shared, self.at_start
        return Use(seconds - first.seconds, own - first.memory, disk - first.disk)

    def _failure(self) -> RelayedError:
        team, code = self._team, self._team.dismiss(self) or 0
        how = f"signal {-code}" if code < 0 else f"exit status {code}"
        error = RelayedError("", team.excess or f"ended its process, with {how}")
        error.timeout = team.seconds if team.is_late else None
        return error
