"""Has Numba turn a plain Python loop over arrays into machine code."""

from typing import Any

from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]


def loop(function: Any, **options: Any) -> Any:
    """Have Numba compile it, and keep that for the next process if any folder can be written."""
    options["nogil"] = True  # the dashboard's other tabs go on meanwhile
    try:
        return njit(function, cache=True, **options)
    except RuntimeError:
        return njit(function, **options)
