"""What the descriptors take: photos, or photos whose face has been found."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from fernface._support.arrays import Float32, Floats, UInt8
from fernface.datasets.photos import read_photo
from fernface.detectors.detector import Detector
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import Landmarker
from fernface.pipeline import find_faces, main_face

# Where the face of a portrait usually is, in fractions of the picture's width and height.
_USUAL_BOX = np.array([0.15, 0.15, 0.85, 0.85], np.float32)


@dataclass(frozen=True, eq=False)
class Sample:
    """A photo with one face located in it, which spares each descriptor the detection.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    face : Faces
        Exactly one face.

    Raises
    ------
    ValueError
        If there are more faces, or none.
    """

    image: ImageLike
    face: Faces

    def __post_init__(self) -> None:
        if len(self.face) != 1:
            raise ValueError(f"face: expected one face, got {len(self.face)}")


type SampleLike = "Sample | ImageLike"


def locate(
    image: ImageLike,
    detector: Detector | None = None,
    landmarker: Landmarker | None = None,
    *,
    guess: bool = False,
) -> Sample:
    """Find the main face of a photo.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    detector : Detector, optional
        By default the bundled one.
    landmarker : Landmarker, optional
        By default the bundled one.
    guess : bool, default False
        If no face is detected, whether to fit one to the middle 70% of the picture. Its score is 0.

    Returns
    -------
    Sample
        The pixels and the face.

    Raises
    ------
    ValueError
        If no face is found and `guess` is off.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.describe.locate("photo.jpg").face
    <Faces: 1 with 68 landmarks>
    """
    pixels = pixels_of(image)
    face = main_face(find_faces(pixels, detector=detector, landmarker=landmarker, threads=1), pixels)
    if not len(face):
        if not guess:
            raise ValueError(f"{image if isinstance(image, (str, os.PathLike)) else 'image'}: no face found")
        landmarker = landmarker or Landmarker()
        box = (_USUAL_BOX * np.tile(pixels.shape[1::-1], 2))[None].astype(np.float32)
        face = Faces(box, np.zeros(1, np.float32), *landmarker.predict(pixels, box), landmarker.layout)
    return Sample(pixels, face)


def pixels_of(sample: SampleLike) -> UInt8:
    image = sample.image if isinstance(sample, Sample) else sample
    return read_photo(image) if isinstance(image, (str, os.PathLike)) else as_image(image)


class Descriptor(TransformerMixin, BaseEstimator):
    """The base of the descriptors: scikit-learn transformers from photos to rows of features."""

    def fit(self, X: object, y: object = None) -> Descriptor:
        """Do nothing, since a descriptor has nothing to learn.

        Parameters
        ----------
        X, y : object
            Ignored.

        Returns
        -------
        Descriptor
            This descriptor.
        """
        return self

    def transform(self, X: Iterable[SampleLike]) -> Float32:
        """Describe the main face of each photo.

        Parameters
        ----------
        X : iterable of path, image or Sample
            The photos.

        Returns
        -------
        ndarray of float32, shape (samples, features)
            A row for each.

        Raises
        ------
        ValueError
            If there is no photo, one has no face, their layouts differ, or a parameter is invalid.
        """
        if isinstance(X, (str, os.PathLike, Sample)):
            raise ValueError("X: expected a list of photos, got a single one")
        rows = [self.describe(sample) for sample in X]
        if len({len(row) for row in rows}) != 1:
            raise ValueError("X: expected one face or more, all with the same landmarks")
        return np.array(rows, np.float32)

    def describe(self, sample: SampleLike) -> Floats:
        """Describe the main face of one photo.

        Parameters
        ----------
        sample : path, image or Sample
            The photo.

        Returns
        -------
        ndarray of shape (features,)
            Its features.

        Raises
        ------
        ValueError
            If it has no face, or a parameter is invalid.
        """
        located = sample if isinstance(sample, Sample) else locate(sample)
        return self._describe(located)

    @property
    def needs_face(self) -> bool:
        """Whether the descriptor needs a face to be found in each photo."""
        return True

    def _describe(self, sample: Sample) -> Floats:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = tags.input_tags.two_d_array = False
        return tags
