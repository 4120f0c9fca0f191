"""How many of its moves a helper can count on, where the rule `stumble_probability` fails some."""

from functools import lru_cache
from math import ceil


@lru_cache(maxsize=4096)
def sure_moves(moves: int, stumble_probability: float, risk: float) -> int:
    """The chance that fewer than this many of `moves` succeed is at most `risk`."""
    if stumble_probability**moves >= risk:  # all of them may fail
        return 0
    if 1 - (1 - stumble_probability) ** moves <= risk:  # none is likely to
        return moves
    from scipy.special import bdtrik  # `noah --help` has no time to import it

    return ceil(float(bdtrik(risk, moves, 1 - stumble_probability)))  # the binomial's quantile
