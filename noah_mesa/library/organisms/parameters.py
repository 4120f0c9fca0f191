"""The world's numbers. The letters and the usual ranges are the course's."""

from dataclasses import dataclass

from noah_mesa.core.parameters import option


@dataclass(frozen=True)
class Parameters:
    food_appears: float = option(
        0.01, "p: the chance that food comes to a bare cell", low=0, high=1, usual=(0.001, 0.1)
    )
    food_doubles: float = option(
        0.02, "q: the chance that a unit of food doubles", low=0, high=1, usual=(0.002, 0.2)
    )
    move_cost: int = option(
        10, "v: the energy that it takes to move or reproduce", low=1, high=1000, usual=(2, 20)
    )
    food_energy: int = option(
        100, "u: the energy in a unit of food", low=1, high=10_000, usual=(10, 500)
    )
    max_energy: int = option(
        500, "M: the most energy that an organism holds", low=1, high=100_000, usual=(100, 1000)
    )
    max_food: int = option(80, "K: the most food on a cell", low=1, high=10_000, usual=(10, 80))
    width: int = option(
        20, "m: cells from left to right", low=5, high=200, usual=(5, 50), is_size=True
    )
    height: int = option(
        20, "n: cells from top to bottom", low=5, high=200, usual=(5, 50), is_size=True
    )
    rounds: int = option(
        5000, "how long a run is", low=1, high=1_000_000, usual=(100, 10_000), is_size=True
    )
