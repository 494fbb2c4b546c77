"""Arrays of pixels in the forms that users have."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fernface._core import pixels as _native
from fernface._support.arrays import UInt8

if TYPE_CHECKING:
    import PIL.Image

# Room for a phone's 200 megapixels.
MAX_PIXELS = 220_000_000
# Cameras and scanners put so many bits into wider integers, and do not say so.
_DEPTHS = (8, 10, 12, 14, 16, 32)


def from_array(array: NDArray[Any]) -> UInt8:
    """Any accepted array as uint8, (H, W) or (H, W, 3), without a copy where possible."""
    if not (array.ndim == 2 or (array.ndim == 3 and 1 <= array.shape[2] <= 4)):
        raise ValueError(f"image: expected shape (H, W), (H, W, 3) or (H, W, 4), got {array.shape}")
    check_size(*array.shape[:2])
    if array.ndim == 2 or array.shape[2] == 3:
        return _as_uint8(array)
    colours = _as_uint8(array[:, :, :3] if array.shape[2] == 4 else array[:, :, 0])
    if array.shape[2] == 1:
        return colours
    alpha = _as_uint8(array[:, :, -1])
    # A last channel of zeros is padding, as in a screen grab.
    if alpha.min() == 255 or not alpha.any():
        return colours
    import PIL.Image

    return np.asarray(on_white(PIL.Image.fromarray(np.dstack([colours, alpha]))))


def on_white(picture: PIL.Image.Image) -> PIL.Image.Image:
    """A picture with transparency as RGB. Erased pixels keep their colours in a file, and must not show."""
    import PIL.Image

    paper, layer = PIL.Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    paper.paste(layer, mask=layer)
    return paper


def eight_bits(array: NDArray[Any]) -> UInt8:
    """The upper eight of the bits that wide integers use."""
    used = int(array.max()).bit_length()
    return (array >> next(depth - 8 for depth in _DEPTHS if depth >= used)).astype(np.uint8)


def _as_uint8(array: NDArray[Any]) -> UInt8:
    if array.dtype == np.uint8:
        return array
    if array.dtype == bool:
        return array * np.uint8(255)
    if array.dtype.kind == "u" and array.dtype.itemsize == 2:
        return eight_bits(array)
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
