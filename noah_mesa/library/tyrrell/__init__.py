"""Tyrrell's simulated environment: one animal with many needs. A mind imports these names."""

from noah_mesa.core.parameters import parameter

from .actions import DIRECTIONS, LOOK, MOVE, MOVE_FAST, Action
from .mind import Briefing, Feelings, Kind, Memory, Mind, Sighting, View
from .minds.surroundings import Surroundings

__all__ = [
    "DIRECTIONS",
    "LOOK",
    "MOVE",
    "MOVE_FAST",
    "Action",
    "Briefing",
    "Feelings",
    "Kind",
    "Memory",
    "Mind",
    "Sighting",
    "Surroundings",
    "View",
    "parameter",
]
