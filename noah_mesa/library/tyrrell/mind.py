"""What a mind may know. Nearly all of it can be wrong."""

from enum import StrEnum, auto
from random import Random
from typing import Any, NamedTuple

from .actions import Action, Offset


class Kind(StrEnum):
    """The nine kinds of place, and then the five kinds of other animal."""

    WATER = auto()
    CEREAL = auto()
    FRUIT = auto()
    TOXIC = auto()
    COVER = auto()
    SHADE = auto()
    DANGER = auto()
    DEN = auto()
    LANDMARK = auto()

    PREY = auto()
    IRRELEVANT = auto()
    FELINE = auto()
    AVIAN = auto()
    MATE = auto()


PLACES = frozenset(list(Kind)[:9])
PREDATORS = (Kind.FELINE, Kind.AVIAN)
SHELTERS = (Kind.DEN, Kind.COVER, Kind.SHADE, Kind.FRUIT)


class Briefing(NamedTuple):
    settings: Any
    rng: Random  # its own, which repeats from the model's seed


class Sighting(NamedTuple):
    """Something that the animal believes it sees, `dx` cells to the east and `dy` to the south."""

    kind: Kind
    dx: int
    dy: int
    value: float  # how much food or water there is, or how well it protects. Else it is 1


class Memory(NamedTuple):
    """A place that it has seen, `x` cells east of the den and `y` south, as far as it knows."""

    kind: Kind
    x: float
    y: float
    variance: float  # of x and of y
    value: float
    visits: int
    last_visit: int  # the step


class Feelings(NamedTuple):
    """Each is from 0 to 1. The first five do harm below 0.25 and above 0.75."""

    fat: float
    carbohydrate: float
    protein: float
    water: float
    temperature: float
    cleanliness: float
    health: float


class View(NamedTuple):
    """All that the animal senses and remembers in one step."""

    step: int
    feelings: Feelings
    sightings: tuple[Sighting, ...]
    memories: tuple[Memory, ...]
    position: tuple[float, float]  # where it thinks it is, measured from the den
    variance: float  # of that estimate
    blocked: tuple[Offset, ...]  # the directions in which the world ends
    courted: bool  # whether a mate on its cell has answered its courting
    part_of_day: str
    light: float  # from 0 at night to 1 by day
    proximity_of_night: float  # 0 until noon, and 1 from nightfall
    distance_from_den: float
    distance_from_cover: float
    time_since_scan: int
    time_since_predator: float  # infinite until it has seen one


class Mind:
    """Chooses the animal's actions. For settings, nest a frozen dataclass called `Settings`."""

    #: A few words on why it acts as it does, which the page shows. Set it at any time.
    reason = ""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.settings, self.rng = briefing, briefing.settings, briefing.rng

    def act(self, view: View) -> Action:
        return Action.REST

    def luck_changed(self) -> None:
        """`self.rng` has a new seed by now. Reseed from it any generator of your own."""
