"""Photo in, faces out."""

from fernface.detector import DetectorLike, as_detector
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import LandmarkerLike, as_landmarker


def find_faces(
    image: ImageLike,
    min_size: float | None = None,
    *,
    detector: DetectorLike = None,
    landmarker: LandmarkerLike = None,
    threads: int | None = None,
) -> Faces:
    """Every face of at least `min_size` pixels in height, with its landmarks, the surest first."""
    pixels = as_image(image)
    landmarker = as_landmarker(landmarker)
    found = as_detector(detector).search(pixels, min_size, threads)
    landmarks, confidence = landmarker.predict(pixels, found.upright, roll=found.roll, threads=threads)
    return Faces(found.boxes, found.scores, landmarks, confidence, landmarker.layout)
