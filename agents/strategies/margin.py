"""The moves that a helper keeps in hand on its way home: for bends, queues and stumbles."""

from functools import lru_cache
from math import ceil

from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.jumps import teleports

RISK = 1e-5  # that stumbles make one way home take too long
_SORTING_OUT = 4  # places in a queue that are allowed for, beyond one for each other helper
_BACKING_OUT = 10  # more, where two may know different ways home and meet head on


def spare_moves(briefing: Briefing) -> int:
    """One move away from home costs two: itself, and the move back. On terrain, a few more."""
    return 2 + (briefing.chart.way_home.margin if briefing.chart else 0) + queue_moves(briefing)


def queue_moves(briefing: Briefing) -> int:
    """All may have to pass one cell. Each crosses it, and the next sees that a turn later."""
    rules = briefing.rules
    if not getattr(rules, "blocking", False) or briefing.helpers == 1 or teleports(rules):
        return 0
    each = moves_a_cell(rules.speed) + 1 + is_blind(rules)
    backing_out = 0 if getattr(briefing.rules, "chart", True) else _BACKING_OUT
    return (briefing.helpers - 1 + _SORTING_OUT + backing_out) * each


def first_deadline(briefing: Briefing) -> int:
    """The turn until which the game is sure to last. A queue before the water must not use that."""
    if briefing.flood_turn:
        return briefing.flood_turn
    rules = briefing.rules
    may_be_caught = queue_moves(briefing) and getattr(rules, "rising_water", 0)
    warning = briefing.first_warning or rules.rain_warning  # the flood's date was set by that
    return warning if may_be_caught else 2 * warning


def is_blind(rules: StandardRules) -> bool:
    """Whether a move can end on the cell of someone who was out of sight."""
    return rules.sight < rules.speed + 1.5


def moves_a_cell(speed: float) -> int:
    return ceil(1 / speed)


@lru_cache(maxsize=4096)
def sure_moves(moves: int, stumble_probability: float, risk: float) -> int:
    """The chance that fewer than this many of `moves` succeed is at most `risk`."""
    if stumble_probability**moves >= risk:  # all of them may fail
        return 0
    if 1 - (1 - stumble_probability) ** moves <= risk:  # none is likely to
        return moves
    from scipy.special import bdtrik  # `noah --help` has no time to import it

    return ceil(float(bdtrik(risk, moves, 1 - stumble_probability)))  # the binomial's quantile
