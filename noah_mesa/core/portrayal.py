"""The scene of any Mesa model: by the portrayals of its own page, or else by its agents' types."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from typing import Any

import mesa
import numpy as np
from mesa.discrete_space import FixedAgent
from numpy.typing import NDArray

from noah_mesa.core.looks import Look, hex_of, look_of, name_of, ramp_of
from noah_mesa.core.scene import Board, Layer, Lines, Marks, Ramp, Raster, Scene, Things
from noah_mesa.core.space import HEXAGON, Space
from noah_mesa.core.things import spelled, things_of

_GREY, CLEAR = "#8a919a", "#00000000"
_MOST_LOOKS = 200  # of one class. Beyond that, colours and sizes are rounded
_MOST_NAMED = 24  # colours of one class that the legend tells apart
_MOST_BY_COLOUR = 4  # and that it does so by their names alone


@dataclass(frozen=True)
class Portrayal:
    """Draws a model as Mesa's `SolaraViz` would. Give it to a `Spec` as its `scene`."""

    agents: Callable[[mesa.Agent], Any] | None = None  # an `agent_portrayal`
    layers: Any = None  # a `propertylayer_portrayal`
    #: For agents whose colour is a number.
    cmap: Any = None
    vmin: float | None = None
    vmax: float | None = None

    def __call__(self, model: mesa.Model, space: Space | None = None) -> Scene:
        space = space or Space(model)
        groups = [list(agents) for agents in model.agents_by_type.values() if len(agents)]
        groups.sort(key=lambda agents: not isinstance(agents[0], FixedAgent))
        things, places = list(map(things_of, groups)), space.places(groups)
        remarks: dict[str, None] = {}
        layers = list(self._ground(space, remarks))
        if len(links := space.links()):
            layers.append(Lines("link", links, _GREY))
        if self.agents:
            marks = self._portrayed(groups, things, places, space, remarks)
            layers += [one for _, one in sorted(marks, key=lambda pair: pair[0])]
        else:
            layers += _by_type(groups, things, places, space)
        boards, paper = (
            [Board("", space.size, layers)],
            "#ffffff" if self.agents or self.layers else "",
        )
        return Scene(boards, things=things, paper=paper, remarks=list(remarks))

    def _ground(self, space: Space, remarks: dict[str, None]) -> Iterator[Layer]:
        for layer in space.layers():
            ramp: Ramp | None = Ramp()
            if self.agents or self.layers:
                ramp = _ramp_for(layer, self.layers)
            if ramp and layer.data.shape != space.cells:
                remarks[f"the layer {layer.name} is not drawn, since it fits no grid"] = None
            elif ramp and space.is_hex:
                values, (points, width) = layer.data.astype("<f4").ravel(), space.hexagons()
                yield Marks(layer.name, points, "", HEXAGON, values, size=width, ramp=ramp)
            elif ramp:
                yield Raster(layer.name, layer.data[:, ::-1].astype("<f4"), ramp=ramp)

    def _portrayed(
        self,
        groups: list[list[mesa.Agent]],
        things: list[Things],
        places: list[NDArray[np.float32]],
        space: Space,
        remarks: dict[str, None],
    ) -> Iterator[tuple[float, Marks]]:
        """Each with its zorder. As in Mesa, only those who are in the space are portrayed."""
        assert self.agents
        for agents, own, points in zip(groups, things, places, strict=True):
            rows = np.flatnonzero(np.isfinite(points[:, 0])).tolist()
            looks = {}
            for row in rows:
                if (style := self.agents(agents[row])) is not None:
                    looks[row] = look_of(style, space.usual_area)
                    at = getattr(style, "x", None), getattr(style, "y", None)
                    if None not in at and (point := space.point_at(*at)) is not None:  # type: ignore[arg-type]
                        points[row] = point
            looks = {row: look for row, look in looks.items() if look.area > 0}
            if len(set(looks.values())) > _MOST_LOOKS:
                looks = {row: look.rounded() for row, look in looks.items()}
            alike: dict[Look, list[int]] = defaultdict(list)
            for row, look in looks.items():
                alike[look._replace(number=0)].append(row)
            names = _names(own, {row: look.colour for row, look in looks.items()})
            # The legend has the uppermost first.
            for look in sorted(
                alike, key=lambda one: (len(n := names[one.colour]), n), reverse=True
            ):
                rows = alike[look]
                if look.is_picture:
                    remarks["an agent's picture is drawn as a disc of its mean colour"] = None
                size, ids = space.width_of(look.area), [own.ids[row] for row in rows]
                shape = "tile" if look.is_square and size > 0.6 and space.has_cells else look.shape
                marks = Marks(
                    names[look.colour], points[rows], look.colour, shape, ids=ids, edge=look.edge
                )
                marks = marks._replace(
                    size=1 if shape == "tile" else size, has_trails=not space.has_cells
                )
                if not look.colour:
                    ramp = ramp_of(self.cmap or "viridis", 1, self.vmin, self.vmax)
                    numbers = [looks[row].number for row in rows]
                    alike_in = (n for n, v in own.facts.items() if [v[r] for r in rows] == numbers)
                    name = ", ".join([own.name, *islice(alike_in, 1)])
                    marks = marks._replace(name=name, values=numbers, ramp=ramp)
                yield look.zorder, marks


def _by_type(
    groups: list[list[mesa.Agent]],
    things: list[Things],
    places: list[NDArray[np.float32]],
    space: Space,
) -> Iterator[Marks]:
    crowd = sum(len(one.ids) for one in things)
    width = max(1, max(space.size) / 120) if space.has_cells else min(4, 45 / sqrt(crowd or 1))
    crowds: Counter[complex] = Counter()
    for agents, own, points in zip(groups, things, places, strict=True):
        rows, name, ids = np.isfinite(points[:, 0]), own.name, np.array(own.ids)
        if not (isinstance(agents[0], FixedAgent) and space.has_cells):
            points = _spread(points, width, crowds)
            yield Marks(
                name,
                points[rows],
                "",
                "",
                size=0.85 * width,
                ids=ids[rows].tolist(),
                has_trails=True,
            )
            continue
        # Ground with one switch, such as grass, is shown only where that is on.
        switches = [n for n, v in own.facts.items() if isinstance(v[0], bool | np.bool_)]
        if len(switches) == 1 and len(groups) > 1:
            is_on = np.array(own.facts[switches[0]], bool)
            yield Marks("", points[rows & ~is_on], CLEAR, "tile", ids=ids[rows & ~is_on].tolist())
            rows, name = rows & is_on, f"{name}, {switches[0]}"
        yield Marks(name, points[rows], "", "tile", ids=ids[rows].tolist())


def _spread(points: NDArray[np.float32], width: float, crowds: Counter[complex]) -> Any:
    """Those of one place stand a little apart. `crowds` has how many each place has had."""
    before = []
    for place in (points[:, 0] + 1j * points[:, 1]).tolist():
        before.append(crowds[place])
        crowds[place] += 1
    angles = 2.4 * np.array(before)
    return (
        points
        + 0.25 * width * np.column_stack([np.cos(angles), np.sin(angles)]) * (angles > 0)[:, None]
    )


def _names(things: Things, colours: Mapping[int, str]) -> dict[str, str]:
    """For each colour. If an attribute has one value for each, the name says which."""
    distinct = set(colours.values())
    if 1 < len(distinct) <= _MOST_NAMED:
        for name, values in things.facts.items():
            pairs = {(colour, values[row]) for row, colour in colours.items()}
            if len(pairs) == len(distinct) == len({value for _, value in pairs}):
                return {colour: f"{things.name}, {name} = {spelled(v)}" for colour, v in pairs}
    if 1 < len(distinct) <= _MOST_BY_COLOUR:
        return {colour: f"{things.name}, {name_of(colour)}".rstrip(", ") for colour in distinct}
    return dict.fromkeys(distinct, things.name)


def _ramp_for(layer: Any, portrayal: Any) -> Ramp | None:
    """Mesa takes a function, one style for all layers, or a dict of them by name."""
    style = portrayal(layer) if callable(portrayal) else portrayal
    style = style.get(layer.name) if style is portrayal and isinstance(style, dict) else style
    if style is None:
        return None
    given: Mapping[str, Any] = style if isinstance(style, dict) else vars(style)
    alpha, ends = given.get("alpha", 0.8), (given.get("vmin"), given.get("vmax"))
    if colour := given.get("color"):
        fading: Sequence[str] = hex_of(colour, 0), hex_of(colour, alpha)
        return Ramp(fading, *ends)
    return ramp_of(given.get("colormap") or "viridis", alpha, *ends)
