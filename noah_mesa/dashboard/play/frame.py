"""The page is drawn from frames alone, and never touches a model."""

from dataclasses import dataclass
from typing import Any

from noah_mesa.dashboard.play.game import Game
from noah_mesa.dashboard.play.inspection import Focus, inspection, is_in, steered_helper
from noah_mesa.dashboard.play.scene import scene, world
from noah_mesa.dashboard.play.scoreboard import scoreboard
from noah_mesa.dashboard.play.shares import shares


@dataclass(frozen=True, eq=False)
class Frame:
    """One game at one moment, as plain data for the browser."""

    world: dict[str, Any]
    scene: dict[str, Any]
    scoreboard: dict[str, Any]
    shares: list[dict[str, Any]]
    inspection: dict[str, Any] | None
    steering: dict[str, Any] | None
    failure: str
    repeats: bool


class Camera:
    """Takes the frames of one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.focus = Focus()
        self._world = world(game)
        self._scoreboard: dict[str, Any] = {}
        self._shares: list[dict[str, Any]] = []

    def frame(self, turn: int, new_scoreboard: bool = True) -> Frame:
        """The scoreboard and the shares are costly, so a frame may reuse them."""
        game, moment = self.game, self.game.at(turn)
        focus = self.focus if is_in(game, self.focus) else Focus()
        if new_scoreboard or not self._scoreboard:
            self._scoreboard, self._shares = scoreboard(game, moment), shares(game, moment.turn)
        return Frame(
            world=self._world,
            scene=scene(game, moment, focus),
            scoreboard=self._scoreboard,
            shares=[] if focus.eye else self._shares,  # no helper knows these
            inspection=inspection(game, moment, focus),
            steering=steered_helper(game, moment),
            failure=game.failure,
            repeats=game.repeats,
        )
