"""Photo in, faces out."""

from fernface.detector import Detector, default_detector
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
    found = (detector or default_detector()).search(pixels, min_size, threads)
    landmarks, confidence = landmarker.predict(pixels, found.upright, roll=found.roll, threads=threads)
    return Faces(found.boxes, found.scores, landmarks, confidence, landmarker.layout)
