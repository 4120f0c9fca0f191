"""One game, or two in the same world, on one clock that can be turned back."""

from functools import partial
from time import perf_counter
from typing import Any

from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.panels import Game
from noah_mesa.dashboard.play.replay import Replay


class Timeline:
    def __init__(
        self, choices: Choices, kit: Kit, with_rival: bool, before: "Timeline | None" = None
    ) -> None:
        self.choices, sides, began = choices, kit.sides(choices, with_rival), perf_counter()
        started = [kit.start(side) for side in sides]
        self.games: list[Any] = [game for game, _ in started]
        self.cameras: list[Any] = [camera for _, camera in started]
        for side, camera in enumerate(self.cameras):
            camera.take_over(before.cameras[side] if before else None, self.cameras[0])
        self._replays = [
            Replay(game, partial(_twin, kit, side), (perf_counter() - began) / len(sides))
            for game, side in zip(self.games, sides, strict=True)
        ]
        self.turn = 0  # the one that is asked for
        self._shown = 0  # that, or the nearest before it that the games have

    @property
    def reached(self) -> int:
        """A game that has ended waits for the other, unless it broke off."""
        going = [game.turn for game in self.games if not game.over or game.failure]
        return int(min(going, default=max(game.turn for game in self.games)))

    @property
    def at_end(self) -> bool:
        return self.turn == self.reached and (
            all(game.over for game in self.games) or any(game.failure for game in self.games)
        )

    def advance(self, is_patient: bool = False) -> None:
        """One turn on: through the history as far as it goes, and then by playing."""
        if self.turn == self.reached and not self.at_end:
            for replay in self._replays:
                replay.step()
        self._show(self.turn + 1, is_patient)

    def step(self) -> None:
        """On to the next moment that looks different."""
        shown = self.turn = self._shown
        while self._shown == shown and not self.at_end:
            self.advance(is_patient=True)

    def go_to(self, turn: int) -> None:
        """One who asks for the next turn or the last will wait for it to be played again."""
        if turn == self._shown + 1 <= self.reached:
            self.step()
        else:
            self._show(turn, is_patient=turn == self._shown - 1)

    def frames(self, new_scoreboard: bool) -> list[Any]:
        return [camera.frame(self._shown, new_scoreboard) for camera in self.cameras]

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
        self.turn = turn = max(0, min(turn, self.reached))
        is_exact = all(replay.reach(turn, is_patient) for replay in self._replays)
        self._shown = turn if is_exact or turn == self.reached else turn - turn % self.kept_every


def _twin(kit: Kit, choices: Choices) -> Game:
    """From code that is loaded afresh, so that it shares no state with the game."""
    return kit.start(choices)[0]
