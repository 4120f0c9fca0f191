"""A run whose moments are the scenes of its spec, packed for the browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from noah_mesa.core.scene import Scene
from noah_mesa.core.setup import Setup
from noah_mesa.dashboard.library.choices import Choices
from noah_mesa.dashboard.library.packing import scene_data
from noah_mesa.dashboard.play.recording import Recording
from noah_mesa.dashboard.views.series import Curves

_MOST_CURVES = 24


@dataclass(frozen=True, eq=False)
class Moment:
    turn: int
    scene: dict[str, Any]
    size: int  # in bytes


@dataclass(frozen=True, eq=False)
class Frame:
    turn: int
    label: str
    scene: dict[str, Any]
    charts: list[Curves]
    comparable: Curves  # by the reporters' own names, which are the same for both sides
    failure: str


class Game(Recording[Moment]):
    def __init__(self, choices: Choices, steps: int, setup: Callable[[], Setup]) -> None:
        """`setup` loads the code, which may fail."""
        self._setup = setup
        self.charts: list[dict[str, str]] = []
        super().__init__(choices, steps, _moment(0, Scene([], {})))

    def load(self) -> None:
        setup = self._setup()
        self.spec, self._values = setup.spec, setup.arguments()

    def build(self) -> None:
        self.model = self.spec.build(self._values, self.choices.seed)
        self.spec.record(self.model)
        self.charts = self.spec.charts(self.model)

    def moment(self) -> Moment:
        return _moment(self.turn, self.spec.scene(self.model) or Scene([], {}))


class Camera:
    hides_end = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self._curves: Curves = {}
        self._charts: list[Curves] = []

    def span(self, reached: int) -> int:
        return self.game.steps

    def frame(self, turn: int, new_scoreboard: bool = True) -> Frame:
        game, moment = self.game, self.game.at(turn)
        if new_scoreboard or not self._charts:
            curves = game.curves(moment.turn, most=_MOST_CURVES)
            # Compare shows the first.
            self._curves = dict(sorted(curves.items(), key=lambda one: one[0] != game.spec.goal))
            self._charts = [
                {label: curves[name] for name, label in chart.items() if name in curves}
                for chart in game.charts
            ]
        label, charts = game.choices.label, self._charts
        return Frame(moment.turn, label, moment.scene, charts, self._curves, game.failure)


def _moment(turn: int, scene: Scene) -> Moment:
    data = scene_data(scene) | {"turn": turn}
    return Moment(turn, data, 3 * len(str(data)))  # a dict is larger than its text
