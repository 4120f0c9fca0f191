"""What is measured of a game: in every turn, and at its end."""

from math import inf
from typing import Any

from noah_mesa.agents.rules import POINTS_FOR_A_PAIR
from noah_mesa.core.declaration import Outcome


def animals_carried(model: Any) -> int:
    return sum(map(len, model.grid.walkers.flocks))


def animals_free(model: Any) -> int:
    return int(model.grid.animals_free)


def bytes_sent(model: Any) -> int:
    return len(model.signals)


# As for any DataCollector: the name of an attribute of the model, or a function of the model.
TURN_REPORTERS = {
    "turn": "turn",
    "species_saved": "species_saved",
    "species_half_saved": "species_half_saved",
    "score_aboard": "score_aboard",
    "score": "score",
    "animals_carried": animals_carried,
    "animals_free": animals_free,
    "helpers_home": "helpers_home",
    "raining": "raining",
    "bytes_sent": bytes_sent,
}


def most(outcome: str, species: int, helpers: float) -> float:
    """The most that one of `OUTCOMES` or `TURN_REPORTERS` can be. None is ever below 0."""
    limits = {"share": 1, "raining": 1, "bytes_sent": helpers + 1}
    limits |= dict.fromkeys(["score", "score_aboard"], POINTS_FOR_A_PAIR * species)
    limits |= dict.fromkeys(["species_saved", "species_half_saved"], species)
    limits |= dict.fromkeys(["stranded", "helpers_home"], helpers)
    return limits.get(outcome, inf)


# A line here gives a column of every experiment, a field of --json and a chart in Explore.
OUTCOMES = {
    "score": Outcome("score", lambda model: model.score, if_failed=0),
    "share": Outcome(
        "share of the best possible score",
        lambda model: model.score / (POINTS_FOR_A_PAIR * len(model.populations)),
        if_failed=0,
    ),
    "score_aboard": Outcome("points aboard", lambda model: model.score_aboard),
    "species_saved": Outcome("species saved", lambda model: model.species_saved),
    "species_half_saved": Outcome("species half saved", lambda model: model.species_half_saved),
    "stranded": Outcome("helpers stranded", lambda model: len(model.stranded)),
    "distance": Outcome("km walked", lambda model: sum(model.helpers.get("distance"))),
    "duplicates": Outcome("duplicates brought", lambda model: sum(model.helpers.get("duplicates"))),
    "thinking_seconds": Outcome(
        "seconds of thinking",
        lambda model: sum(model.scheduler.people.get("thinking_seconds")),
        repeats=False,
    ),
}
