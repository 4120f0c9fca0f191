"""Plays a timeline in a thread of its own, so that the page always answers."""

import gc
import logging
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial, wraps
from queue import Empty, SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

import pandas as pd

from noah_mesa.core.buttons import AGENT, CELL
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.hand import Changes, Hand
from noah_mesa.dashboard.play.pace import Pace
from noah_mesa.dashboard.play.rota import LONGEST_SECONDS, ROTA
from noah_mesa.dashboard.play.timeline import Timeline
from noah_mesa.dashboard.play.watchdog import PATIENCE_SECONDS, Stuck, Watchdog

_COLLECTING = threading.Lock()  # Python skips a collection that overlaps another
Given = ParamSpec("Given")
_Found = TypeVar("_Found")


@dataclass(frozen=True, eq=False)
class Showing:
    """All that the page shows of a player."""

    number: int
    choices: Choices  # of the game in the frames, with its changes
    frames: list[Any]
    playing: bool
    speed: float
    reached: int
    at_end: bool
    tables: list[str]
    span: int  # the turns that the timeline runs to
    hides_end: bool
    sides: list[Choices]  # of each frame
    compares: bool  # two frames may also be two futures
    changes: Changes
    planned: Choices  # those that the run began with. No two runs have the same object


def order(
    method: Callable[Concatenate["Player", Given], None],
) -> Callable[Concatenate["Player", Given], None]:
    """Calling the method returns at once, and leaves it for the player's thread to carry out."""

    @wraps(method)
    def leave(player: "Player", /, *args: Given.args, **kwargs: Given.kwargs) -> None:
        player.orders.put(partial(method, player, *args, **kwargs))

    return leave


class Player:
    _timeline: Timeline
    _hand: Hand
    _observed: Collection[str] = ()

    def __init__(
        self,
        choices: Choices,
        kit: Kit,
        show: Callable[[Showing], None],
        with_rival: bool,
    ) -> None:
        self.orders: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._wanted, self._show = choices, show
        self._kit, self._with_rival = kit, with_rival
        self._side_column = kit.panels.side_column if with_rival else "future"
        self._pace = Pace()
        self._between_turns = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="player", daemon=True)
        self._watchdog = Watchdog(self._thread)

    def start(self) -> None:
        self._thread.start()

    def rest(self) -> None:
        """Pause, even in an endless loop."""
        self._hurry()
        self.pause()

    def close(self) -> None:
        self._hurry()
        self.orders.put(None)

    def reset(self) -> None:
        """Start again, with the latest choices and the strategy's file as it is now."""
        interruptions = self._watchdog.interruptions

        def restart_unless_stuck() -> None:
            if self._watchdog.interruptions == interruptions:  # else the page must show where
                self._restart()

        self._hurry()
        self.orders.put(restart_unless_stuck)

    def choose(self, choices: Choices) -> None:
        """Takes effect at once if the game has not begun, and otherwise at the next reset."""
        self._wanted = choices
        self.orders.put(self._follow_choices)

    def expect(self, choices: Choices) -> None:
        """They are for the next reset."""
        self._wanted = choices

    def confirm(self, number: int) -> None:
        """The browser has got this showing."""
        self._pace.frames_seen = number

    def between_turns(self, look: Callable[[list[Any]], _Found]) -> _Found | None:
        """None if the turn does not end: waiting on would keep Reset from getting through."""
        if not self._between_turns.acquire(timeout=PATIENCE_SECONDS):
            return None
        try:
            return look(self._timeline.games)
        finally:
            self._between_turns.release()

    def table(self, name: str) -> pd.DataFrame | None:
        found = self.between_turns(lambda games: [(one, one.tables[name]) for one in games])
        if not found or len(found) == 1:
            return found[0][1] if found else None
        tables: list[pd.DataFrame] = [
            table.assign(**{self._side_column: game.choices.label}) for game, table in found
        ]
        return pd.concat(tables)

    @order
    def play(self) -> None:
        self._pace.set(playing=True)

    @order
    def pause(self) -> None:
        self._pace.set(playing=False)

    @order
    def step(self) -> None:
        self._pace.set(playing=False)
        self._timeline.step()

    @order
    def run_to_end(self) -> None:
        self._timeline.go_to(self._timeline.reached)
        self._pace.set(playing=True, rushing=True)

    @order
    def go_to(self, turn: int) -> None:
        self._pace.set(playing=False)
        self._timeline.go_to(turn)

    @order
    def go_past(self, turn: int) -> None:
        """To the first moment that is kept after this turn was played."""
        self._pace.set(playing=False)
        self._timeline.go_to(turn - turn % self._timeline.kept_every + self._timeline.kept_every)

    @order
    def set_speed(self, turns_a_second: float) -> None:
        self._pace.speed = turns_a_second
        self._pace.set(self._pace.playing)

    @order
    def slow_down(self, turns_a_second: float) -> None:
        """For one who wants to take part, in the present."""
        self._timeline.go_to(self._timeline.reached)
        self._pace.speed = min(self._pace.speed, turns_a_second)

    @order
    def apply(self, change: Callable[[Timeline], object]) -> None:
        """For the orders of panels, to their games and cameras."""
        change(self._timeline)

    @order
    def observe(self, reporters: Collection[str]) -> None:
        self._observed = reporters

    @order
    def do(self, deed: Callable[[Hand], object]) -> None:
        deed(self._hand)

    @order
    def move(self, control: str, wanted: Choices) -> None:
        """Before the run has begun, `choose` has started it anew."""
        if self._has_begun:
            self._hand.move(control, wanted)

    @order
    def pick(self, side: int, pick: Callable[[Any], object]) -> None:
        """`pick` has that side's camera inspect something. A button may be waiting for an agent."""
        pick(camera := self._timeline.cameras[side])
        if side == 0:
            self._hand.click(AGENT, camera.agent)

    @order
    def point(self, x: float, y: float) -> None:
        """At the first map, for a button that is waiting for a cell."""
        self._hand.click(CELL, self._timeline.games[0].cell_at(x, y))

    @order
    def go_exactly_to(self, turn: int) -> None:
        self._pace.set(playing=False)
        self._timeline.go_exactly_to(turn)

    @property
    def _has_begun(self) -> bool:
        return bool(self._timeline.reached or self._pace.playing or self._hand.is_used)

    def _hurry(self) -> None:
        """Until the orders so far are carried out, a strategy that is stuck is interrupted."""
        self.orders.put(self._watchdog.watch())

    def _run(self) -> None:
        order: Callable[[], None] | None = self._restart
        while order:
            try:
                self._carry_out(order)
            except (Exception, Stuck):  # the tab must stay able to reset
                logging.getLogger(__name__).exception("the dashboard failed")
                self._pace.set(playing=False)
            if order == self._play_due_turns:
                ROTA.leave(self._call_to_play)
            order = self._next_order()
        del self._timeline, self._hand
        with _COLLECTING:
            gc.collect()  # a model and its agents refer to each other

    def _carry_out(self, order: Callable[[], None]) -> None:
        pace = self._pace
        with self._between_turns:
            with self._watchdog.timing():
                order()
            timeline = self._timeline
            pace.playing &= not timeline.at_end
            if not (self.orders.empty() and pace.take_frame()):
                return
            for camera in timeline.cameras:
                camera.observed = self._observed
            showing = Showing(
                number=pace.frames,
                choices=timeline.choices,
                frames=timeline.frames(pace.take_scoreboard()),
                playing=pace.playing,
                speed=pace.speed,
                reached=timeline.reached,
                at_end=timeline.at_end,
                tables=list(timeline.games[0].tables),
                span=timeline.span,
                hides_end=timeline.hides_end,
                sides=[game.choices for game in timeline.games],
                compares=self._with_rival,
                changes=self._hand.shown(self._has_begun),
                planned=self._planned,
            )
        self._show(showing)

    def _next_order(self) -> Callable[[], None] | None:
        wait = self._pace.wait()
        while True:
            try:
                return self.orders.get(timeout=wait)
            except Empty:
                ROTA.join(self._call_to_play)
                wait = LONGEST_SECONDS

    def _call_to_play(self) -> None:
        self.orders.put(self._play_due_turns)

    def _play_due_turns(self) -> None:
        if self._pace.wait() != 0:  # an order has come while it waited to be called
            return
        self._pace.start_burst()
        self._timeline.advance()
        while self._pace.another_turn() and not self._timeline.at_end:
            self._timeline.advance()

    def _restart(self) -> None:
        self._pace.set(playing=False)
        self._planned, before = replace(self._wanted), vars(self).get("_timeline")
        self._timeline = Timeline(self._planned, self._kit, self._with_rival, before)
        self._hand = Hand(self._timeline, self._kit)

    def _follow_choices(self) -> None:
        # A dragged slider leaves many orders, and the first one takes the latest choices.
        if not self._has_begun and self._wanted != self._timeline.choices:
            self._restart()
