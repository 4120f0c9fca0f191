"""The moves that a helper keeps in hand on its way home: for bends, queues and stumbles."""

from functools import lru_cache
from math import ceil

from noah_mesa.agents.observation import Briefing

RISK = 1e-5  # that stumbles make one way home take too long
_QUEUE = 20  # moves to allow for waiting, where helpers block each other, and one more for each


def spare_moves(briefing: Briefing) -> int:
    """One move away from home costs two: itself, and the move back. On terrain, a few more."""
    spare = 2 + (briefing.chart.way_home.margin if briefing.chart else 0)
    if getattr(briefing.rules, "blocking", False):
        spare += min(briefing.rules.rain_warning // 4, _QUEUE + briefing.helpers)
    return spare


@lru_cache(maxsize=4096)
def sure_moves(moves: int, stumble_probability: float, risk: float) -> int:
    """The chance that fewer than this many of `moves` succeed is at most `risk`."""
    if stumble_probability**moves >= risk:  # all of them may fail
        return 0
    if 1 - (1 - stumble_probability) ** moves <= risk:  # none is likely to
        return moves
    from scipy.special import bdtrik  # `noah --help` has no time to import it

    return ceil(float(bdtrik(risk, moves, 1 - stumble_probability)))  # the binomial's quantile
