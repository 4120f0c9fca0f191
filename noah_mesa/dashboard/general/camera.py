"""One moment of a game, as plain data for the browser."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from noah_mesa.core.errors import as_sentence
from noah_mesa.core.scene import Colour, Layer, Lines, Marks, Raster, Scene
from noah_mesa.core.things import facts_of, place_of, spelled
from noah_mesa.dashboard.general.game import Game, Moment
from noah_mesa.dashboard.panels import numbers_to_edit
from noah_mesa.dashboard.views.series import MOST_CURVES, Curves, curves
from noah_mesa.drawing.colouring import Colouring, attributes_in, counts
from noah_mesa.drawing.curves import curve_colours
from noah_mesa.drawing.legend import legend_of
from noah_mesa.drawing.packing import scene_data
from noah_mesa.drawing.trails import broken_at_jumps

ALL_LAYERS = "*"
_TRAIL, _MOST_COUNTED = 40, 150  # moments
_INK = 6


@dataclass(frozen=True, eq=False)
class Frame:
    turn: int
    label: str
    scene: dict[str, Any]
    inspection: dict[str, Any] | None
    charts: list[Curves]
    comparable: Curves  # by the reporters' own names, which are the same for both sides
    colours: dict[str, Colour]  # of the curves of both
    reporters: dict[str, str]  # by the labels that the spec gives their curves
    has_stopped: bool  # by itself
    notices: list[str]
    failure: str


class Camera:
    hides_end = False
    observed: Collection[str] = ()

    def __init__(self, game: Game) -> None:
        self.game = game
        #: Both sides of Compare share it.
        self.colouring = Colouring(game.declared.colours, game.declared.colour_by)
        self.layer = ALL_LAYERS
        self.inspected: int | None = None
        self._charts: tuple[list[Curves], Curves, dict[str, Colour]] | None = None
        self._counts: dict[tuple[str | None, int, int], dict[str, int]] = {}
        self._first: tuple[str | None, Scene] | None = None

    def span(self, reached: int) -> int:
        """One that has ended early fills the timeline, so that each step can be picked."""
        return self.game.turn if self.game.has_stopped and self.game.turn else self.game.steps

    def take_over(self, last: Self | None, left: Self) -> None:
        self.colouring = left.colouring
        if last:
            self.layer = last.layer
            self.colouring.take_over(last.colouring)

    def take_view(self, other: Self) -> None:
        self.colouring, self.layer, self.inspected = other.colouring, other.layer, other.inspected

    @property
    def agent(self) -> int | None:
        return self.inspected

    def frame(self, turn: int, new_scoreboard: bool = True) -> Frame:
        game, moment = self.game, self.game.at(turn)
        scene, reported = self.colouring.applied(moment.scene), game.reported(moment.turn)
        if new_scoreboard or not self._charts:
            self._charts = self._curves(moment, scene)
        numbers = {name: spelled(value) for name, value in reported.items()}
        numbers |= {n: f"{count:,}" for n, count in counts(scene).items() if n not in numbers}
        layers = [one.name for b in scene.boards for one in b.layers if isinstance(one, Raster)]
        boards = [
            board._replace(layers=list(filter(self._is_shown, board.layers)))
            for board in scene.boards
        ]
        scene = scene._replace(boards=boards, facts=scene.facts or numbers)
        more = {
            "turn": moment.turn,
            "legend": [entry._asdict() for entry in legend_of([scene])],
            "colouring": self.colouring.by,
            "colourings": attributes_in(scene),
            "layer": self.layer,
            "layers": layers,
        }
        own = game.simulation.notices_of_seeds if game.simulation else []
        return Frame(
            moment.turn,
            game.choices.label,
            scene_data(self._following(scene, moment.turn)) | more,
            self._inspection(scene, moment.turn),
            *self._charts,
            reporters={label: name for chart in game.charts for name, label in chart.items()},
            has_stopped=not game.failure
            and game.has_stopped
            and game.turn == moment.turn < game.steps,
            notices=[*game.notices, *map(as_sentence, [*scene.remarks, *own])],
            failure=game.failure,
        )

    def _is_shown(self, layer: Layer) -> bool:
        return not isinstance(layer, Raster) or self.layer in (ALL_LAYERS, layer.name)

    def _curves(
        self, moment: Moment, scene: Scene
    ) -> tuple[list[Curves], Curves, dict[str, Colour]]:
        game = self.game
        found: Curves = {}
        for name, (turns, values) in game.columns().items():
            found |= curves(turns, {name: values}, bisect_right(turns, moment.turn))
        charts = list(game.charts) if game.declared.charts else [{name: name for name in found}]
        has_rows = any(turns for turns, _ in game.columns().values())
        if game.simulation and (not game.simulation.has_outcomes or (has_rows and not found)):
            counted = self._counted(moment)
            charts, found = [{name: name for name in counted}, *charts], counted | found
        if not self._first or self._first[0] != self.colouring.by:
            self._first = self.colouring.by, self.colouring.applied(game.at(0).scene)
        firsts = {name: values[0] for name, (turns, values) in game.columns().items() if turns}
        moments = [(self._first[1], firsts), (scene, game.reported(moment.turn))]
        shown: list[Curves] = []
        colours: dict[str, Colour] = {}
        for chart in charts:
            labels = dict([pair for pair in chart.items() if pair[0] in found][:MOST_CURVES])
            shown.append({label: found[name] for name, label in labels.items()})
            own = curve_colours(self.colouring, labels, moments)
            colours |= own | {name: own[label] for name, label in labels.items()}
        # Compare shows the first.
        first = game.declared.goal or next(iter(charts[0]), "") if charts else ""
        comparable = dict(sorted(found.items(), key=lambda one: one[0] != first))
        return list(filter(None, shown)) or [{}], comparable, colours

    def _counted(self, now: Moment) -> Curves:
        """For a model with no reporters: how many there were of each colour."""
        kept = [one for one in self.game.history.moments if one.turn < now.turn]
        rows = {}
        for moment in (*kept[:: 2 ** (len(kept) // _MOST_COUNTED).bit_length()], now):
            if (
                key := (self.colouring.by, len(self.colouring.names), moment.turn)
            ) not in self._counts:
                self._counts[key] = counts(self.colouring.applied(moment.scene))
            rows[moment.turn] = self._counts[key]
        names = dict.fromkeys(name for row in rows.values() for name in row)
        return {name: [(turn, row.get(name, 0)) for turn, row in rows.items()] for name in names}

    def _inspection(self, scene: Scene, turn: int) -> dict[str, Any] | None:
        if self.inspected is None:
            return None
        found = facts_of(scene, self.inspected)
        title, facts = found or (f"Agent {self.inspected}", {"Now": "not in the model"})
        edits = numbers_to_edit(self.game, self.inspected, turn, facts) if found else {}
        return {"title": title, "facts": [[n, spelled(v)] for n, v in facts.items()]} | edits

    def _following(self, scene: Scene, turn: int) -> Scene:
        """With a ring round the one that is inspected, and the way that it has come."""
        if self.inspected is None or not scene.boards:
            return scene
        board, every = scene.boards[0], self.game.history.every
        turns = [*range(max(0, turn - _TRAIL * every), turn, every), turn]
        points = np.array([place_of(self.game.at(one).scene, self.inspected) for one in turns])
        ring = points[-1:][np.isfinite(points[-1:, 0])]
        width = max(1.6, max(board.size) / 18)
        layers: list[Layer] = [
            Lines("", broken_at_jumps(points, board), _INK),
            Marks("", ring, "#ffffff", "ring", size=1.2 * width),  # so that it shows on any ground
            Marks("", ring, "#1b1f24", "ring", size=width),
        ]
        return scene._replace(
            boards=[board._replace(layers=[*board.layers, *layers]), *scene.boards[1:]]
        )
