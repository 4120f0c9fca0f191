"""A map of open and blocked cells."""

from functools import cached_property
from hashlib import sha256
from typing import Any, Self

import numpy as np
from noah_mesa.agents.checks import InputError, shown, whole_number
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.hierarchy import Hierarchy, Node
from scipy import ndimage

#: Every open cell belongs to one of these.
HABITATS = ("desert", "grassland", "forest", "marsh")


class Terrain:
    """A map of open and blocked cells, which never changes. `load_map` reads one from a file.

    Args:
        cells: A table with true for each open cell, indexed as `cells[x, y]`. It is kept as `open`.
        name: What results and messages call it.
        y_down: Whether to draw it with (0, 0) at the top left, as a map file has it.
    """

    def __init__(self, cells: Any, name: str = "terrain.map", y_down: bool = True) -> None:
        table = np.asarray(cells)
        if table.ndim != 2 or not table.size or table.dtype.kind not in "biu":
            raise InputError("terrain", f"must be a table of true and false, not {shown(cells)}")
        self.open = read_only(np.array(table, bool, order="C"))
        self.width, self.height = map(int, table.shape)
        self.name, self.y_down = name, y_down

    def is_open(self, cell: Cell) -> bool:
        """Whether one can stand there. A cell off the map is not open."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and bool(self.open[x, y])

    def checked_cell(self, field: str, cell: Any) -> Cell:
        """Compiled code does not check its indexes, so every cell from a user passes here."""
        try:
            x, y = cell
        except (TypeError, ValueError):
            raise InputError(field, f"must be a cell (x, y), not {shown(cell)}") from None
        x, y = whole_number(field, x), whole_number(field, y)
        if not (0 <= x < self.width and 0 <= y < self.height):
            size = f"{self.width:,} cells wide and {self.height:,} high"
            raise InputError(field, f"{(x, y)} is off {self.name}, which is {size}")
        return x, y

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The abstract maps, which are built when first needed."""
        return Hierarchy(self.open)

    def node(self, cell: Cell, level: int = 0) -> Node:
        """The node that holds an open cell, at one level of the hierarchy."""
        if not self.is_open(cell := self.checked_cell("cell", cell)):
            raise InputError("cell", f"{cell} is blocked, and only open cells have a node")
        return self.hierarchy.node(cell, whole_number("level", level, 0, self.hierarchy.top))

    def on_mainland(self, cell: Cell) -> Cell:
        """The nearest cell of the largest area in which each cell can be reached from each."""
        areas, _ = ndimage.label(self.open)
        own = np.count_nonzero(areas == areas[cell]) if self.is_open(cell) else 0
        if 2 * own > np.count_nonzero(self.open):
            return cell
        mainland = areas == 1 + np.bincount(areas.ravel())[1:].argmax()
        xs, ys = np.divmod(np.flatnonzero(mainland).astype(np.int32), self.height)
        nearest = ((xs - cell[0]) ** 2 + (ys - cell[1]) ** 2).argmin()
        return xs.item(nearest), ys.item(nearest)

    @cached_property
    def label(self) -> str:
        """Its name with a hash of its cells, as a table of runs gives it."""
        digest = sha256(repr(self.open.shape).encode() + np.packbits(self.open).tobytes())
        return f"{self.name}@{digest.hexdigest()[:12]}"

    def __bytes__(self) -> bytes:
        """As a .map file."""
        rows = np.full((self.height, self.width + 1), ord("\n"), np.uint8)
        rows[:, :-1] = np.where(self.open.T, np.uint8(ord(".")), np.uint8(ord("@")))
        header = f"type octile\nheight {self.height}\nwidth {self.width}\nmap\n"
        return header.encode() + rows.tobytes()

    def __repr__(self) -> str:
        return self.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self.label == other.label

    def __hash__(self) -> int:
        return hash(self.label)

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (np.packbits(self.open), self.open.shape, self.name, self.y_down)


def checked_terrain(given: object) -> Terrain:
    if not isinstance(given, Terrain):
        problem = f"must come from load_map, or from a game that has one, not {shown(given)}"
        raise InputError("terrain", problem)
    return given


def joined_to(cell: Cell, ground: Array) -> Array:
    """True for the open cells that one can walk to from this one."""
    areas, _ = ndimage.label(ground)
    joined: Array = areas == areas[cell]
    return joined


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _unpacked(bits: Array, shape: Cell, name: str, y_down: bool) -> Terrain:
    return Terrain(np.unpackbits(bits, count=shape[0] * shape[1]).reshape(shape), name, y_down)
