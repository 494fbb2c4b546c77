"""SIFT descriptors (Lowe 2004) at the landmarks of an aligned face."""

import numpy as np

from fernface._support.arrays import Floats, unit_rows
from fernface._support.runtime import import_opencv
from fernface._support.scalars import one_of, real_number
from fernface.alignment import METHODS, align
from fernface.alignment.tps import NeutralWarp
from fernface.describe.base import Descriptor, Sample, pixels_of
from fernface.image import as_rgb
from fernface.warp import thin_plate

# OpenCV's window is six key point sizes wide.
_WINDOW_SIZES = 6


class Sift(Descriptor):
    """Upright RootSIFT descriptors at the landmarks of an aligned face, as one unit vector.

    Parameters
    ----------
    alignment : str, default "tps"
        A method of `align`.
    size : int, default 96
        The crop's side in pixels.
    window : float, default 0.2
        The side of each descriptor's patch as a fraction of the crop's, from 0.02 to 1.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.describe.Sift().transform(["photo.jpg"]).shape
    (1, 8704)
    """

    def __init__(self, alignment: str = "tps", size: int = 96, window: float = 0.2) -> None:
        self.alignment = alignment
        self.size = size
        self.window = window

    def _describe(self, sample: Sample) -> Floats:
        if not 0.02 <= real_number(self.window, "window") <= 1:
            raise ValueError(f"window: expected a share of the crop from 0.02 to 1, got {self.window}")
        one_of(self.alignment, "alignment", METHODS)
        cv2 = import_opencv("SIFT")
        pixels = pixels_of(sample)
        (crop,), (to_crop,) = align(
            pixels, sample.face, self.alignment, self.size, return_transforms=True, border="edge"
        )
        if isinstance(to_crop, NeutralWarp):  # without the mask, whose edge would look alike on everyone
            crop = as_rgb(thin_plate(pixels, to_crop.found, to_crop.landmarks, self.size, border="edge"))
        points = to_crop(sample.face.landmarks[0]).clip(0, self.size - 1)
        keys = [cv2.KeyPoint(x, y, self.window * self.size / _WINDOW_SIZES, 0) for x, y in points.tolist()]
        _, values = cv2.SIFT_create().compute(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), keys)
        return unit_rows(np.sqrt(values).ravel())  # RootSIFT (Arandjelovic and Zisserman 2012)
