"""What the map draws: the world, which seldom changes, and the scene of each turn."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.geometry import Point
from noah_mesa.agents.observation import Sighting
from noah_mesa.core.scene import Scene
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.noah.play.inspection import Focus, heard
from noah_mesa.dashboard.noah.play.moment import Moment
from noah_mesa.drawing.colouring import Colouring, attributes_in
from noah_mesa.drawing.legend import legend_of
from noah_mesa.drawing.packing import packed, scene_data
from noah_mesa.model.backdrops import explored_by, safe_range

_MOST_DRAWN_OF_A_FLOCK = 8
_FARTHEST = 1e8  # km; beyond it the sums of drawing lose their precision


def world(game: Game, moment: Moment) -> dict[str, Any]:
    model, (rules, circles, _, shares) = game.model, moment.laws
    return {
        "strategy": game.choices.label or game.choices.strategy,
        "size": rules.map_size,
        "sight": rules.sight,
        "ark": list(model.ark.pos),
        "helpers": len(moment.positions) - 1,
        "names": list(model.names),
        "populations": list(model.populations),
        "species": packed([animal.species for animal in model.grid.animals], "<u2"),
        "circles": [[*one.centre, km] for one in circles for km in one.radii],
        "overview": bool(shares),
        "patch": game.ground.patch,
        "patches": game.ground.side,
    }


def scene(
    game: Game, moment: Moment, focus: Focus, marked: int | None, colouring: Colouring
) -> dict[str, Any]:
    steered = game.steered
    if steered and focus.eye and focus.number != steered.helper.id:
        steered = None  # nobody else knows where it is heading
    if moment.turn < game.turn:
        steered = None  # it had another goal then
    weather = {
        "turn": moment.turn,
        "raining": moment.turn >= game.first_rain,
        "reach": safe_range(game.model, moment.turn, moment.laws.rules),
        "water_level": moment.water_level,
        "steered": game.steered and game.steered.helper.id,
        "goal": steered and steered.goal and list(steered.goal),
        "thought": _thought(moment, focus.number) if focus.kind == "person" else None,
    }
    if focus.eye:
        return weather | _as_seen(game, moment, focus.number, marked)
    people = [
        _figure(moment, person, position, moment.flocks[person], marked)
        for person, position in enumerate(moment.positions.tolist())
        if person not in moment.gone
    ]
    return weather | {
        "people": people,
        "others": _others(moment.others, colouring) if moment.others.things else None,
        "animals": packed(moment.animals, "<i2"),
        "trails": packed(moment.trails, "<f4"),
    }


def explored(game: Game, person: int | None, turn: int) -> str:
    """One bit for each cell, by y and x."""
    cells = None if person is None else explored_by(game.model, person, turn)
    return "" if cells is None else packed(np.packbits(cells.T), "u1")


def _others(others: Scene, colouring: Colouring) -> dict[str, Any]:
    others = colouring.applied(others)
    legend = [entry._asdict() for entry in legend_of([others])]
    key = {"legend": legend, "colouring": colouring.by, "colourings": attributes_in(others)}
    return {"layers": scene_data(others)["boards"][0]["layers"], "key": key}


def _thought(moment: Moment, person: int) -> dict[str, Any]:
    goal, path, marks, _ = moment.thoughts.of(person)
    return {
        "goal": goal and _drawable(goal),
        "path": list(map(_drawable, path)),
        "marks": [
            [list(map(_drawable, points)), label, min(radius, _FARTHEST)]
            for points, label, radius in marks
        ],
    }


def _drawable(point: Point) -> list[float]:
    """One that is absurdly far is brought nearer, in the same direction."""
    shrink = max(1, abs(point[0]) / _FARTHEST, abs(point[1]) / _FARTHEST)
    return [round(km / shrink, 3) for km in point]


def _as_seen(game: Game, moment: Moment, person: int, marked: int | None) -> dict[str, Any]:
    """Only what its strategy was told in the last turn, and the way that it has come."""
    trail = {"trails": packed(moment.trails[:, person], "<f4"), "eye": person}
    if (view := moment.view_of(person)) is None:
        start = _figure(moment, person, moment.positions[person].tolist(), (), marked)
        return trail | {"people": [start], "sightings": []}
    others = {other.id: (other.id, other.position, other.flock) for other in view.people}
    others |= {mind.id: (mind.id, mind.position, mind.flock) for mind in view.shared}
    people = [
        _figure(moment, number, position, flock, marked)
        for number, position, flock in [(person, view.position, view.flock), *others.values()]
    ]
    audible = {person, *(signal.sender for signal in heard(moment, person))}
    for figure in people:
        if figure["id"] not in audible:
            figure["byte"] = None
    seen = [*view.animals, *(animal for mind in view.shared for animal in mind.animals)]
    sightings = [[*animal.cell, animal.species, int(animal.gender or 0)] for animal in seen]
    return trail | {"people": people, "sightings": sightings}


def _figure(
    moment: Moment,
    person: int,
    position: Any,
    flock: Iterable[Animal | Sighting],
    marked: int | None,
) -> dict[str, Any]:
    # A long flock is cut short, and the marked species must not be what is cut.
    led = sorted((animal.species for animal in flock), key=lambda species: species != marked)
    return {
        "id": person,
        "at": [round(position[0], 2), round(position[1], 2)],
        "flock": led[:_MOST_DRAWN_OF_A_FLOCK],
        "byte": moment.signals[person].byte if person in moment.signals else None,
    }
