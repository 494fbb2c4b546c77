"""The Viola-Jones detector (Viola and Jones 2004), on OpenCV's cascade files."""

import math
from typing import Any

import numpy as np

from fernface._core.haar import Cascade
from fernface._core.nms import nms
from fernface._support.arrays import Float32, Ints, UInt8
from fernface._support.runtime import thread_count
from fernface.detectors.cascade_xml import parse_cascade
from fernface.image import ImageLike, as_image

# A group of this many windows scores 0.5, so the default threshold is OpenCV's minNeighbors=3.
_HALF_SCORE_COUNT = 4
# WIDER FACE's box in the unit square of a frontal cascade's window: x0 y0 x1 y1.
_FACE_IN_WINDOW = np.array([0.14, 0.02, 0.86, 0.98], np.float32)


class ViolaJones:
    """The `Detector.backend` of a Haar or LBP cascade.

    Parameters
    ----------
    xml : bytes
        The content of an OpenCV cascade file.
    name : str, default "cascade"
        What error messages call it.
    scale_factor : float, default 1.1
        The ratio between successive window sizes, 1.01 to 4.
    skin : bool, default False
        Search only skin-coloured areas. Grey images are searched whole.

    Raises
    ------
    ValueError
        If the cascade is damaged or of an unsupported kind, or `scale_factor` is out of range.
    """

    def __init__(
        self, xml: bytes, name: str = "cascade", scale_factor: float = 1.1, skin: bool = False
    ) -> None:
        if not 1.01 <= scale_factor <= 4:
            raise ValueError(f"scale_factor: expected 1.01 to 4, got {scale_factor}")
        try:
            self._cascade = Cascade(*parse_cascade(xml))
        except ValueError as error:
            raise ValueError(f"{name}: not a usable OpenCV cascade: {error}") from None
        self._arguments = xml, name, scale_factor, skin
        self._scale_factor, self._skin = scale_factor, bool(skin)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def windows(
        self, image: ImageLike, min_height: float = 0, min_neighbors: int = 3, threads: int | None = None
    ) -> tuple[Ints, Ints]:
        """Find what OpenCV's ``detectMultiScale2`` finds, for a cascade of faces or of anything else.

        Parameters
        ----------
        image : ImageLike
            A path, a file's bytes, an open binary file, a PIL image or an array.
        min_height : float, default 0
            The height of the smallest window, in pixels.
        min_neighbors : int, default 3
            A rectangle needs more accepted windows than this. With 0, the windows are not merged.
        threads : int, optional
            By default, all cores.

        Returns
        -------
        rectangles : (N, 4) int32 array
            x, y, width and height, in pixels.
        counts : (N,) int32 array
            The number of windows merged into each.

        Examples
        --------
        >>> import fernface as ff
        >>> rectangles, counts = ff.Detector("viola-jones").backend.windows("photo.jpg", min_height=80)
        >>> rectangles.shape[1], bool(counts[0] > 3)
        (4, True)
        """
        found = self._cascade.find_windows(
            as_image(image),
            min_height,
            self._scale_factor,
            min_neighbors + 1,
            self._skin,
            thread_count(threads),
        )
        return found[:, :4], found[:, 4]

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        """Boxes and scores for `Detector`: each rectangle narrowed to the face, scored by its count."""
        threshold = 0.5 if threshold is None else threshold
        min_count = math.ceil(_HALF_SCORE_COUNT * threshold / max(1 - threshold, 1e-6) - 1e-6)
        windows, counts = self.windows(pixels, min_size, max(min_count - 1, 1), threads)
        corners, sizes = np.tile(windows[:, :2], 2), np.tile(windows[:, 2:], 2)
        boxes = (corners - 0.5 + sizes * _FACE_IN_WINDOW).astype(np.float32)
        scores = (counts / (counts + _HALF_SCORE_COUNT)).astype(np.float32)
        kept = nms(boxes, scores, 0.3)
        return boxes[kept], scores[kept]
