"""The page is drawn from frames alone, and never touches a model."""

from dataclasses import dataclass
from typing import Any

from noah_mesa.dashboard.play.game import Game
from noah_mesa.dashboard.play.inspection import Focus, inspection, is_in, steered_helper
from noah_mesa.dashboard.play.ledger import ledger
from noah_mesa.dashboard.play.rings import rings
from noah_mesa.dashboard.play.scene import scene, world


@dataclass(frozen=True, eq=False)
class Frame:
    """One game at one moment, as plain data for the browser."""

    world: dict[str, Any]
    scene: dict[str, Any]
    ledger: dict[str, Any]
    rings: list[dict[str, Any]]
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
        self._ledger: dict[str, Any] = {}
        self._rings: list[dict[str, Any]] = []

    def frame(self, turn: int, new_ledger: bool = True) -> Frame:
        """The ledger and the rings are costly to make and to draw, so a frame may reuse them."""
        game, moment = self.game, self.game.at(turn)
        focus = self.focus if is_in(game, self.focus) else Focus()
        if new_ledger or not self._ledger:
            self._ledger, self._rings = ledger(game, moment), rings(game, moment.turn)
        return Frame(
            world=self._world,
            scene=scene(game, moment, focus),
            ledger=self._ledger,
            rings=[] if focus.eye else self._rings,  # no helper knows where the herd is
            inspection=inspection(game, moment, focus),
            steering=steered_helper(game, moment),
            failure=game.failure,
            repeats=game.repeats,
        )
