"""What every kind of clip is made from: its frames, and the words round them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from noah_mesa.analysis.landscapes import looks_in
from noah_mesa.clips.film import Frame
from noah_mesa.core.scene import Colour, Lines, Marks, Raster


class Entry(NamedTuple):
    """Of the legend."""

    name: str
    colour: Colour
    shape: str  # of a mark, or "line"


@dataclass(frozen=True)
class Reel:
    title: str
    caption: str  # how it was played
    unit: str  # what a step is called
    frames: list[Frame]

    @property
    def frames_a_second(self) -> float:
        """A short run is shown slowly enough to follow."""
        return min(12.5, max(2, len(self.frames) / 8))

    def clock(self, place: int) -> str:
        step, scene = self.frames[place]
        return f"{self.unit} {step:,} of {self.frames[-1][0]:,}. {scene.words}".strip()

    @cached_property
    def backdrops(self) -> list[Any]:
        """One for each board, or None. They never change."""
        return [board.backdrop for board in self.frames[0][1].boards]

    @cached_property
    def legend(self) -> list[Entry]:
        """All that is ever drawn, the uppermost first."""
        boards = (board for _, scene in self.frames for board in scene.boards)
        entries: dict[str, tuple[int, Entry]] = {}
        for board in boards:
            for depth, layer in enumerate(reversed(board.layers)):
                if isinstance(layer, Raster):
                    entries[layer.name] = depth, Entry(layer.name, layer.colour, "tile")
                elif isinstance(layer, Marks | Lines) and len(layer.points):
                    entry = Entry(layer.name, layer.colour, getattr(layer, "shape", "line"))
                    entries[layer.name] = depth, entry
        lands = (look for one in self.backdrops if one for look in looks_in(one.kinds, one.looks))
        drawn = [entry for _, entry in sorted(entries.values(), key=lambda one: one[0])]
        return [*drawn, *(Entry(name, colour, "tile") for name, colour in lands)]
