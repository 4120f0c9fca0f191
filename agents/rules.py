"""The constants of the game. docs/rules.md says what they mean."""

from dataclasses import dataclass

from noah_mesa.agents.checks import option, parameter

# Goes up when a seed no longer gives the game that it gave before.
RULES_VERSION = 1

POINTS_FOR_A_PAIR = 100
POINTS_FOR_ONE = 1


@dataclass(frozen=True, kw_only=True)
class StandardRules:
    """The rules that every game has. `noah_mesa.Rules` adds those of the what-ifs."""

    map_size: int = parameter(1000, 2, 5000, "cells of 1 km along each edge")
    sight: float = parameter(5.0, 0, 100, "km that a person sees and is heard")
    speed: float = parameter(1.0, 0.01, 100, "km that a helper can move in a turn")
    flock_size: int = parameter(4, 1, 1000, "animals that a helper can lead")
    animal_move_probability: float = parameter(0.5, 0, 1, "chance that a free animal moves")
    rain_warning: int = parameter(1008, 1, 500_000, "turns of rain before the flood")
    signals: bool = option(True, "whether anyone hears the bytes that are sent")

    @property
    def shortest_game(self) -> int:
        """The least T that is allowed."""
        return 2 * self.rain_warning

    @property
    def longest_drawn_game(self) -> int:
        """The greatest T that a seed can draw."""
        return 8 * self.rain_warning


def points_for(saved: int, half_saved: int) -> int:
    return POINTS_FOR_A_PAIR * saved + POINTS_FOR_ONE * half_saved
