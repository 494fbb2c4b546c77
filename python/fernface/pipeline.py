"""Photo in, faces out."""

import functools

from fernface.detector import Detector
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import Landmarker


def find_faces(
    image: ImageLike,
    min_size: float | None = None,
    *,
    detector: Detector | None = None,
    landmarker: Landmarker | None = None,
    threads: int | None = None,
) -> Faces:
    """Every face of at least `min_size` pixels in height, with its landmarks, the surest first."""
    pixels = as_image(image)
    landmarker = landmarker or Landmarker()
    boxes, scores = (detector or _default_detector()).detect(pixels, min_size=min_size, threads=threads)
    landmarks, confidence = landmarker.predict(pixels, boxes, threads=threads)
    return Faces(boxes, scores, landmarks, confidence, landmarker.layout)


@functools.cache
def _default_detector() -> Detector:
    return Detector()
