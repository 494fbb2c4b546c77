"""Grey pixels of an aligned face."""

import numpy as np
from PIL import Image, ImageOps
from scipy.ndimage import gaussian_filter

from fernface._support.arrays import Floats, UInt8
from fernface._support.scalars import one_of, whole_number
from fernface.alignment import METHODS, align
from fernface.describe.base import Descriptor, Sample, SampleLike, pixels_of
from fernface.warp.canvas import as_size

ALIGNMENTS = (*METHODS, "box", "none")
LIGHTING = ("none", "equalize", "tan-triggs")
# Illumination is normalised at this multiple of the final size.
_OVERSAMPLING = 2


class Pixels(Descriptor):
    """The grey values of an aligned face, row by row.

    Parameters
    ----------
    alignment : str, default "similarity"
        A method of `align`, "box" for the detector's box, or "none" for the whole picture.
    size : int, default 20
        The crop's side in pixels.
    lighting : {"none", "equalize", "tan-triggs"}, default "none"
        Illumination normalisation: none, histogram equalisation, or that of Tan and Triggs (2010).

    Examples
    --------
    >>> import fernface as ff
    >>> ff.describe.Pixels("cross", size=20).transform(["photo.jpg"]).shape
    (1, 400)
    """

    def __init__(self, alignment: str = "similarity", size: int = 20, lighting: str = "none") -> None:
        self.alignment = alignment
        self.size = size
        self.lighting = lighting

    @property
    def needs_face(self) -> bool:
        return self.alignment != "none"

    def describe(self, sample: SampleLike) -> Floats:
        as_size(whole_number(self.size, "size"))
        one_of(self.alignment, "alignment", ALIGNMENTS)
        one_of(self.lighting, "lighting", LIGHTING)
        return super().describe(sample) if self.needs_face else self._values(pixels_of(sample))

    def _describe(self, sample: Sample) -> Floats:
        pixels = pixels_of(sample)
        if self.alignment == "box":
            corners = (sample.face.boxes[0] + 0.5).round().astype(int)
            return self._values(np.asarray(Image.fromarray(pixels).crop(corners.tolist())))
        return self._values(
            align(pixels, sample.face, self.alignment, _OVERSAMPLING * self.size, border="edge")[0]
        )

    def _values(self, crop: UInt8) -> Floats:
        picture = Image.fromarray(crop).convert("L")
        if self.lighting == "equalize":
            picture = ImageOps.equalize(picture)
        picture = picture.convert("F")
        if self.lighting == "tan-triggs":
            picture = Image.fromarray(_tan_triggs(_shrunk(picture, _OVERSAMPLING * self.size)))
        return _shrunk(picture, self.size).ravel()


def _shrunk(picture: Image.Image, size: int) -> Floats:
    return np.asarray(picture.resize((size, size), Image.Resampling.BILINEAR))


def _tan_triggs(grey: Floats) -> Floats:
    """Gamma, a difference of Gaussians, then two robust scalings, with the paper's constants."""
    bright = (grey + 1) ** 0.2
    x = gaussian_filter(bright, 1.0) - gaussian_filter(bright, 2.0)
    for limit in (np.inf, 10):
        x = x / (np.mean(np.minimum(np.abs(x), limit) ** 0.1) ** 10 + 1e-6)
    return (10 * np.tanh(x / 10)).astype(np.float32)
