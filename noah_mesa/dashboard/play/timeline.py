"""One game, or two in the same world, on one clock that can be turned back."""

from typing import Any

from noah_mesa.dashboard.kit import Choices, Kit


class Timeline:
    def __init__(
        self, choices: Choices, kit: Kit, with_rival: bool, before: "Timeline | None" = None
    ) -> None:
        self.choices, self._kit = choices, kit
        started = [kit.start(each) for each in kit.sides(choices, with_rival)]
        self.games: list[Any] = [game for game, _ in started]
        self.cameras: list[Any] = [camera for _, camera in started]
        kit.align(self.cameras, before.cameras if before else [])
        self.turn = 0  # the one that is shown
        self._is_exact = False  # whether the games can show it, though their histories lack it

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

    def advance(self) -> None:
        """One turn on: through the history as far as it goes, and then by playing."""
        if self.turn == self.reached and not self.at_end:
            for game in self.games:
                game.step()
        self.go_to(self.turn + 1)

    def step(self) -> None:
        """On to the next moment that looks different."""
        shown = self._kept(self.turn)
        while self._kept(self.turn) == shown and not self.at_end:
            self.advance()

    def go_to(self, turn: int) -> None:
        turn, shown = max(0, min(turn, self.reached)), self._kept(self.turn)
        is_near = abs(turn - shown) <= 1
        self._is_exact = all(self._kit.reach(game, turn, is_near) for game in self.games)
        self.turn = turn
        if self._kit.replays and not is_near:  # so that the next step is one on from what is shown
            self.turn = self._kept(turn)

    def frames(self, new_scoreboard: bool) -> list[Any]:
        return [camera.frame(self._kept(self.turn), new_scoreboard) for camera in self.cameras]

    @property
    def span(self) -> int:
        """By the turn reached, not the one shown, so that it holds still under a dragged thumb."""
        cameras = [camera for camera in self.cameras if camera.hides_end] or self.cameras
        return int(max(camera.span(self.reached) for camera in cameras))

    @property
    def kept_every(self) -> int:
        return int(max(game.history.every for game in self.games))

    def _kept(self, turn: int) -> int:
        return turn if turn == self.reached or self._is_exact else turn - turn % self.kept_every
