"""The whole path from a photo to its faces, and ways to choose one of them."""

import os

import numpy as np

from fernface._support.arrays import UInt8
from fernface._support.boxes import areas
from fernface.detectors.detector import DetectorLike, as_detector
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import LandmarkerLike, as_landmarker

# An index in the order of `find_faces`, "largest", a `Faces` of one, or None for the only face.
type FaceChoice = int | str | Faces | None


def find_faces(
    image: ImageLike,
    min_size: float | None = None,
    *,
    detector: DetectorLike = None,
    landmarker: LandmarkerLike = None,
    threads: int | None = None,
) -> Faces:
    """Find the faces in an image and place their landmarks.

    A model that is given as a file is loaded on each call, so for many images pass a `Detector` or a
    `Landmarker`.

    Parameters
    ----------
    image : ImageLike
        A path, a file's bytes, an open binary file, a PIL image or an array.
    min_size : float, optional
        The height of the smallest face to look for, in pixels. Larger is faster. The default is 1.35 times
        the square root of the image's shorter side, and at least 16.
    detector : Detector, str or path, optional
        A detector, or what `Detector` takes. By default "ferns".
    landmarker : Landmarker, str or path, optional
        A landmarker, or its file. By default, the bundled one of 68 points.
    threads : int, optional
        By default, all cores. The result does not depend on it.

    Returns
    -------
    Faces
        Boxes, scores, landmarks and confidence, with the highest score first. It is empty if there is no
        face.

    Raises
    ------
    ValueError
        If `image` is not an image, a model is not usable, or `min_size` is not positive.
    OSError
        If a file cannot be read.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> len(faces), faces.boxes.shape, faces.landmarks.shape
    (1, (1, 4), (1, 68, 2))
    """
    pixels = as_image(image)
    landmarker = as_landmarker(landmarker)
    found = as_detector(detector).search(pixels, min_size, threads)
    landmarks, confidence = landmarker.predict(pixels, found.upright, roll=found.roll, threads=threads)
    return Faces(found.boxes, found.scores, landmarks, confidence, landmarker.layout)


def main_face(faces: Faces, pixels: UInt8) -> Faces:
    """The face that best combines size, score and nearness to the middle; empty if there is none."""
    if len(faces) < 2:
        return faces
    size = np.array(pixels.shape[1::-1])
    offsets = (faces.boxes[:, :2] + faces.boxes[:, 2:]) / size - 1
    prominence = np.sqrt(areas(faces.boxes)) * np.exp(-2 * (offsets**2).sum(axis=1))
    return faces[int(np.argmax(prominence * faces.scores * faces.confidence))]


def largest_face(faces: Faces) -> Faces:
    """The face whose box has the largest area."""
    return faces[int(areas(faces.boxes).argmax())]


def choose_face(pixels: UInt8, choice: FaceChoice, source: object = None) -> Faces:
    """One face, or an error that says why there is none. It names `source` if that is a path."""
    where = os.fspath(source) if isinstance(source, (str, os.PathLike)) else "image"
    if isinstance(choice, Faces):
        if len(choice) != 1:
            raise ValueError(f"face: expected one face, got {len(choice)}")
        return choice
    if not (isinstance(choice, (int, np.integer)) or choice is None or choice == "largest"):
        raise ValueError(f"face: expected an index, 'largest' or one face, got {choice!r}")
    faces = find_faces(pixels)
    if not len(faces):
        raise ValueError(f"{where}: no face found")
    if isinstance(choice, str):
        return largest_face(faces)
    if choice is None and len(faces) > 1:
        raise ValueError(f"{where}: {len(faces)} faces found; choose one by its index, or the largest")
    if not 0 <= (choice or 0) < len(faces):
        raise ValueError(f"{where}: there is no face {choice}; the faces are 0 to {len(faces) - 1}")
    return faces[int(choice or 0)]
