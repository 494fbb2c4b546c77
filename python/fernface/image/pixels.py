"""Arrays of pixels in the forms that users have."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._core import pixels as _native
from fernface._support.arrays import UInt8

# Just under the size at which Pillow itself gives up.
MAX_PIXELS = 178_000_000


def from_array(array: NDArray[Any]) -> UInt8:
    if array.ndim == 3 and 1 <= array.shape[2] <= 4:
        if array.shape[2] != 3:
            array = array[:, :, :3] if array.shape[2] == 4 else array[:, :, 0]
    elif array.ndim != 2:
        raise ValueError(f"image: expected shape (H, W), (H, W, 3) or (H, W, 4), got {array.shape}")
    check_size(*array.shape[:2])
    if array.dtype == np.uint8:
        return array
    if array.dtype == bool:
        return array * np.uint8(255)
    if array.dtype.kind == "u" and array.dtype.itemsize == 2:
        return (array >> 8).astype(np.uint8)
    if array.dtype.kind != "f":
        raise ValueError(f"image: expected uint8, uint16, or floats in 0..1, got {array.dtype}")
    low, high = array.min(), array.max()
    # Filters overshoot a little; values far outside mean another scale.
    if not (low >= -0.25 and high <= 1.25):
        raise ValueError(f"image: expected floats in 0..1, got {low:g} to {high:g}")
    return (array.clip(0, 1) * np.float32(255) + np.float32(0.5)).astype(np.uint8)


def check_size(height: int, width: int) -> None:
    if not 0 < height * width <= MAX_PIXELS:
        raise ValueError(f"image: expected 1 to {MAX_PIXELS:,} pixels, got {width} x {height}")


def packed(pixels: UInt8) -> UInt8:
    """A C-ordered copy. NumPy's own is slow for reversed, turned or padded pixels."""
    copy = np.empty(pixels.shape, np.uint8)
    _native.pack(pixels, copy)
    return copy
