"""What the page says of a person, an animal or the Ark."""

from collections import Counter
from collections.abc import Iterable
from math import atan2, dist, tau
from typing import Any, NamedTuple

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.observation import Sighting, Signal
from noah_mesa.core.things import facts_of, place_of, spelled
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.noah.play.knowledge import Knowledge
from noah_mesa.dashboard.noah.play.moment import Moment
from noah_mesa.dashboard.panels import numbers_to_edit
from noah_mesa.model.scene import place_on_map

_MOST_KINDS = 8
_WAYS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Focus(NamedTuple):
    """What the user has picked."""

    kind: str = ""  # "person" (0 is Noah, on the Ark), "animal", "species", "agent", or nothing
    number: int = 0
    eye: bool = False  # show only what this person sees


def is_in(game: Game, focus: Focus) -> bool:
    model = game.model
    among = {"person": game.people, "animal": model.grid.animals, "species": model.populations}
    return focus.kind == "agent" or 0 <= focus.number < len(among.get(focus.kind, ()))


def agent_of(game: Game, focus: Focus) -> int | None:
    """Its `unique_id`."""
    if focus.kind == "animal" and is_in(game, focus):
        return int(game.model.grid.animals[focus.number].unique_id)
    if focus.kind == "person" and is_in(game, focus):
        return int(game.people[focus.number].unique_id)
    return focus.number if focus.kind == "agent" else None


def inspection(game: Game, moment: Moment, focus: Focus, known: Knowledge) -> dict[str, Any] | None:
    if (agent := agent_of(game, focus)) is None:
        return None
    if focus.kind == "agent":
        card, then = _agent(game, moment, focus.number)
    elif focus.kind == "person":
        card = _person(game, moment, focus, known)
        then = dict(zip("xy", moment.positions[focus.number].tolist(), strict=True))
    else:
        card = _animal(game, moment, focus.number, known)
        x, y = moment.animals[focus.number].tolist()
        then = {"x": x, "y": y} if x >= 0 else {}
    is_editable = then and not focus.eye and not (focus.kind == "person" and focus.number == 0)
    edits = numbers_to_edit(game, agent, moment.turn, then) if is_editable else {}
    return focus._asdict() | card | edits


def marked_species(game: Game, species: int | None, known: Knowledge) -> dict[str, Any] | None:
    if species is None:
        return None
    leaders = [
        f"helper {helper}"
        for helper, flock in known.flocks.items()
        if any(animal.species == species for animal in flock)
    ]
    facts = _of_species(game, species, known)
    if leaders:
        more = " and more" if len(leaders) > _MOST_KINDS else ""
        facts["Led by"] = ", ".join(leaders[:_MOST_KINDS]) + more
    return _card(game.model.names[species], facts) | {"number": species}


def steered_helper(game: Game, moment: Moment, focus: Focus) -> dict[str, Any] | None:
    """What its player needs. A helper knows all of it: in the rain it can count the turns left."""
    if game.steered is None:
        return None
    model, number = game.model, game.steered.helper.id
    orders = {
        "gathering": game.steered.gathering,
        "byte": game.steered.byte,
        "problem": game.steered.problem,
        # A course is for the turns to come, and says nothing of an earlier one.
        "course": game.steered.course if moment.turn == game.turn else None,
    }
    if (focus.eye and focus.number != number) or number >= len(moment.positions):
        return orders | {"hidden": True}
    (x, y), (ark_x, ark_y) = moment.positions[number].tolist(), centre(model.ark.pos)
    km, way = _km_home(game, moment, number), _way(game, (x, y), (ark_x, ark_y))
    flock, turns_left = moment.flocks[number], model.turns - moment.turn
    return orders | {
        "at": [int(x), int(y)],
        "home": None if (int(x), int(y)) == model.ark.pos else {"km": km, "way": way},
        "flock": f"{len(flock)} of {moment.laws.rules.flock_size}: {_listed(game, flock)}",
        "turns_left": turns_left if moment.turn >= game.first_rain else None,
        "heard": [list(signal) for signal in heard(moment, number)[:_MOST_KINDS]],
    }


def heard(moment: Moment, person: int) -> list[Signal]:
    if not ((view := moment.view_of(person)) and moment.laws.rules.signals):
        return []
    return [moment.signals[p.id] for p in view.people if p.id in moment.signals]


def _card(title: str, facts: dict[str, str]) -> dict[str, Any]:
    return {"title": title, "facts": [list(fact) for fact in facts.items()]}


def _person(game: Game, moment: Moment, focus: Focus, known: Knowledge) -> dict[str, Any]:
    model, number = game.model, focus.number
    thought, meanings = moment.thoughts.of(number), moment.thoughts.meanings()
    x, y = moment.positions[number].tolist()
    facts = {"Goal": _goal(game, (x, y), thought.goal)} if number and moment.turn else {}
    facts["At"] = f"{x:.1f}, {y:.1f}"
    if number:
        km, is_home = _km_home(game, moment, number), (int(x), int(y)) == model.ark.pos
        facts["At"] += ": on the Ark" if is_home else f": {km:,.0f} km from the Ark"
        facts["Leads"] = _listed(game, moment.flocks[number])
    else:
        berths = 2 * len(model.populations)
        facts["Aboard"] = f"{len(known.aboard):,} of {berths:,} berths are taken"
        if known.person is None:  # with a short sight Noah cannot tell
            home = sum((int(x), int(y)) == model.ark.pos for x, y in moment.positions[1:])
            facts["Home"] = f"{home:,} of {len(moment.positions) - 1:,} helpers"
    if view := moment.view_of(number):
        facts["Sees"] = _listed(game, view.animals)
        facts["People"] = f"{_named([one.id for one in view.people])} in sight"
        facts["Sends"] = str(moment.signals[number].byte) if number in moment.signals else "nothing"
        if meanings.get(number):
            facts["Sends"] += f": {meanings[number]}"
    if focus.eye:  # a listener gets only the number
        meanings = {}
    return _card(f"Helper {number}" if number else "The Ark, and Noah", facts) | {
        "heard": [[*one, meanings.get(one.sender, "")] for one in heard(moment, number)],
        "notes": [note._asdict() for note in thought.notes],
    }


def _km_home(game: Game, moment: Moment, person: int) -> float:
    """On terrain, of walking, by the chart as it then was."""
    if person in moment.km_home:
        return moment.km_home[person]
    chart, position = game.charts[person], tuple(moment.positions[person].tolist())
    return chart.km_home_hoped(position) if chart else dist(position, centre(game.model.ark.pos))


def _goal(game: Game, position: Point, goal: Point | None) -> str:
    if goal is None:
        return "to stay"
    if not all(0 <= km <= game.model.rules.map_size for km in goal):
        return f"{_way(game, position, goal)}, off the map"
    x, y = goal
    name = "the Ark" if (int(x), int(y)) == game.model.ark.pos else f"{x:.1f}, {y:.1f}"
    km = dist(position, goal)
    if km < 0.05:
        return f"{name}: reached"
    return f"{name}: {km:,.{1 if km < 10 else 0}f} km {_way(game, position, goal)}"


def _way(game: Game, start: Point, end: Point) -> str:
    """North is at the top of the map."""
    up = -1 if game.y_down else 1
    angle = atan2(up * (end[1] - start[1]), end[0] - start[0])
    return _WAYS[round(angle / tau * len(_WAYS)) % len(_WAYS)]


def _named(people: list[int]) -> str:
    names = ", ".join(f"#{person}" if person else "Noah" for person in people[:_MOST_KINDS])
    more = len(people) - _MOST_KINDS
    return f"{names} and {more:,} more" if more > 0 else names or "nobody"


def _animal(game: Game, moment: Moment, number: int, known: Knowledge) -> dict[str, Any]:
    model = game.model
    animal = model.grid.animals[number]
    kind, (x, y) = (animal.species, animal.gender), moment.animals[number].tolist()
    keepers = [
        person
        for person, flock in enumerate(moment.flocks)
        if any(one.number == number for one in flock)  # it may be of a game that was played again
    ]
    at = centre(model.ark.pos)
    if x >= 0:
        state, at = f"free on cell {x}, {y}", centre((x, y))
    elif keepers:
        state, at = f"led by helper {keepers[0]}", moment.positions[keepers[0]].tolist()
    elif model.ark.berths.get(kind) is animal:
        state = f"aboard since turn {model.ark.boarding_turns[kind]}"
    elif _has_drowned(game, animal):
        state = "drowned"
    else:
        state = "gone" if game.is_changed else "gone: its berth was taken"
    facts = {"Now": state} | _of_species(game, animal.species, known)
    return _card(f"A {animal.gender} of {model.names[animal.species]}", facts) | {"at": list(at)}


def _has_drowned(game: Game, animal: Animal) -> bool:
    events = game.model.game_collector.tables["events"]
    return ("drowned", animal.unique_id) in zip(events["event"], events["animal"], strict=True)


def _agent(game: Game, moment: Moment, number: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its card, and its attributes as they were."""
    if (found := facts_of(moment.others, number)) is None:
        return _card(f"Agent {number}", {"Now": "not on the map"}), {}
    (title, values), at = found, place_on_map(game.model, place_of(moment.others, number))
    facts = {"Now": f"on cell {int(at[0])}, {int(at[1])}"}
    facts |= {name: spelled(value) for name, value in values.items()}
    return _card(title, facts) | {"at": list(at)}, values


def _of_species(game: Game, species: int, known: Knowledge) -> dict[str, str]:
    seen = known.first_seen.get(species)
    boarded = [
        f"a {gender} since turn {turn}"
        for (of, gender), turn in known.aboard.items()
        if of == species
    ]
    return {
        "Population": f"{game.model.populations[species]:,}",
        "First seen": "not yet" if seen is None else f"in turn {seen}",
        "Aboard": ", and ".join(boarded) or "none",
    }


def _listed(game: Game, animals: Iterable[Animal | Sighting]) -> str:
    kinds = Counter((animal.species, animal.gender) for animal in animals)
    words = []
    for (species, gender), count in kinds.most_common(_MOST_KINDS):
        name = f"{game.model.names[species]} ({gender})" if gender else game.model.names[species]
        words.append(f"{count} of {name}" if count > 1 else name)
    if len(kinds) > _MOST_KINDS:
        words.append("and more")
    return ", ".join(words) or "no animal"
