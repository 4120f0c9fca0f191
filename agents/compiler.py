"""Has Numba turn a plain Python loop over arrays into machine code."""

import inspect
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

import numpy as np
from numba import njit
from numba.extending import is_jitted
from numpy.typing import NDArray

Array = NDArray[Any]

_stamps: dict[object, str] = {}  # of each loop: it changes with all that is compiled into it


def loop(function: Any, **options: Any) -> Any:
    """Have Numba compile it, and keep that for the next process if any folder can be written."""
    options["nogil"] = True  # the dashboard's other tabs go on meanwhile
    try:
        compiled = njit(function, cache=True, **options)
    except RuntimeError:
        return njit(function, **options)
    if is_jitted(compiled):  # it is not under NUMBA_DISABLE_JIT
        # Numba stamps its cache with this function's file, and misses an edit of any other.
        cache = compiled._cache._cache_file
        parts = cache._source_stamp, list(_compiled_in(function.__globals__))
        cache._source_stamp = _stamps[compiled] = sha256(repr(parts).encode()).hexdigest()
    return compiled


def _compiled_in(names: Mapping[str, object], modules: bool = True) -> Iterator[object]:
    """The other loops and the constants that a loop can reach from these names."""
    for name, value in names.items():
        if is_jitted(value):
            yield name, _stamps.get(value)
        elif isinstance(value, int | float | tuple | np.dtype | np.ndarray):
            yield name, value
        elif modules and inspect.ismodule(value) and value.__name__.startswith("noah_mesa."):
            yield name, list(_compiled_in(vars(value), modules=False))
