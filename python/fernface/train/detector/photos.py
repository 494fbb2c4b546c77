"""The detector's training photos, with what is known about the faces on each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from fernface._support.arrays import Bools, Float32, UInt8
from fernface._support.boxes import iou, tight_boxes
from fernface._support.progress import Progress, silent
from fernface._support.runtime import thread_count
from fernface.datasets import BoxedImage, LandmarkSet
from fernface.datasets.photos import is_held_out
from fernface.detectors.detector import Detector
from fernface.image import ImageLike, as_image
from fernface.train.common.face_crops import cut_faces

# Smaller faces are too blurred to learn from; they are still kept out of the negatives.
_MIN_FACE = 16
# From the tight box of 68 landmarks to WIDER FACE's: the factor of its width, and the share of its height to
# add on top.
_WIDER, _FOREHEAD = 1.02, 0.34


def _no_rows(columns: int) -> Float32:
    return np.empty((0, columns), np.float32)


@dataclass(frozen=True, eq=False)
class Photo:
    """A training photo for `train_detector`.

    Attributes
    ----------
    pixels : uint8 array
        The image.
    faces : (N, 5) float32 array
        Each face's centre x and y, width and height in pixels, and its roll in radians. The roll is NaN where
        it is only known to be small. By default there are no faces.
    avoid : (M, 4) float32 array or None
        Boxes that no negative may overlap; by default, none. None means that the photo may hold unlabelled
        faces anywhere.
    """

    pixels: UInt8
    faces: Float32 = field(default_factory=lambda: _no_rows(5))
    avoid: Float32 | None = field(default_factory=lambda: _no_rows(4))

    def turned(self) -> Iterator[Photo]:
        """Make more backgrounds from the photo, unless it may hold unlabelled faces.

        Yields
        ------
        Photo
            The photo on its side, and then upside down, with no faces to learn from.
        """
        if self.avoid is not None:
            height = len(self.pixels) - 1
            yield Photo(self.pixels.swapaxes(0, 1).copy(), avoid=self.avoid[:, [1, 0, 3, 2]])
            flipped = self.avoid[:, [0, 3, 2, 1]]
            flipped[:, 1::2] = height - flipped[:, 1::2]
            yield Photo(self.pixels[::-1], avoid=flipped)


def boxed_photos(images: Sequence[BoxedImage], progress: Progress = silent) -> list[Photo]:
    """Read photos on which every face has a box, for `train_detector`.

    They supply both faces and negatives. Faces that are marked invalid or are under 16 pixels high are
    neither.

    Parameters
    ----------
    images : sequence of BoxedImage
        As `fernface.datasets.read_wider` gives them.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    list of Photo
        One for each image, with its pixels in memory.
    """
    photos = []
    for image in images:
        usable: Bools = image.valid & (image.boxes[:, 3] - image.boxes[:, 1] >= _MIN_FACE)
        usable &= image.boxes[:, 2] > image.boxes[:, 0]
        photos.append(Photo(as_image(image.path), _rows(image.boxes[usable]), image.boxes))
        progress("Reading photos", len(photos), len(images))
    return photos


def background_photos(pictures: Iterable[ImageLike]) -> list[Photo]:
    """Read pictures without faces, as negatives for `train_detector`.

    Parameters
    ----------
    pictures : iterable of ImageLike
        Paths, arrays or other images.

    Returns
    -------
    list of Photo
        One for each picture.
    """
    return [Photo(as_image(picture)) for picture in pictures]


def landmark_photos(
    faces: LandmarkSet, threads: int | None = None, progress: Progress = silent
) -> list[Photo]:
    """Cut out faces whose landmarks give their box and roll, for `train_detector`.

    The photos may hold other faces, so they supply no background.

    Parameters
    ----------
    faces : LandmarkSet
        Faces whose points span brows to chin, in a layout that names "eye_corners".
    threads : int, optional
        By default, all cores.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    list of Photo
        One for each face.

    Raises
    ------
    ValueError
        If the layout has no eye corners, or a face's landmarks lie outside its image.
    """
    left, *_, right = faces.layout.part("eye_corners")
    photos = []
    for crop, shape in zip(*cut_faces(faces, "RGB", thread_count(threads), progress), strict=True):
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
    """Give model-labelled boxes to tight crops of one face each, for `train_detector`.

    Parameters
    ----------
    crops : iterable of (H, W, 3) uint8 arrays
        Pictures that a face nearly fills.
    labeller : Detector
        The detector that supplies the boxes.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    list of Photo
        One for each crop in which `labeller` finds the face.
    """
    photos: list[Photo] = []
    for crop in crops:
        progress("Labelling crops", len(photos), None)
        height, width = crop.shape[:2]
        margin = height // 5
        framed = np.pad(crop, [(margin, margin), (margin, margin), (0, 0)], "edge")
        boxes = labeller.detect(framed, min_size=height / 2, threads=1)[0] - margin
        fits = iou(boxes, np.array([[0, 0, width, height]], np.float32))[:, 0]
        if len(fits) and fits.max() > 0.35:
            photos.append(Photo(crop, _rows(boxes[[fits.argmax()]]), None))
    return photos


def _rows(boxes: Float32) -> Float32:
    low, high = boxes[:, :2], boxes[:, 2:]
    return np.column_stack([(low + high) / 2, high - low, np.full(len(boxes), np.nan)]).astype(np.float32)
