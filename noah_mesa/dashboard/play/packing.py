"""Arrays for the browser. As lists they would take most of a frame's time to send."""

from base64 import b64encode

import numpy as np
from numpy.typing import ArrayLike


def packed(values: ArrayLike, dtype: str) -> str:
    """`unpack` in browser/packing.js undoes it."""
    return b64encode(np.asarray(values, dtype).tobytes()).decode()
