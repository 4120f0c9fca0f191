"""Follows a run, and keeps evenly spaced scenes of it, with the trails of those who move."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np

from noah_mesa.clips.any_model import scenes_of
from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import count
from noah_mesa.core.scene import Board, Lines, Marks, Scene
from noah_mesa.core.spec import Spec
from noah_mesa.dashboard.any_model.moment import moment_of
from noah_mesa.dashboard.any_model.space import Space

FRAMES, _MOST_FRAMES = 240, 5000
_SHOTS_A_FRAME = 3  # at most. Trails use them all, so that they bend between two frames
_LONGEST_TRAIL, _ALL_TRAILS = 25, 300  # in frames: of one agent, and of all of one kind together
_MOST_FOLLOWED = 100  # of one kind. More trails would hide the board

Frame = tuple[int, Scene]  # with the steps that had been played


class Film:
    def __init__(
        self, spec: Spec, model: Any, frames: object = None, colour_by: str | None = None
    ) -> None:
        self._model, self._colour_by = model, colour_by
        self._most = FRAMES if frames is None else count("frames", frames, 2, _MOST_FRAMES)
        self._space = None if spec.scene(model) else Space(model)
        if colour_by and not self._space:
            raise InputError("colour_by", f"is for a model of your own; {spec.title} has colours")
        self._shoot: Callable[[], Any] = lambda: (
            moment_of(model, self._space, model.steps) if self._space else spec.scene(model)
        )
        self._shots = [(model.steps, self._shoot())]
        self._played, self._every = 0, 1

    def following(self, steps: Iterable[int]) -> Iterator[int]:
        """Wraps the loop that plays the model, as `tqdm` does."""
        for step in steps:
            yield step
            self._played += 1
            if self._played % self._every == 0:
                self._shots.append((self._model.steps, self._shoot()))
            # Nobody knows how long a run will be, so a full film drops every second shot.
            if len(self._shots) > 2 * (_SHOTS_A_FRAME * (self._most - 1) // 2):
                self._shots, self._every = self._shots[::2], 2 * self._every

    def frames(self, trails: bool = True) -> list[Frame]:
        """The first is the start, and the last is the present."""
        shots = dict([*self._shots, (self._model.steps, self._shoot())])
        steps, scenes = list(shots), list(shots.values())
        if self._space:
            scenes = scenes_of(scenes, self._space, self._colour_by)
        last = len(scenes) - 1
        stride = max(1, ceil(last / (self._most - 1)))
        return [
            (steps[i], _with_trails(scenes[: i + 1], stride) if trails else scenes[i])
            for i in (*range(0, last, stride), last)
        ]


def _with_trails(scenes: Sequence[Scene], shots_a_frame: int) -> Scene:
    """The last of these scenes, with the way that its agents have come in those before."""
    now, boards = scenes[-1], []
    for place, board in enumerate(now.boards):
        trails = []
        for marks in _followed(board).values():
            length = min(_LONGEST_TRAIL, _ALL_TRAILS // len(marks.ids)) * shots_a_frame
            if len(marks.ids) <= _MOST_FOLLOWED:
                earlier = (_followed(one.boards[place]) for one in scenes[-length - 1 :])
                points = _trail_points(marks.ids, [one.values() for one in earlier], board)
                if (np.abs(np.diff(points, axis=0)) > 0).any():
                    trails.append(Lines("trail", points, marks.colour))
        # Over the ground, and under those who move.
        first = next((i for i, one in enumerate(board.layers) if _is_followed(one)), 0)
        boards.append(
            board._replace(layers=[*board.layers[:first], *trails, *board.layers[first:]])
        )
    return now._replace(boards=boards)


def _is_followed(layer: Any) -> bool:
    return isinstance(layer, Marks) and len(layer.ids) > 0


def _followed(board: Board) -> dict[str, Any]:
    return {one.name: one for one in board.layers if isinstance(one, Marks) and _is_followed(one)}


def _trail_points(ids: Sequence[int], shots: list[Iterable[Marks]], board: Board) -> Any:
    """An agent may have been among other marks before, or not yet born."""
    places = [{i: p for m in shot for i, p in zip(m.ids, m.points, strict=True)} for shot in shots]
    gap = (np.nan, np.nan)
    points = np.array([shot.get(i, gap) for i in ids for shot in (*places, {})], "<f4")
    # One that has jumped, or has gone round the edge of a torus, did not come by a straight line.
    jumps = np.abs(np.diff(points, axis=0)).max(axis=1) > max(1.5, max(board.size) / 4)
    return np.insert(points, np.flatnonzero(jumps) + 1, np.nan, axis=0)
