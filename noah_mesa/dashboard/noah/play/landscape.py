"""A what-if's backdrop, as the map in the browser draws it."""

from math import ceil
from typing import Any

import numpy as np

from noah_mesa.analysis.landscapes import looks_in, picture, with_levels
from noah_mesa.core.scene import Backdrop
from noah_mesa.drawing.packing import packed, png_address

_MOST_PATCHES = 340  # along an edge, for the safe range
_NO_WAY = 2**16 - 1


def landscape(backdrop: Backdrop, longest_km: float) -> dict[str, Any]:
    """The way home is given in steps that tell apart all lengths up to `longest_km`."""
    kinds, looks, is_raised, km_home, y_down, water = backdrop
    patch, step = ceil(len(kinds) / _MOST_PATCHES), longest_km / (_NO_WAY - 2)
    firsts = np.arange(0, len(kinds), patch)
    least = np.minimum.reduceat(np.minimum.reduceat(km_home, firsts), firsts, axis=1).T
    steps = np.where(least < np.inf, np.minimum(least / step, _NO_WAY - 1), _NO_WAY)
    return {
        "picture": png_address(with_levels(picture(kinds, looks, is_raised), water)),
        "looks": list(map(list, looks_in(kinds, looks, water))),
        "y_down": y_down,
        "way_home": {
            "steps": packed(steps, "<u2"),
            "km": step,
            "patch": patch,
            "side": len(firsts),
        },
    }
