"""One game, or two in the same world, on one clock that can be turned back."""

from typing import Any

from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.futures import Futures
from noah_mesa.dashboard.play.lane import Lane


class Timeline:
    def __init__(
        self, choices: Choices, kit: Kit, with_rival: bool, before: "Timeline | None" = None
    ) -> None:
        self.futures = Futures(kit, choices, with_rival)
        for side, camera in enumerate(self.cameras):
            camera.take_over(before.cameras[side] if before else None, self.cameras[0])
        self.turn = 0  # the one that is asked for
        self.shown = 0  # that, or the nearest before it that the games have

    @property
    def choices(self) -> Choices:
        return self.futures.own.choices

    @property
    def lanes(self) -> list[Lane]:
        beside = self.futures.beside
        return self.futures.own.lanes + beside.lanes if beside else self.futures.own.lanes

    @property
    def games(self) -> list[Any]:
        return [lane.game for lane in self.lanes]

    @property
    def cameras(self) -> list[Any]:
        return [lane.camera for lane in self.lanes]

    @property
    def reached(self) -> int:
        """A game that has ended waits for the other, unless it broke off."""
        games = self.games
        going = [game.turn for game in games if not game.over or game.failure]
        return int(min(going) if going else max(game.turn for game in games))

    @property
    def at_end(self) -> bool:
        games = self.games
        is_over = all(game.over for game in games) or any(game.failure for game in games)
        return is_over and self.turn == self.reached

    def advance(self, is_patient: bool = False) -> None:
        """One turn on: through the history as far as it goes, and then by playing."""
        if self.turn == self.reached and not self.at_end:
            for lane in self.lanes:
                if lane.game.turn <= self.turn:  # a future that was left may be far ahead
                    lane.replay.step()
        self._show(self.turn + 1, is_patient)

    def step(self) -> None:
        """On to the next moment that looks different."""
        shown = self.turn = self.shown
        while self.shown == shown and not self.at_end:
            self.advance(is_patient=True)

    def go_to(self, turn: int) -> None:
        """One who asks for the next turn or the last will wait for it to be played again."""
        if turn == self.shown + 1 <= self.reached:
            self.step()
        else:
            self._show(turn, is_patient=turn == self.shown - 1)

    def go_exactly_to(self, turn: int) -> None:
        self._show(turn, is_patient=True)

    def frames(self, new_scoreboard: bool) -> list[Any]:
        return [camera.frame(self.shown, new_scoreboard) for camera in self.cameras]

    @property
    def span(self) -> int:
        """By the turn reached, not the one shown, so that it holds still under a dragged thumb."""
        cameras = [camera for camera in self.cameras if camera.hides_end] or self.cameras
        return int(max(camera.span(self.reached) for camera in cameras))

    @property
    def hides_end(self) -> bool:
        return any(camera.hides_end for camera in self.cameras)

    @property
    def kept_every(self) -> int:
        return int(max(game.history.every for game in self.games))

    def _show(self, turn: int, is_patient: bool) -> None:
        reached = self.reached
        self.turn = turn = max(0, min(turn, reached))
        is_exact = all(lane.replay.reach(turn, is_patient) for lane in self.lanes)
        self.shown = turn if is_exact or turn == reached else turn - turn % self.kept_every
