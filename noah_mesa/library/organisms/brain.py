"""What a brain may know, and what it may answer."""

from random import Random
from typing import Any, NamedTuple

#: Each with its step in x and y. The top row has y = 0.
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Briefing(NamedTuple):
    """What a brain knows from its birth. If a value changes in mid-run, it gets a new one."""

    move_cost: int
    food_energy: int
    max_energy: int
    max_food: int
    inheritance: int | None  # the number that its parent chose. The first of a kind has none
    settings: Any
    rng: Random  # its own, which repeats from the model's seed


class Neighbour(NamedTuple):
    """One of the four cells next to an organism."""

    direction: str
    has_food: bool
    byte: int | None  # what the organism there shows, or None if the cell is vacant


class View(NamedTuple):
    """All that an organism senses in one round."""

    energy: int
    food: int  # the units on its own cell
    neighbours: tuple[Neighbour, ...]
    vacant: tuple[str, ...]  # the directions in which there is no organism
    fed: tuple[str, ...]  # those of them in which there is food


class Action(NamedTuple):
    verb: str
    direction: str | None = None
    inheritance: int = 0


STAY = Action("stay")


def move(direction: str) -> Action:
    return Action("move", direction)


def reproduce(direction: str, inheritance: int = 0) -> Action:
    """The child finds `inheritance`, a number of 32 bits, in its briefing."""
    return Action("reproduce", direction, inheritance)


class Brain:
    """Each organism has one of its own. For settings, nest a frozen dataclass called `Settings`."""

    #: What its neighbours see of it. Set it to any number from 0 to 255, at any time.
    byte = 0

    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.settings, self.rng = briefing, briefing.settings, briefing.rng

    def act(self, view: View) -> Action:
        """`STAY`, `move(direction)` or `reproduce(direction)`."""
        return STAY

    def rules_changed(self, old: Briefing) -> None:
        """Redo what was worked out from `old`. `self.briefing` has the new values by now."""

    def luck_changed(self) -> None:
        """`self.rng` has a new seed by now. Reseed from it any generator of your own."""
