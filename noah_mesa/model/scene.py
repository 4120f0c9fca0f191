"""One moment of Noah's game as a `Scene`."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, inf
from typing import TYPE_CHECKING, Any

import numpy as np

from noah_mesa.agents.geometry import centre
from noah_mesa.core.scene import Board, Circles, Layer, Marks, Scene
from noah_mesa.core.things import things_of
from noah_mesa.model.backdrops import backdrop_of, water_level
from noah_mesa.model.summary import shares

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_MOST_ANIMALS, _MOST_OF_A_FLOCK = 10_000, 8  # that are drawn
#: As in the dashboard: the populations, their name, and the marks' colour, shape and size.
_RARITIES = (
    (100, inf, "100 or more", 0, "disc", 0.5),
    (20, 99, "20 to 99", 2, "disc", 0.6),
    (5, 19, "5 to 19", 3, "disc", 0.75),
    (0, 4, "2 to 4", 1, "diamond", 1.1),
)
_SPECIES_COLOURS = (0, 2, 3, 7)  # if the species are so few, each has its own
_INK, _GOLD, _BROWN, _GREY, _RED = 6, "#e69f00", "#8c4a1a", "#a9a9a2", "#d7263d"
_EDGE = "#1b1f24"


def scene_of(model: "NoahModel") -> Scene:
    size, backdrop = model.rules.map_size, backdrop_of(model)
    unit = max(0.5, size / 50)  # the cells that a mark is wide

    on_board = partial(_on_board, size, bool(backdrop and backdrop.y_down))
    layers: list[Layer] = [
        Marks(name, on_board(points), colour, shape, size=unit * width)
        for name, points, colour, shape, width in _animals(model)
    ]
    layers += [Circles(on_board(one.centre)[0].tolist(), one.radii) for one in model.circles()]
    others = others_of(model)
    layers += others.boards[0].layers

    helpers = [one for one in model.helpers if one.pos is not None]
    places = on_board([one.position for one in helpers])
    # A flock stands in a row below its helper.
    flocks = [
        (x + unit * 0.6 * (i - (led - 1) / 2), y + unit)
        for (x, y), helper in zip(places.tolist(), helpers, strict=True)
        for led in [min(len(helper.flock), _MOST_OF_A_FLOCK)]
        for i in range(led)
    ]
    speakers = places[[one.id in model.signals for one in helpers]]
    layers += [
        Marks(
            "helper",
            places,
            _INK,
            "triangle",
            size=1.4 * unit,
            ids=[h.unique_id for h in helpers],
            has_trails=True,
            labels=names if any(names := [one.played_by for one in helpers]) else (),
        ),
        Marks("sends a byte", speakers, _RED, "ring", size=1.9 * unit),
        Marks("led animal", np.reshape(flocks, (-1, 2)), _GOLD, size=0.7 * unit),
        Marks("Ark", on_board(centre(model.ark.pos)), _BROWN, "star", size=1.5 * unit),
    ]
    level = water_level(model, model.turn)
    board = Board("", (size, size), layers, 0.45 * model.raining, backdrop, level)
    words = "It rains." if model.raining else ""
    if model.flooded:
        words = f"The flood has come. The score is {model.score:,}."
    return Scene([board], _facts(model), words=words, things=others.things)


def others_of(model: "NoahModel") -> Scene:
    """The agents of a changed game's own types."""
    size, layers, things = model.rules.map_size, [], []
    groups, backdrop = model.scheduler.own_agents.on_map(), backdrop_of(model)
    y_down, width = bool(backdrop and backdrop.y_down), max(0.5, size / 50)
    for agents in groups.values():
        things.append(own := things_of(agents))
        points = _on_board(size, y_down, [centre(one.pos) for one in agents])
        layers.append(Marks(own.name, points, "", "cross", size=width, ids=own.ids, edge=_EDGE))
    return Scene([Board("", (size, size), layers)], things=things)


def place_on_map(model: "NoahModel", point: Sequence[float]) -> tuple[float, float]:
    """In km, for a point of the board."""
    x, y, backdrop = float(point[0]) + 0.5, float(point[1]) + 0.5, backdrop_of(model)
    return x, y if backdrop and backdrop.y_down else model.rules.map_size - y


def _on_board(size: int, y_down: bool, points: Any) -> Any:
    """From km on the map."""
    x, y = np.reshape(np.asarray(points, "<f4"), (-1, 2)).T
    return np.column_stack([x, y if y_down else size - y]) - 0.5


def _animals(model: "NoahModel") -> Iterator[tuple[str, Any, Any, Any, float]]:
    """The free ones: each look's name, points, colour, shape and size."""
    drawn = slice(0, len(model.grid.animals), _one_in(model))
    rows, animals = model.grid.animal_array[drawn], model.grid.animals[drawn]
    points = np.column_stack([rows["x"], rows["y"]]) + 0.5
    species = np.array([animal.species for animal in animals], int)
    populations = np.array(model.populations)[species]

    looks: list[tuple[str, Any, Any, str, float]] = [
        (f"population {name}", (low <= populations) & (populations <= high), *look)  # type: ignore[misc]
        for low, high, name, *look in _RARITIES
    ]
    if len(model.names) <= len(_SPECIES_COLOURS):
        named = enumerate(zip(model.names, _SPECIES_COLOURS, strict=False))
        looks = [(name, species == i, colour, "disc", 0.7) for i, (name, colour) in named][::-1]
    # These two take their animals from the looks above.
    if not shares(model):  # where shares are measured, every animal counts to the end
        aboard = np.bincount([i for i, _ in model.ark.aboard], minlength=len(model.populations))
        looks.append(("already saved", aboard[species] == 2, _GREY, "disc", 0.4))
    for what_if in model.what_ifs:
        for name, numbers in what_if.animals_apart().items():
            is_among = np.isin(np.arange(drawn.stop)[drawn], numbers)
            looks.append((name, is_among, _RED, "diamond", 0.8))

    look_of = np.full(len(rows), -1)
    for place, (_, fits, *_) in enumerate(looks):
        look_of[fits & (rows["x"] >= 0)] = place
    thinning = min(1, (500 / max(1, len(rows))) ** 0.25)
    for place, (name, _, colour, shape, width) in enumerate(looks):
        yield name, points[look_of == place], colour, shape, width * thinning


def _one_in(model: "NoahModel") -> int:
    return ceil(sum(model.populations) / _MOST_ANIMALS)


def _facts(model: "NoahModel") -> dict[str, str]:
    facts = {
        "Species saved": f"{model.species_saved:,} of {len(model.populations):,}",
        "Half saved": f"{model.species_half_saved:,}",
        "Helpers home": f"{model.helpers_home:,} of {len(model.helpers):,}",
    }
    for what_if in model.what_ifs:
        facts |= {
            words.capitalize(): f"{what_if.share(n):.0%}" for n, words in what_if.shares.items()
        }
    if _one_in(model) > 1:
        facts["Animals drawn"] = f"1 in {_one_in(model):,}"
    return facts | {"Map": f"{model.rules.map_size:,} km wide"}
