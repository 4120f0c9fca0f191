"""The true world beside the world as the animal believes it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from math import dist, sqrt
from typing import TYPE_CHECKING, Any

from noah_mesa.spec import Board, Circles, Gauge, Marks, Scene, Things

from .body import HIGH, LOW
from .landscape import SIZE
from .mind import PLACES, Kind
from .sky import STEPS_A_DAY

if TYPE_CHECKING:
    from .model import TyrrellModel

#: In the order of drawing.
_LOOKS: dict[str, Any] = {
    Kind.WATER: ("#2b8fdb", "tile"),
    Kind.CEREAL: ("#e6c229", "tile"),
    Kind.FRUIT: ("#f08a4b", "tile"),
    Kind.TOXIC: ("#b04fd1", "tile"),
    Kind.COVER: ("#1e7a46", "tile"),
    Kind.SHADE: ("#86c9a4", "tile"),
    Kind.DANGER: ("#d7263d", "cross"),
    Kind.DEN: ("#9c5a22", "ring"),
    Kind.LANDMARK: ("#7d8590", "triangle"),
    Kind.PREY: ("#a9865b", "dot"),
    Kind.IRRELEVANT: ("#7d8590", "disc"),
    Kind.FELINE: ("#d7263d", "diamond"),
    Kind.AVIAN: ("#d7263d", "triangle"),
    Kind.MATE: ("#ef6fb5", "disc"),
    "the animal": (6, "star"),
}

_DEATHS: dict[str, str] = {
    Kind.IRRELEVANT: "a collision with a large animal",
    Kind.FELINE: "wounds from a feline predator",
    Kind.AVIAN: "wounds from a bird of prey",
    Kind.MATE: "wounds from a mate",
    Kind.DANGER: "a fall in a dangerous place",
    "toxin": "poison",
}

Thing = tuple[str, float, float, float, int | None]  # its kind, x, y, value and id


def scene_of(model: TyrrellModel) -> Scene:
    animal, sky = model.animal, model.sky
    others: list[Any] = [*model.places.values(), *model.wildlife]
    true: list[Any] = [
        (
            Kind.TOXIC if getattr(one, "is_toxic", False) else one.kind,
            *one.cell.coordinate,
            one.value,
            one.unique_id,
        )
        for one in others
    ]
    true.append(("the animal", *animal.cell.coordinate, 1, animal.unique_id))

    view, (den_x, den_y) = animal.view, animal.den.coordinate
    x, y = den_x + view.position[0], den_y + view.position[1]
    believed: list[Thing] = [
        (m.kind, den_x + m.x, den_y + m.y, m.value, None) for m in view.memories
    ]
    believed += [
        (s.kind, x + s.dx, y + s.dy, 1, None) for s in view.sightings if s.kind not in PLACES
    ]
    believed += [(Kind.DEN, den_x, den_y, 1, None), ("the animal", x, y, 1, animal.unique_id)]
    doubt = Circles((x, y), [2 * sqrt(view.variance)])

    boards = [
        Board("The true world", (SIZE, SIZE), true_marks := _marks(true), darkness=1 - sky.light),
        Board("As the animal believes it", (SIZE, SIZE), [*_marks(believed), doubt]),
    ]
    gauges = [
        Gauge(name, level, (0, 1) if name in ("cleanliness", "health") else (LOW, HIGH))
        for name, level in model.state._asdict().items()
    ]
    failed = " (failed)" if animal.done != animal.chosen else ""
    facts = {
        "Action": animal.chosen.replace("_", " ") + failed,
        "Reason": str(getattr(animal.mind, "reason", ""))[:60],
        "Lost by": f"{dist((x, y), animal.cell.coordinate):.1f} cells",
        "Matings": str(model.matings),
    }
    words = f"Day {sky.clock // STEPS_A_DAY + 1}, {sky.part_of_day}{', rain' * sky.rain[-1]}."
    if model.cause_of_death:
        words += f" It died of {death_in_words(model)}."
    doing = facts | model.state._asdict()
    things = [Things("the animal", [animal.unique_id], {n.lower(): [v] for n, v in doing.items()})]
    for marks in true_marks[:-1]:
        things.append(
            Things(marks.name, marks.ids, {"amount": marks.values} if marks.values else {})
        )
    return Scene(boards, facts, gauges, words, things)


def death_in_words(model: TyrrellModel) -> str:
    return _DEATHS.get(cause := model.cause_of_death or "", cause)


def _marks(things: Iterable[Thing]) -> list[Marks]:
    points, values, ids = defaultdict(list), defaultdict(list), defaultdict(list)
    for kind, x, y, value, id_ in things:
        if id_ is not None:
            ids[kind].append(id_)
        points[kind].append((x, y))
        if kind in (Kind.WATER, Kind.CEREAL, Kind.FRUIT):
            values[kind].append(value)
    return [
        Marks(
            str(kind),
            points[kind],
            colour,
            shape,
            values[kind],
            unit="amount",
            ids=ids[kind],
            has_trails=kind == "the animal",
        )
        for kind, (colour, shape) in _LOOKS.items()
    ]
