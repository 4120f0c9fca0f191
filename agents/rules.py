"""The constants of the game. docs/rules.md and docs/what-ifs.md say what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from agents.checks import InputError, checked_parameter, parameter, switch, truth, unknown

# Goes up when a seed no longer gives the game that it gave before.
RULES_VERSION = 1

POINTS_FOR_A_PAIR = 100
POINTS_FOR_ONE = 1

# Stands beside every result of a game with `shared_mind`.
SHARED_MIND_LABEL = "shared mind: not a legal game"


@dataclass(frozen=True, kw_only=True)
class Herding:
    """How animals flee from helpers, in the what-if where they do."""

    enabled: bool = switch(True, "animals flee as a herd; setting any herding.NAME turns it on")
    vision: float = parameter(6.0, 0, 50, "km at which an animal sees helpers and neighbours")
    memory: int = parameter(10, 1, 10_000, "turns after the last sighting until it calms down")
    speed: float = parameter(0.5, 0, 0.95, "of a fleeing animal, as a share of a helper's")
    minimum_distance: float = parameter(0.5, 0, 50, "km within which a neighbour is too near")
    flight: float = parameter(60.0, 0, 180, "degrees it can turn away from a helper")
    separation: float = parameter(20.0, 0, 180, "degrees it can turn from a too near neighbour")
    alignment: float = parameter(20.0, 0, 180, "degrees it can turn to its neighbours' heading")
    cohesion: float = parameter(20.0, 0, 180, "degrees it can turn toward its neighbours")

    def __post_init__(self) -> None:
        try:
            _check_parameters(self)
        except InputError as error:
            raise InputError(f"herding.{error.field}", error.problem) from None


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the standard game."""

    map_size: int = parameter(1000, 2, 5000, "cells of 1 km along each edge")
    sight: float = parameter(5.0, 0, 100, "km that a person sees and is heard")
    speed: float = parameter(1.0, 0.01, 100, "km that a helper can move in a turn")
    flock_size: int = parameter(4, 1, 1000, "animals that a helper can lead")
    animal_move_probability: float = parameter(0.5, 0, 1, "chance that a free animal moves")
    rain_warning: int = parameter(1008, 1, 500_000, "turns of rain before the flood")
    signals: bool = switch(True, "whether anyone hears the bytes that are sent")

    # The what-ifs
    shuffle: bool = switch(False, "whether agents act in a new random order each turn")
    miss_probability: float = parameter(0.0, 0, 1, "chance that an animal afar goes unseen")
    mistake_probability: float = parameter(0.0, 0, 1, "chance that it looks like another species")
    stumble_probability: float = parameter(0.0, 0, 1, "chance that a helper's move fails")
    shared_mind: bool = switch(False, "all see what any sees: breaks the rules on purpose")
    herding: Herding = field(default_factory=lambda: Herding(enabled=False))

    def __post_init__(self) -> None:
        _check_parameters(self)
        object.__setattr__(self, "herding", _checked_herding(self.herding))

    @property
    def shortest_game(self) -> int:
        return 2 * self.rain_warning

    @property
    def longest_drawn_game(self) -> int:
        return 8 * self.rain_warning

    @property
    def has_what_ifs(self) -> bool:
        chances = self.miss_probability, self.mistake_probability, self.stumble_probability
        return self.shuffle or any(chances) or self.shared_mind or self.herding.enabled


def points_for(saved: int, half_saved: int) -> int:
    return POINTS_FOR_A_PAIR * saved + POINTS_FOR_ONE * half_saved


def _check_parameters(group: Any) -> None:
    for rule in fields(group):
        if rule.type is not Herding:
            value = checked_parameter(rule, rule.type, getattr(group, rule.name))
            object.__setattr__(group, rule.name, value)


def _checked_herding(given: object) -> Herding:
    """From a `Herding`, its names with values, or true or false."""
    if isinstance(given, Mapping):
        known = [f"herding.{rule.name}" for rule in fields(Herding)]
        for name in given:
            if f"herding.{name}" not in known:
                raise InputError("rules", unknown("a rule", f"herding.{name}", known))
        given = Herding(**given)
    herding = given if isinstance(given, Herding) else Herding(enabled=truth("herding", given))
    # Values that play no part must not make the standard game look like another.
    return herding if herding.enabled else Herding(enabled=False)
