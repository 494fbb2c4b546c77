"""Similarity transforms and generalised Procrustes analysis."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fernface._core import geometry as _native
from fernface._support.arrays import Float64, finite_array
from fernface.layouts.points import LandmarksLike, as_points, coordinates


@dataclass(frozen=True, eq=False)
class Similarity:
    """Rotation, uniform scale and translation. Call it on points of shape (..., 2), or on a `Faces`.

    Parameters
    ----------
    matrix : ndarray of shape (2, 3)
        The map, as `cv2.warpAffine` takes it.

    Examples
    --------
    >>> import fernface as ff
    >>> double = ff.geometry.Similarity.from_parts(2, 0, 10, 0)
    >>> double([1, 1]).tolist(), double.inverse()([12, 2]).tolist()
    ([12.0, 2.0], [1.0, 1.0])
    """

    matrix: Float64

    @classmethod
    def from_parts(cls, a: float, b: float, tx: float, ty: float) -> Similarity:
        """Make the map z -> (a + ib) z + (tx + i ty) of z = x + iy.

        Parameters
        ----------
        a, b : float
            The scale times the cosine and the sine of the angle.
        tx, ty : float
            The translation, in the target's units.

        Returns
        -------
        Similarity
            That map.
        """
        return cls(np.array([[a, -b, tx], [b, a, ty]]))

    @property
    def scale(self) -> float:
        """The factor by which lengths grow."""
        return math.hypot(*self.matrix[:, 0])

    @property
    def angle(self) -> float:
        """The rotation in degrees, clockwise in an image."""
        return math.degrees(math.atan2(self.matrix[1, 0], self.matrix[0, 0]))

    @property
    def translation(self) -> Float64:
        """Where the origin lands, as (x, y)."""
        return self.matrix[:, 2]

    def __call__(self, points: LandmarksLike) -> Float64:
        return np.asarray(coordinates(points), np.float64) @ self.matrix[:, :2].T + self.translation

    def inverse(self) -> Similarity:
        """Invert the map.

        Returns
        -------
        Similarity
            The map from the target back to the source.
        """
        linear = self.matrix[:, :2].T / self.scale**2
        return Similarity(np.column_stack([linear, -linear @ self.translation]))


class Procrustes(NamedTuple):
    """The result of `procrustes`.

    Attributes
    ----------
    mean : ndarray of shape (P, 2)
        The mean shape: centred, of unit RMS radius, and rotated like the average input.
    aligned : ndarray of shape (N, P, 2)
        Each shape at its best fit to the mean.
    """

    mean: Float64
    aligned: Float64


def similarity(source: LandmarksLike, target: LandmarksLike) -> Similarity:
    """Fit the similarity that takes one set of points closest to another, by least squares.

    Parameters
    ----------
    source, target : array_like of shape (P, 2), or Faces
        Corresponding points.

    Returns
    -------
    Similarity
        The map from `source` to `target`. It never reflects.

    Raises
    ------
    ValueError
        If the sets differ in length or are not finite, or if the source's points all coincide.

    Examples
    --------
    >>> import fernface as ff
    >>> fit = ff.geometry.similarity([[0, 0], [1, 0]], [[5, 5], [5, 7]])
    >>> round(fit.scale, 3), round(fit.angle, 3)
    (2.0, 90.0)
    """
    return Similarity.from_parts(
        *_native.similarity(as_points(source, "source"), as_points(target, "target"))
    )


def procrustes(shapes: LandmarksLike) -> Procrustes:
    """Find the mean of shapes once position, size and rotation are removed (generalised Procrustes).

    Parameters
    ----------
    shapes : array_like of shape (N, P, 2), or Faces
        Shapes with corresponding points.

    Returns
    -------
    Procrustes
        The mean shape, and each shape aligned to it.

    Raises
    ------
    ValueError
        If there is no shape, or one is not finite or has no extent.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> mean, aligned = ff.geometry.procrustes([faces.landmarks[0], 3 * faces.landmarks[0]])
    >>> mean.shape, aligned.shape
    ((68, 2), (2, 68, 2))
    """
    return Procrustes(
        *_native.procrustes(finite_array(coordinates(shapes), "shapes", (None, None, 2), np.float64))
    )
