"""The detector's training photos, with what is known about the faces on each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from fernface._support.arrays import Bools, Float32, UInt8
from fernface._support.boxes import overlaps, tight_boxes
from fernface._support.progress import Progress, silent
from fernface.datasets import BoxedImage, LandmarkSet
from fernface.datasets.photos import is_held_out
from fernface.detectors.detector import Detector
from fernface.image import ImageLike, as_image
from fernface.train.common.face_crops import cut_faces

# Smaller faces are too blurred to learn from; they are still kept out of the negatives.
_LEAST_FACE = 16
# A WIDER box against the tight box of 68 landmarks.
_WIDER, _FOREHEAD = 1.02, 0.34


def _no_rows(columns: int) -> Float32:
    return np.empty((0, columns), np.float32)


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: UInt8
    # Rows of x, y, width, height and roll. The roll is NaN where it is only known to be small.
    faces: Float32 = field(default_factory=lambda: _no_rows(5))
    # Boxes that no negative may overlap, or None if the photo may hold unlabelled faces anywhere.
    avoid: Float32 | None = field(default_factory=lambda: _no_rows(4))

    def turned(self) -> Iterator[Photo]:
        """The photo on its side and upside down, as more backgrounds."""
        if self.avoid is not None:
            height = len(self.pixels) - 1
            yield Photo(self.pixels.swapaxes(0, 1).copy(), avoid=self.avoid[:, [1, 0, 3, 2]])
            flipped = self.avoid[:, [0, 3, 2, 1]]
            flipped[:, 1::2] = height - flipped[:, 1::2]
            yield Photo(self.pixels[::-1], avoid=flipped)


def boxed_photos(images: Sequence[BoxedImage], progress: Progress = silent) -> list[Photo]:
    """Photos on which every face has a box."""
    photos = []
    for image in images:
        usable: Bools = image.valid & (image.boxes[:, 3] - image.boxes[:, 1] >= _LEAST_FACE)
        usable &= image.boxes[:, 2] > image.boxes[:, 0]
        photos.append(Photo(as_image(image.path), _rows(image.boxes[usable]), image.boxes))
        progress("Reading photos", len(photos), len(images))
    return photos


def background_photos(pictures: Iterable[ImageLike]) -> list[Photo]:
    return [Photo(as_image(picture)) for picture in pictures]


def landmark_photos(faces: LandmarkSet, threads: int, progress: Progress = silent) -> list[Photo]:
    """Faces whose landmarks give their box and their roll."""
    left, *_, right = faces.layout.part("eye_corners")
    photos = []
    for crop, shape in zip(*cut_faces(faces, "RGB", threads, progress), strict=True):
        points = shape[:, 0] + 1j * shape[:, 1]
        roll = np.angle(points[right] - points[left])
        upright = points * np.exp(-1j * roll)
        x0, y0, x1, y1 = tight_boxes(np.column_stack([upright.real, upright.imag]))
        y0 -= _FOREHEAD * (y1 - y0)
        centre = complex(x0 + x1, y0 + y1) / 2 * np.exp(1j * roll)
        row = [centre.real, centre.imag, (x1 - x0) * _WIDER, y1 - y0, roll]
        photos.append(Photo(crop, np.array([row], np.float32), None))
    return photos


def is_for_training(name: str) -> bool:
    """Crops whose number 4 or 9 divides, a third of FairFace, are kept for tests."""
    return not (is_held_out(name, 4) or is_held_out(name, 9))


def crop_photos(crops: Iterable[UInt8], labeller: Detector, progress: Progress = silent) -> list[Photo]:
    """Tight crops of one face each, with model-labelled boxes. Those that `labeller` misses are left out."""
    photos: list[Photo] = []
    for crop in crops:
        progress("Labelling crops", len(photos), None)
        height, width = crop.shape[:2]
        margin = height // 5
        framed = np.pad(crop, [(margin, margin), (margin, margin), (0, 0)], "edge")
        boxes = labeller.detect(framed, min_size=height / 2, threads=1)[0] - margin
        fits = overlaps(boxes, np.array([[0, 0, width, height]], np.float32))[:, 0]
        if len(fits) and fits.max() > 0.35:
            photos.append(Photo(crop, _rows(boxes[[fits.argmax()]]), None))
    return photos


def _rows(boxes: Float32) -> Float32:
    low, high = boxes[:, :2], boxes[:, 2:]
    return np.column_stack([(low + high) / 2, high - low, np.full(len(boxes), np.nan)]).astype(np.float32)
