"""Follows a run, and keeps evenly spaced scenes of it, with the trails of those who move."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np

from noah_mesa.core.changes import by_step
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.parameters import count
from noah_mesa.core.scene import Board, Lines, Marks, Scene
from noah_mesa.core.simulation import Simulation
from noah_mesa.drawing.colouring import Colouring, attributes_in, counts
from noah_mesa.drawing.trails import broken_at_jumps

FRAMES, _MOST_FRAMES = 240, 5000
_SHOTS_A_FRAME = 3  # at most. Trails use them all, so that they bend between two frames
_LONGEST_TRAIL, _ALL_TRAILS = 25, 300  # in frames: of one agent, and of all of one kind together
_MOST_FOLLOWED = 100  # of one kind. More trails would hide the board

Frame = tuple[int, Scene]  # with the steps that had been played


class Film:
    def __init__(
        self, simulation: Simulation, frames: object = None, colour_by: str | None = None
    ) -> None:
        self._simulation, declared = simulation, simulation.spec.declared
        self._colouring = Colouring(declared.colours, colour_by or declared.colour_by)
        self._most = FRAMES if frames is None else count("frames", frames, 2, _MOST_FRAMES)
        self._shots: list[Frame] = []
        self._shots.append(self._shot())
        self._colour_by = colour_by
        if colour_by and not self._shots[0][1].things and simulation.spec.declared.scene:
            raise InputError("colour_by", "this model's picture has colours of its own")
        self._played, self._every = 0, 1

    def following(self, steps: Iterable[int]) -> Iterator[int]:
        """Wraps the loop that plays the model, as `tqdm` does."""
        for step in steps:
            yield step
            self._played += 1
            if self._played % self._every == 0:
                self._shots.append(self._shot())
            # Nobody knows how long a run will be, so a full film drops every second shot.
            if len(self._shots) > 2 * (_SHOTS_A_FRAME * (self._most - 1) // 2):
                self._shots, self._every = self._shots[::2], 2 * self._every

    def frames(self, trails: bool = True) -> list[Frame]:
        """The first is the start, and the last is the present."""
        shots = dict([*self._shots, self._shot()])
        known = dict.fromkeys(name for scene in shots.values() for name in attributes_in(scene))
        if self._colour_by not in (None, *known):
            raise InputError(
                "colour_by", unknown("an attribute of the agents", self._colour_by, known)
            )
        for scene in shots.values():  # so that a colour means the same in all
            self._colouring.applied(scene)
        steps, scenes = list(shots), list(map(self._colouring.applied, shots.values()))
        if not scenes[0].facts:
            rows = list(map(counts, scenes))
            names = dict.fromkeys(name for row in rows for name in row)
            facts = ({name: f"{row.get(name, 0):,}" for name in names} for row in rows)
            scenes = [one._replace(facts=own) for one, own in zip(scenes, facts, strict=True)]
        last = len(scenes) - 1
        stride = max(1, ceil(last / (self._most - 1)))
        return [
            (steps[i], _with_trails(scenes[: i + 1], stride) if trails else scenes[i])
            for i in (*range(0, last, stride), last)
        ]

    def _shot(self) -> Frame:
        """It keeps only the one attribute that it may need, since a film is long."""
        scene, made = self._simulation.scene(), self._simulation.schedule.made
        if made:
            step, words = by_step(made).popitem()
            scene = scene._replace(words=f"{scene.words} Since {step:,}: {words}.".strip())
        if self._shots:
            by, things = str(self._colouring.by), scene.things
            things = [
                one._replace(facts={by: one.facts[by]} if by in one.facts else {}) for one in things
            ]
            scene = scene._replace(things=things)
        else:
            self._colouring.applied(scene)  # which chooses the attribute
        return self._simulation.clock, scene


def _with_trails(scenes: Sequence[Scene], shots_a_frame: int) -> Scene:
    """The last of these scenes, with the way that its agents have come in those before."""
    now, boards = scenes[-1], []
    for place, board in enumerate(now.boards):
        trails = []
        for marks in _followed(board):
            length = min(_LONGEST_TRAIL, _ALL_TRAILS // len(marks.ids)) * shots_a_frame
            if len(marks.ids) <= _MOST_FOLLOWED:
                earlier = (_followed(one.boards[place]) for one in scenes[-length - 1 :])
                points = _trail_points(marks.ids, list(earlier), board)
                if (np.abs(np.diff(points, axis=0)) > 0).any():
                    trails.append(Lines("trail", points, "#8a919a" if marks.ramp else marks.colour))
        # Over the ground, and under those who move.
        first = next((i for i, one in enumerate(board.layers) if _is_followed(one)), 0)
        boards.append(
            board._replace(layers=[*board.layers[:first], *trails, *board.layers[first:]])
        )
    return now._replace(boards=boards)


def _is_followed(layer: Any) -> bool:
    return isinstance(layer, Marks) and layer.has_trails and len(layer.ids) > 0


def _followed(board: Board) -> list[Marks]:
    return [one for one in board.layers if isinstance(one, Marks) and _is_followed(one)]


def _trail_points(ids: Sequence[int], shots: list[list[Marks]], board: Board) -> Any:
    """An agent may have been among other marks before, or not yet born."""
    places = [{i: p for m in shot for i, p in zip(m.ids, m.points, strict=True)} for shot in shots]
    gap = (np.nan, np.nan)
    points = np.array([shot.get(i, gap) for i in ids for shot in (*places, {})], "<f4")
    return broken_at_jumps(points, board)
