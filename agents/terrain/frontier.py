"""The frontier of a search: the cells that it has reached, and has yet to expand.

It is a table with a column, or place, for each such cell. The places form groups, and each group's
least entry is noted. So lowering an entry takes two writes, and a short scan finds the least of
all. A heap takes fewer steps, but the processor must guess at each, and often guesses wrong.
"""

from functools import partial

import numpy as np
from noah_mesa.agents.compiler import Array, loop

# The rows. LEAST is by group. FREE lists the places that are not taken, after as many that are.
ENTRY, LENGTH, LEAST, FREE, TIES = range(5)
_GROUP = 16
_NONE = 2**63 - 1  # the entry of a free place
_index = np.uint64  # spares Numba a test for an index that counts from the end


@loop
def widened(frontier: Array) -> Array:
    """The same, with more free places."""
    old = frontier.shape[1]
    wider = np.full((len(frontier), old + _GROUP * (2 + old // 64)), _NONE)
    for row in range(len(frontier)):
        for place in range(old):
            wider[row, place] = frontier[row, place]
    for place in range(old, wider.shape[1]):
        wider[FREE, place] = place
    return wider


@partial(loop, inline="always")
def lower(frontier: Array, place: int, entry: int, length: int) -> None:
    """The place is free, or has a higher entry."""
    frontier[ENTRY, _index(place)], frontier[LENGTH, _index(place)] = entry, length
    group = _index(place) // _index(_GROUP)
    frontier[LEAST, group] = min(frontier[LEAST, group], entry)


@partial(loop, inline="always")
def least(frontier: Array) -> int:
    found = _NONE
    for group in range(frontier.shape[1] // _GROUP):
        found = min(found, frontier[LEAST, _index(group)])
    return found


@partial(loop, inline="always")
def clear(frontier: Array, place: int) -> None:
    group, found = place // _GROUP, _NONE
    frontier[ENTRY, _index(place)] = _NONE
    for member in range(_GROUP):
        found = min(found, frontier[ENTRY, _index(group * _GROUP + member)])
    frontier[LEAST, _index(group)] = found
