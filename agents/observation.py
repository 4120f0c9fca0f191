"""All that a strategy is ever told. Every record is immutable, and read by attribute."""

from enum import IntEnum
from random import Random
from typing import Any, NamedTuple

from agents.geometry import Cell, Point
from agents.rules import Rules


class Gender(IntEnum):
    # Integers hash alike in every process, so a loop over `aboard` repeats from its seed.
    # Neither is 0, so `if animal.gender` means "if it is known".
    MALE = 1
    FEMALE = 2

    def __str__(self) -> str:
        return self.name.lower()


# The Ark has one berth for each species and gender.
Kind = tuple[int, Gender]


class Sighting(NamedTuple):
    """An animal as a person sees it. Two that look alike are equal: animals have no identity."""

    species: int
    cell: Cell
    gender: Gender | None  # None outside the person's own cell


class Neighbour(NamedTuple):
    """Another person in sight."""

    id: int
    position: Point
    flock: tuple[Sighting, ...]


class Signal(NamedTuple):
    sender: int
    byte: int


class Briefing(NamedTuple):
    """What a person knows from the start."""

    id: int  # Noah is 0, the helpers 1..helpers
    helpers: int
    populations: tuple[int, ...]
    ark: Cell
    rules: Rules
    settings: Any  # an instance of the strategy's own Settings
    rng: Random


class SharedView(NamedTuple):
    """What another person sees, at any distance. Only the rule `shared_mind` gives these."""

    id: int
    position: Point
    flock: tuple[Sighting, ...]
    animals: tuple[Sighting, ...]
    people: tuple[Neighbour, ...]
    aboard: frozenset[Kind] | None


class View(NamedTuple):
    """What a person sees at the start of a turn."""

    turn: int
    position: Point
    raining: bool
    flock: tuple[Sighting, ...]
    animals: tuple[Sighting, ...]  # the free ones
    people: tuple[Neighbour, ...]
    aboard: frozenset[Kind] | None  # None off the Ark's cell
    shared: tuple[SharedView, ...] = ()  # empty in a legal game


class Encounter(NamedTuple):
    """What a helper finds in the cell where its move ended."""

    turn: int
    position: Point
    flock: tuple[Sighting, ...]
    here: tuple[Sighting, ...]  # the free animals of this cell
