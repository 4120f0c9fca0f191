"""Organisms: brains compete for food on a grid. These are the names that a brain needs."""

from noah_mesa.core.parameters import parameter

from .brain import DIRECTIONS, STAY, Action, Brain, Briefing, Neighbour, View, move, reproduce

__all__ = [
    "DIRECTIONS",
    "STAY",
    "Action",
    "Brain",
    "Briefing",
    "Neighbour",
    "View",
    "move",
    "parameter",
    "reproduce",
]
