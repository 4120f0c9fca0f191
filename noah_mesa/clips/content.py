"""What every kind of clip is made from: its frames, and the words round them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from noah_mesa.analysis.landscapes import looks_in
from noah_mesa.clips.film import Frame
from noah_mesa.drawing.legend import Entry, legend_of


@dataclass(frozen=True)
class Content:
    title: str
    caption: str  # how it was played
    unit: str  # what a step is called
    frames: list[Frame]
    length: int | None  # of the run. It is None if that goes on after the clip

    @property
    def frames_a_second(self) -> float:
        """A short run is shown slowly enough to follow."""
        return min(12.5, max(2, len(self.frames) / 8))

    def clock(self, place: int) -> str:
        step, scene = self.frames[place]
        end = "" if self.length is None else f" of {self.length:,}"
        return f"{self.unit} {step:,}{end}. {scene.words}".strip()

    @cached_property
    def backdrops(self) -> list[Any]:
        """One for each board, or None. They never change."""
        return [board.backdrop for board in self.frames[0][1].boards]

    @cached_property
    def legend(self) -> list[Entry]:
        """All that is ever drawn, the uppermost first."""
        backdrops = filter(None, self.backdrops)
        lands = (look for one in backdrops for look in looks_in(one.kinds, one.looks, one.water))
        drawn = legend_of(scene for _, scene in self.frames)
        return [*drawn, *(Entry(name, colour, "tile") for name, colour in lands)]
