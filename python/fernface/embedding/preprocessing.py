"""The channel order and the range of pixel values that a network takes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Float32, UInt8, unit_rows


class Preprocessing(NamedTuple):
    """The network is given (pixel - mean) x scale."""

    bgr: bool
    mean: float
    scale: float


PREPROCESSING = {
    "rgb": Preprocessing(False, 0, 1),
    "bgr": Preprocessing(True, 0, 1),
    "rgb-signed": Preprocessing(False, 127.5, 1 / 127.5),
    "bgr-signed": Preprocessing(True, 127.5, 1 / 127.5),
    "rgb-unit": Preprocessing(False, 0, 1 / 255),
}
# Networks for 0..255 give a ratio of about 100 or more, and networks for -1..1 less than 1.
_LEAST_SPREAD_RATIO = 10


def takes_raw_pixels(run: Callable[[UInt8, str], Float32], size: int) -> bool:
    """Whether a network, run on crops with a named preprocessing, clearly takes 0..255.

    To such a network all pictures in -1..1 are black, so their vectors are nearly the same.
    """
    cells = np.arange(size) * 16 // size
    pictures = np.random.default_rng(0).integers(64, 192, (3, 16, 16, 3), np.uint8)[:, cells][:, :, cells]
    raw, signed = (unit_rows(run(pictures, name)).var(axis=0).sum() for name in ("rgb", "rgb-signed"))
    return bool(raw > _LEAST_SPREAD_RATIO * signed)
