"""Gives a scene its colours. One thing keeps one colour, in every moment, map and chart."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from colorsys import hls_to_rgb
from itertools import count
from typing import Any

import numpy as np

from noah_mesa.core.errors import is_finite
from noah_mesa.core.looks import hex_of
from noah_mesa.core.scene import Colour, Layer, Marks, Ramp, Raster, Scene, Shape
from noah_mesa.core.things import is_plain, spelled

MOST_CATEGORIES = 24  # whole numbers that get a colour each
_MOST_WORDS = 60  # likewise texts. Any further ones are grey

_ORDER = (0, 1, 6, 7, 3, 4, 5, 2)  # in the palette. Green is last, since it suggests a meaning
_GROUNDS = ("#e6b84f", "#7fb8dd", "#c9a0c9", "#8fc46f")
_SHAPES: tuple[Shape, ...] = ("disc", "triangle", "diamond", "cross")
_VIRIDIS = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
_GREY = "#8a919a"


class Colouring:
    def __init__(self, declared: Mapping[str, str], by: str | None = None) -> None:
        #: The attribute by which things are coloured. With "" they are as the scene has them.
        self.by = by
        self.is_chosen = False  # by a user
        self._declared = {name: hex_of(colour) for name, colour in declared.items()}
        self._colours: dict[str, Colour] = {}
        self._taken: Counter[str] = Counter()  # how many of each kind of colour
        #: By its class and colour: the fuller name that a mark has had, which it then keeps.
        self.names: dict[tuple[str, Colour], str] = {}
        self._shapes: dict[str, Shape] = {}
        self._values: dict[str, dict[Hashable, None]] = {}  # of each attribute, while they are few
        self._ranges: dict[tuple[bool, str], tuple[float, float]] = {}

    def choose(self, by: str) -> None:
        self.by, self.is_chosen = by, True

    def take_over(self, last: "Colouring") -> None:
        """What a user has chosen lasts through a Reset."""
        if last.is_chosen:
            self.choose(str(last.by))

    def applied(self, scene: Scene) -> Scene:
        """It learns from each scene, so a clip gives it all of them once beforehand."""
        if self.by is None:
            self.by = _first_choice(scene)
        values = {
            one: value
            for things in scene.things
            for one, value in zip(things.ids, things.facts.get(self.by, ()), strict=False)
        }
        ramp = self._learnt(values) if values else None
        boards = []
        for layer in (one for board in scene.boards for one in board.layers):
            if isinstance(layer, Marks) and layer.ramp:  # for the ends of their common scale
                self._resolved(layer, False)
        for board in scene.boards:
            has_company = len({one.name for one in board.layers if isinstance(one, Marks)}) > 1
            layers = [self._resolved(layer, has_company) for layer in board.layers]
            if values:
                has_company = sum(self.by in things.facts for things in scene.things) > 1
                layers = [p for one in layers for p in self._parts(one, values, ramp, has_company)]
            boards.append(board._replace(layers=layers))
        return scene._replace(boards=boards)

    def colour_of(self, name: str, kind: str = "things") -> Colour:
        if name not in self._colours:
            own = self._declared.get(name) or self._declared.get(name.partition(",")[0])
            self._colours[name] = own or self._next_colour(kind)
        return self._colours[name]

    def declared_for(self, name: str) -> Colour | None:
        return self._declared.get(name)

    def _next_colour(self, kind: str) -> Colour:
        number = self._taken[kind]
        self._taken[kind] += 1
        return _GROUNDS[number % len(_GROUNDS)] if kind == "ground" else _nth_colour(number)

    def _resolved(self, layer: Layer, has_company: bool) -> Layer:
        if not isinstance(layer, Marks | Raster):
            return layer
        if isinstance(layer, Marks) and layer.colour != "":
            key = layer.name.partition(", ")[0], layer.colour
            if " = " in layer.name:
                self.names.setdefault(key, layer.name)
            layer = layer._replace(name=self.names.get(key, layer.name))
        if layer.colour == "" and not (layer.ramp and layer.ramp.colours):
            is_tile = isinstance(layer, Marks) and layer.shape == "tile" and has_company
            kind = "ground" if layer.ramp or is_tile or isinstance(layer, Raster) else "things"
            layer = layer._replace(colour=self.colour_of(layer.name, kind))
        elif isinstance(layer.colour, str) and layer.colour[:1] not in ("", "#"):
            layer = layer._replace(colour=hex_of(layer.colour))
        if isinstance(layer, Marks) and not layer.shape:
            following = _SHAPES[len(self._shapes) % len(_SHAPES)]
            layer = layer._replace(shape=self._shapes.setdefault(layer.name, following))
        if ramp := layer.ramp:
            numbers = np.asarray(layer.values, float)
            is_agents = isinstance(layer, Marks) and len(layer.ids) > 0  # who share one scale
            low, high = self._range(
                (False, "" if is_agents else layer.name), numbers[np.isfinite(numbers)]
            )
            if not ramp.colours:  # from 0, or a field that is full everywhere would look bare
                ramp, low = (
                    Ramp([hex_of(layer.colour, a) for a in (0, 0.8)], *ramp[1:]),
                    min(0, low),
                )
            low, high = (
                usual if e is None else e for e, usual in zip(ramp[1:], (low, high), strict=True)
            )
            layer = layer._replace(ramp=Ramp(ramp.colours, low, high if high > low else low + 1))
        return layer

    def _learnt(self, values: Mapping[int, Any]) -> Ramp | None:
        """It gives a ramp for fractions, and for many numbers."""
        distinct, by = set(values.values()) - {None}, str(self.by)
        known = self._values.setdefault(by, {})
        numbers = sorted(filter(is_finite, distinct))
        words = sorted((one for one in distinct if one == one and not is_finite(one)), key=spelled)
        for value in [*numbers, *words][:_MOST_WORDS]:
            if len(known) < _MOST_WORDS:
                known[value] = None
        low, high = self._range((True, by), np.array(numbers, float))
        has_fractions = any(isinstance(one, float | np.floating) for one in known)
        if any(map(is_finite, known)) and (has_fractions or len(known) > MOST_CATEGORIES):
            return Ramp(_VIRIDIS, low, high if high > low else low + 1)
        return None

    def _parts(
        self, layer: Layer, values: Mapping[int, Any], ramp: Ramp | None, has_company: bool
    ) -> Iterator[Layer]:
        if not (isinstance(layer, Marks) and len(layer.ids)):
            yield layer
            return
        by, known, rows = str(self.by), self._values[str(self.by)], {}  # type: ignore[var-annotated]
        own = [values.get(one) for one in layer.ids]
        for row, value in enumerate(own):
            key = is_finite(value) or None if ramp else value if value in known else None
            rows.setdefault(key, []).append(row)
        points, ids = np.asarray(layer.points), np.asarray(layer.ids)
        owner = f"{layer.name.partition(',')[0]}, " * bool(layer.name and (has_company or ramp))
        for key in [True, None] if ramp else [*known, None]:
            if (some := rows.get(key)) is None:
                continue
            part = layer._replace(points=points[some], ids=ids[some].tolist(), values=(), ramp=None)
            if key is None:
                faint = "#8a919a40" if layer.shape == "tile" else _GREY
                yield part._replace(colour=faint) if layer.name else part
            elif ramp:
                yield part._replace(
                    name=owner + by, values=[own[row] for row in some], unit="", ramp=ramp
                )
            else:
                name = f"{by} = {spelled(key)}"
                yield part._replace(name=owner + name, colour=self.colour_of(name, f"by {by}"))

    def _range(self, key: tuple[bool, str], numbers: Any) -> tuple[float, float]:
        if len(numbers):
            low, high = self._ranges.get(key, (np.inf, -np.inf))
            self._ranges[key] = min(low, float(numbers.min())), max(high, float(numbers.max()))
        return self._ranges.get(key, (0, 1))


def colour_other_than(used: Collection[Colour]) -> Colour:
    return next(colour for colour in map(_nth_colour, count()) if colour not in used)


def _nth_colour(number: int) -> Colour:
    if number < len(_ORDER):
        return _ORDER[number]
    return hex_of(hls_to_rgb(number * 0.382 % 1, (0.35, 0.55, 0.72)[number % 3], 0.75))


def attributes_in(scene: Scene) -> list[str]:
    """Those by which its things can be coloured."""
    columns = (pair for things in scene.things for pair in things.facts.items())
    usable = (n for n, values in columns if any(map(is_plain, values)))
    return list(dict.fromkeys(usable))


def totals(scene: Scene) -> dict[str, tuple[float, Colour]]:
    """Of a coloured scene: how many there are of each kind of mark, or the sum of a layer."""
    found: dict[str, tuple[float, Colour]] = {}
    for layer in scene.boards[0].layers if scene.boards else ():
        if isinstance(layer, Marks | Raster) and layer.name:
            amount = (
                len(layer.points) if isinstance(layer, Marks) else float(np.nansum(layer.values))
            )
            found[layer.name] = found.get(layer.name, (0,))[0] + amount, layer.colour
    return found


def counts(scene: Scene) -> dict[str, int]:
    """Of a coloured scene: how many things there are of each name."""
    found: Counter[str] = Counter()
    for layer in scene.boards[0].layers if scene.boards else ():
        if isinstance(layer, Marks) and layer.name and len(layer.ids):
            found[layer.name] += len(layer.ids)
    return found


def _first_choice(scene: Scene) -> str:
    """For one class of agent that has no colour: the attribute that parts it into fewest kinds."""
    layers = [one for board in scene.boards for one in board.layers if isinstance(one, Marks)]
    if len(scene.things) != 1 or any(
        one.colour != "" or one.ramp for one in layers if len(one.ids)
    ):
        return ""
    [things] = scene.things
    kinds = {name: len(set(things.facts[name])) for name in attributes_in(scene)}
    most = min(MOST_CATEGORIES, max(8, len(things.ids) // 2))
    return min(
        (name for name in kinds if 1 < kinds[name] <= most), key=kinds.__getitem__, default=""
    )
