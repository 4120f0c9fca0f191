"""All that a strategy is ever told. Every record is immutable, and read by attribute."""

from enum import IntEnum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.rules import StandardRules

if TYPE_CHECKING:
    from noah_mesa.agents.terrain.chart import Chart


class Gender(IntEnum):
    """`Gender.MALE` or `Gender.FEMALE`. The Ark needs one of each for every species."""

    # Integers hash alike in every process, so a loop over `aboard` repeats from its seed.
    # Neither is 0, so `if animal.gender` means "if it is known".
    MALE = 1
    FEMALE = 2

    def __str__(self) -> str:
        return self.name.lower()


# The Ark has one berth for each species and gender.
Kind = tuple[int, Gender]

# `record(Sighting, (4, cell, None))` is `Sighting(4, cell, None)` in half the time.
record = tuple.__new__


class Sighting(NamedTuple):
    """An animal as a person sees it. Two that look alike are equal: animals have no identity.

    Args:
        species: The number of its species, from 0.
        cell: Where it is.
        gender: None outside the person's own cell.
    """

    species: int
    cell: Cell
    gender: Gender | None


class Neighbour(NamedTuple):
    """Another person in sight.

    Args:
        id: 0 for Noah, or the helper's number.
        position: Where it stands, in km.
        flock: The animals that it leads.
    """

    id: int
    position: Point
    flock: tuple[Sighting, ...]


class Signal(NamedTuple):
    """A byte that was heard.

    Args:
        sender: The id of the person who sent it.
        byte: From 0 to 255.
    """

    sender: int
    byte: int


class Briefing(NamedTuple):
    """What a person knows from the start. It gets another when a rule changes in mid-game.

    Args:
        id: 0 for Noah, and 1 to `helpers` for the others.
        helpers: How many there are, not counting Noah.
        populations: The number of animals of each species.
        ark: The Ark's cell.
        rules: The game's `Rules`.
        settings: An instance of the strategy's own `Settings`.
        rng: The person's own source of chance, which the game's seed repeats.
        chart: What it knows of the terrain, or None if the game has none.
        first_warning: The `rain_warning` with which the game began, if that has changed since.
        flood_turn: T, but only for a helper who is added in the rain. The others saw that begin.
    """

    id: int
    helpers: int
    populations: tuple[int, ...]
    ark: Cell
    rules: StandardRules
    settings: Any
    rng: Random
    chart: "Chart | None" = None
    first_warning: int | None = None
    flood_turn: int | None = None


class SharedView(NamedTuple):
    """What another person sees, at any distance. No legal game gives these.

    Args:
        id: Who sees it.
        position: As in that person's `View`, and so are `flock`, `animals`, `people` and `aboard`.
    """

    id: int
    position: Point
    flock: tuple[Sighting, ...]
    animals: tuple[Sighting, ...]
    people: tuple[Neighbour, ...]
    aboard: frozenset[Kind] | None


class View(NamedTuple):
    """What a person sees at the start of a turn.

    Args:
        turn: Its number, from 0.
        position: Where the person stands, in km.
        raining: Whether the rain has begun.
        flock: The animals that the person leads.
        animals: The free ones in sight.
        people: The others in sight.
        aboard: The species and genders on the Ark, or None off its cell.
        shared: What all the others see. It is empty in a legal game.
    """

    turn: int
    position: Point
    raining: bool
    flock: tuple[Sighting, ...]
    animals: tuple[Sighting, ...]
    people: tuple[Neighbour, ...]
    aboard: frozenset[Kind] | None
    shared: tuple[SharedView, ...] = ()


class Encounter(NamedTuple):
    """What a helper finds in the cell where its move ended.

    Args:
        turn: Its number, from 0.
        position: Where the helper stands, in km.
        flock: The animals that it leads.
        here: The free animals of this cell.
    """

    turn: int
    position: Point
    flock: tuple[Sighting, ...]
    here: tuple[Sighting, ...]
