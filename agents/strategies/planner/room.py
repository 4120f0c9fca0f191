"""How much of what lies ahead a flock has room for, counting the swaps that it could make."""

from math import inf

import numpy as np
from noah_mesa.agents.compiler import Array, loop


@loop
def cut_bands(
    worths: Array, finds_per_km: Array, held: Array, empty: int, pickiness: float
) -> Array:
    """Cut worth into bands at the worth of each held animal.

    A find adds to a band only by taking an empty place or that of an animal below the band. So
    each band has a row: its share of all worth, and the km that it takes to fill its places.
    """
    bands, total = np.zeros((len(held) + 1, 2)), 0.0
    for band in range(len(bands)):
        low, high = held[band - 1] if band else 0.0, held[band] if band < len(held) else inf
        rate = square = 0.0
        for kind, worth in enumerate(worths):
            part = max(0.0, min(worth, high) - low)
            rate += part * finds_per_km[kind]
            square += part * part * finds_per_km[kind]
        total += rate
        if square > 0 and empty + band > 0:
            bands[band] = rate, pickiness * (empty + band) * square / rate / rate
    for band in range(len(bands) if total else 0):
        bands[band, 0] /= total
    return bands


@loop
def kept(bands: Array, km: float) -> float:
    """Of `km` of fresh ground, how many km's worth the flock has room for."""
    total = 0.0
    for band in range(len(bands)):
        if bands[band, 0]:
            total += bands[band, 0] * km / np.sqrt(1 + (km / bands[band, 1]) ** 2)
    return total
