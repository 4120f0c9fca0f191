"""What the colours and shapes of some coloured scenes stand for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from noah_mesa.core.scene import Circles, Colour, Lines, Marks, Raster, Scene
from noah_mesa.core.things import spelled

_MOST_OF_A_NAME = 4  # colours


class Entry(NamedTuple):
    name: str
    colour: Colour
    shape: str  # of a mark, or "line"


def legend_of(scenes: Iterable[Scene]) -> list[Entry]:
    """All that is ever drawn, the uppermost first."""
    depths: dict[str, int] = {}
    entries: dict[str, dict[Colour, Entry]] = defaultdict(dict)
    for board in (board for scene in scenes for board in scene.boards):
        for depth, layer in enumerate(reversed(board.layers)):
            if isinstance(layer, Circles) or not layer.name:
                continue
            if isinstance(layer, Raster) or len(layer.points):
                depths[layer.name] = depth
                entries[layer.name] |= {one.colour: one for one in _entries(layer)}
    names = sorted(depths, key=depths.__getitem__)
    return [one for name in names for one in list(entries[name].values())[:_MOST_OF_A_NAME]]


def _entries(layer: Raster | Marks | Lines) -> Iterator[Entry]:
    shape = "line" if isinstance(layer, Lines) else getattr(layer, "shape", "tile")
    shape = shape if isinstance(shape, str) else "disc"
    if isinstance(layer, Lines) or layer.ramp is None:
        yield Entry(layer.name, layer.colour, shape)
        return
    colours, low, high = layer.ramp
    if len(colours[0]) > 7 and colours[0].endswith("00"):  # it fades in
        ends = "" if (low, high) == (0, 1) else f", {spelled(low)} to {spelled(high)}"
        yield Entry(layer.name + ends, colours[-1], shape)
        return
    assert low is not None and high is not None  # noqa: PT018
    for place in dict.fromkeys([0, len(colours) // 2, len(colours) - 1]):
        value = low + (high - low) * place / max(1, len(colours) - 1)
        yield Entry(f"{layer.name} = {spelled(float(value))}", colours[place], shape)
