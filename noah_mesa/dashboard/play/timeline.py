"""One game, or two in the same world, on one clock that can be turned back."""

from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.play.dates import dates
from noah_mesa.dashboard.play.frame import Camera, Frame
from noah_mesa.dashboard.play.game import Game


class Timeline:
    def __init__(self, choices: Choices, menu: StrategyMenu, with_rival: bool) -> None:
        self.choices = choices
        self.games = [Game(each, menu) for each in choices.sides(with_rival)]
        self.cameras = [Camera(game) for game in self.games]
        self.turn = 0  # the one that is shown

    @property
    def reached(self) -> int:
        return min(game.model.turn for game in self.games)

    @property
    def at_end(self) -> bool:
        return self.turn == self.reached and any(game.over for game in self.games)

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
        self.turn = max(0, min(turn, self.reached))

    def frames(self, new_scoreboard: bool) -> list[Frame]:
        return [camera.frame(self._kept(self.turn), new_scoreboard) for camera in self.cameras]

    @property
    def span(self) -> int:
        """By the turn reached, not the one shown, so that it holds still under a dragged thumb."""
        eye = any(camera.focus.eye for camera in self.cameras)
        return dates(self.games[0], self.reached, eye).span

    @property
    def kept_every(self) -> int:
        return max(game.history.every for game in self.games)

    def _kept(self, turn: int) -> int:
        return turn if turn == self.reached else turn - turn % self.kept_every
