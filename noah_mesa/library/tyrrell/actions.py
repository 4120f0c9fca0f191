"""The 35 things that the animal can do."""

from contextlib import suppress
from enum import StrEnum, auto

from noah_mesa.core.errors import shown

#: In cells to the east and to the south.
Offset = tuple[int, int]

DIRECTIONS: dict[Offset, str] = {
    (0, -1): "n",
    (1, -1): "ne",
    (1, 0): "e",
    (1, 1): "se",
    (0, 1): "s",
    (-1, 1): "sw",
    (-1, 0): "w",
    (-1, -1): "nw",
}


class Action(StrEnum):
    EAT_CEREAL = auto()
    EAT_FRUIT = auto()
    POUNCE = auto()
    DRINK = auto()
    CLEAN = auto()
    REST = auto()
    FREEZE = auto()
    LOOK_AROUND = auto()
    SLEEP = auto()
    COURT = auto()
    MATE = auto()

    MOVE_N = auto()
    MOVE_NE = auto()
    MOVE_E = auto()
    MOVE_SE = auto()
    MOVE_S = auto()
    MOVE_SW = auto()
    MOVE_W = auto()
    MOVE_NW = auto()

    MOVE_FAST_N = auto()
    MOVE_FAST_NE = auto()
    MOVE_FAST_E = auto()
    MOVE_FAST_SE = auto()
    MOVE_FAST_S = auto()
    MOVE_FAST_SW = auto()
    MOVE_FAST_W = auto()
    MOVE_FAST_NW = auto()

    LOOK_N = auto()
    LOOK_NE = auto()
    LOOK_E = auto()
    LOOK_SE = auto()
    LOOK_S = auto()
    LOOK_SW = auto()
    LOOK_W = auto()
    LOOK_NW = auto()


#: By direction: MOVE[1, 0] is Action.MOVE_E.
MOVE = {offset: Action(f"move_{name}") for offset, name in DIRECTIONS.items()}
MOVE_FAST = {offset: Action(f"move_fast_{name}") for offset, name in DIRECTIONS.items()}
LOOK = {offset: Action(f"look_{name}") for offset, name in DIRECTIONS.items()}

#: For each move, the cells that it passes through.
PATHS: dict[Action, list[Offset]] = {action: [offset] for offset, action in MOVE.items()}
PATHS |= {action: [(x, y), (2 * x, 2 * y)] for (x, y), action in MOVE_FAST.items()}
GAZES = {action: offset for offset, action in LOOK.items()}

#: Not a set: minds walk it, and the order of a set differs from one process to the next.
RUNS = tuple(MOVE_FAST.values())
SCANS = frozenset([Action.LOOK_AROUND, *GAZES])
STRENUOUS = frozenset([*RUNS, Action.POUNCE, Action.MATE])
RESTFUL = frozenset([Action.REST, Action.FREEZE])
#: These take the animal's eyes off its surroundings.
ABSORBING = frozenset(Action) - SCANS - RESTFUL - {*MOVE.values()}


def checked_action(answer: object) -> Action:
    if isinstance(answer, str):
        with suppress(ValueError):
            return Action(answer)
    raise ValueError(f"returned {shown(answer)}, but it must return an Action, such as Action.REST")
