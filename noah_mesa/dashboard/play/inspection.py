"""What the page says of a person, an animal or the Ark."""

from collections import Counter
from collections.abc import Iterable
from math import atan2, dist, tau
from typing import Any, NamedTuple

from agents.animal import Animal
from agents.geometry import centre
from agents.observation import Sighting, Signal
from noah_mesa.dashboard.play.game import Game
from noah_mesa.dashboard.play.moment import Moment

_MOST_KINDS = 8
_WAYS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Focus(NamedTuple):
    """What the user has picked."""

    kind: str = ""  # "person" (0 is Noah, on the Ark), "animal", "species", or nothing
    number: int = 0
    eye: bool = False  # show only what this person sees


def is_in(game: Game, focus: Focus) -> bool:
    model = game.model
    among = {"person": game.people, "animal": model.grid.animals, "species": model.populations}
    return 0 <= focus.number < len(among.get(focus.kind, ()))


def inspection(game: Game, moment: Moment, focus: Focus) -> dict[str, Any] | None:
    if not focus.kind:
        return None
    describe = {"person": _person, "animal": _animal, "species": _species}[focus.kind]
    title, facts = describe(game, moment, focus.number)
    found = focus._asdict() | {"title": title, "facts": [list(fact) for fact in facts.items()]}
    if focus.kind == "person":
        found["heard"] = [list(signal) for signal in heard(game, moment, focus.number)]
    return found


def steered_helper(game: Game, moment: Moment) -> dict[str, Any] | None:
    """What its player needs. A helper knows all of it: in the rain it can count the turns left."""
    if game.steered is None:
        return None
    model, number = game.model, game.steered.helper.id
    (x, y), (ark_x, ark_y) = moment.positions[number].tolist(), centre(model.ark.pos)
    way = _WAYS[round(atan2(ark_y - y, ark_x - x) / tau * len(_WAYS)) % len(_WAYS)]
    km = dist((x, y), (ark_x, ark_y))
    flock, turns_left = moment.flocks[number], model.turns - moment.turn
    return {
        "at": [int(x), int(y)],
        "home": None if (int(x), int(y)) == model.ark.pos else {"km": km, "way": way},
        "flock": f"{len(flock)} of {model.rules.flock_size}: {_listed(game, flock)}",
        "turns_left": turns_left if moment.turn >= game.first_rain else None,
        "gathering": game.steered.gathering,
    }


def heard(game: Game, moment: Moment, person: int) -> list[Signal]:
    if not (moment.views and game.model.rules.signals):
        return []
    return [moment.signals[p.id] for p in moment.views[person].people if p.id in moment.signals]


def _person(game: Game, moment: Moment, number: int) -> tuple[str, dict[str, str]]:
    model = game.model
    x, y = moment.positions[number]
    facts = {"At": f"{x:.1f}, {y:.1f}"}
    if number:
        facts["At"] += f": {dist((x, y), centre(model.ark.pos)):,.0f} km from the Ark"
        facts["Leads"] = _listed(game, moment.flocks[number])
    else:
        aboard = sum(turn < moment.turn for turn in model.ark.boarding_turns.values())
        home = sum((int(x), int(y)) == model.ark.pos for x, y in moment.positions[1:])
        facts["Aboard"] = f"{aboard:,} of {2 * len(model.populations):,} berths are taken"
        facts["Home"] = f"{home:,} of {len(moment.positions) - 1:,} helpers"
    if moment.views:
        facts["Sees"] = _listed(game, moment.views[number].animals)
        facts["Sends"] = str(moment.signals[number].byte) if number in moment.signals else "nothing"
    return f"Helper {number}" if number else "The Ark, and Noah", facts


def _animal(game: Game, moment: Moment, number: int) -> tuple[str, dict[str, str]]:
    model = game.model
    animal = model.grid.animals[number]
    kind, (x, y) = (animal.species, animal.gender), moment.animals[number]
    keepers = [person for person, flock in enumerate(moment.flocks) if animal in flock]
    if x >= 0:
        state = f"free on cell {x}, {y}"
    elif keepers:
        state = f"led by helper {keepers[0]}"
    elif model.ark.berths.get(kind) is animal:
        state = f"aboard since turn {model.ark.boarding_turns[kind]}"
    else:
        state = "gone: its berth was taken"
    name, facts = _species(game, moment, animal.species)
    return f"A {animal.gender} of {name}", {"Now": state} | facts


def _species(game: Game, moment: Moment, species: int) -> tuple[str, dict[str, str]]:
    seen = game.first_seen.get(species, moment.turn)
    boarded = [
        f"a {gender} since turn {turn}"
        for (of, gender), turn in game.model.ark.boarding_turns.items()
        if of == species and turn < moment.turn
    ]
    return game.model.names[species], {
        "Population": f"{game.model.populations[species]:,}",
        "First seen": f"in turn {seen}" if seen < moment.turn else "not yet",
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
