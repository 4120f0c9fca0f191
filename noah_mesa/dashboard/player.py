"""Plays one tab's game in a thread of its own, so that the page always answers."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic

import pandas as pd

from noah_mesa.dashboard.choices import Choices
from noah_mesa.dashboard.frame import Camera, Frame

SPEEDS = (1, 10, 50, 200, 1000, math.inf)  # turns a second
FIRST_SPEED = 50
FRAME_SECONDS = 0.04


@dataclass(frozen=True)
class Showing:
    """All that the page shows of a player."""

    choices: Choices  # those of the game in the frame
    frame: Frame
    playing: bool
    failure: str | None


class Player:
    """Its public methods return at once: they leave orders, which the thread carries out."""

    def __init__(self, choices: Choices, show: Callable[[Showing], None]) -> None:
        self._wanted = choices
        self._show = show
        self._speed: float = FIRST_SPEED
        self._due = 0.0  # when the next turn should be played
        self._failure: str | None = None
        self._orders: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._between_turns = threading.Lock()
        self._new_game()

    def start(self) -> None:
        threading.Thread(target=self._run, name="player", daemon=True).start()

    def close(self) -> None:
        self._orders.put(None)

    def play(self) -> None:
        self._orders.put(partial(self._set_playing, True))

    def pause(self) -> None:
        self._orders.put(partial(self._set_playing, False))

    def step(self) -> None:
        self.pause()
        self._orders.put(lambda: self._model.step())

    def reset(self) -> None:
        """Start again, with the latest choices."""
        self._orders.put(self._new_game)

    def choose(self, choices: Choices) -> None:
        """Takes effect at once if the game has not begun, and otherwise at the next reset."""
        self._wanted = choices
        self._orders.put(self._follow_choices)

    def set_speed(self, turns_a_second: float) -> None:
        self._orders.put(partial(self._set_speed, turns_a_second))

    def table_names(self) -> list[str]:
        return list(self._model.tables)

    def table(self, name: str) -> pd.DataFrame:
        with self._between_turns:
            return self._model.tables[name]

    def showing(self) -> Showing:
        with self._between_turns:
            return Showing(self._choices, self._camera.frame(), self._playing, self._failure)

    def _run(self) -> None:
        last_frame = 0.0
        while order := self._next_order(last_frame):
            last_frame = monotonic()
            with self._between_turns:
                try:
                    order()
                except Exception as error:  # tell the page, or it would just seem frozen
                    logging.getLogger(__name__).exception("the game broke off")
                    self._failure = str(error)
                self._playing &= self._model.running
            if self._orders.empty():
                self._show(self.showing())

    def _next_order(self, last_frame: float) -> Callable[[], None] | None:
        wait = max(0, self._due - monotonic(), last_frame + FRAME_SECONDS - monotonic())
        try:
            return self._orders.get(timeout=wait if self._playing else None)
        except Empty:
            return self._play_due_turns

    def _play_due_turns(self) -> None:
        now = monotonic()
        # A computer that cannot keep up must not run up a debt of turns.
        self._due = max(self._due, now - 2 * FRAME_SECONDS)
        while self._model.running and monotonic() < now + FRAME_SECONDS:
            self._model.step()
            self._due += 1 / self._speed
            if self._due > now:
                break

    def _new_game(self) -> None:
        choices = self._wanted
        self._model = choices.new_game()
        self._choices, self._camera = choices, Camera(self._model)
        self._playing = False
        self._failure = None

    def _follow_choices(self) -> None:
        # A dragged slider leaves many orders, and the first one takes the latest choices.
        if self._model.turn == 0 and not self._playing and self._wanted != self._choices:
            self._new_game()

    def _set_playing(self, playing: bool) -> None:
        self._playing, self._due = playing, monotonic()

    def _set_speed(self, turns_a_second: float) -> None:
        self._speed, self._due = turns_a_second, monotonic()
