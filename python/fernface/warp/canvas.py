"""The size and the border of a warp's result."""

import operator
from typing import Literal

import numpy as np

from fernface._support.arrays import UInt8
from fernface.image import MAX_PIXELS

type Size = int | tuple[int, int]
type Border = Literal["black", "edge"]


def as_size(size: Size) -> tuple[int, int]:
    """One side or (width, height), as (width, height)."""
    try:
        width, height = map(operator.index, size if isinstance(size, (tuple, list)) else (size, size))
    except TypeError, ValueError:
        raise ValueError(f"size: expected a whole number or (width, height), got {size!r}") from None
    if min(width, height) < 1 or width * height > MAX_PIXELS:
        raise ValueError(f"size: expected 1 to {MAX_PIXELS:,} pixels, got {width} x {height}")
    return width, height


def canvas_for(pixels: UInt8, size: Size | None) -> UInt8:
    """An unfilled image with the channels of `pixels`, and its size unless another is given."""
    shape = pixels.shape if size is None else (*as_size(size)[::-1], *pixels.shape[2:])
    return np.empty(shape, np.uint8)


def repeats_edge(border: Border) -> bool:
    if border not in ("black", "edge"):
        raise ValueError(f"border: expected 'black' or 'edge', got {border!r}")
    return border == "edge"
