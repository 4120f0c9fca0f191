"""Arrays for the browser. As lists they would take most of a frame's time to send."""

import io
from base64 import b64encode

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image


def packed(values: ArrayLike, dtype: str) -> str:
    """`unpack` in browser/packing.js undoes it."""
    return b64encode(np.asarray(values, dtype).tobytes()).decode()


def png_address(pixels: ArrayLike) -> str:
    """Red, green and blue by y and x, as the `src` of an image."""
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels)).save(file, "png", compress_level=3)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
