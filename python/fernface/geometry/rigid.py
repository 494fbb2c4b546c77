"""Similarity transforms and generalised Procrustes analysis."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import geometry as _native
from fernface._support.arrays import Float64, finite_array
from fernface.layouts.points import LandmarksLike, as_points, has_landmarks


@dataclass(frozen=True, eq=False)
class Similarity:
    """Rotation, uniform scale and translation. Call it on points of shape (..., 2)."""

    matrix: Float64  # (2, 3), as cv2.warpAffine takes it

    @classmethod
    def from_parts(cls, a: float, b: float, tx: float, ty: float) -> Similarity:
        """The map z -> (a + ib) z + (tx + i ty) of z = x + iy."""
        return cls(np.array([[a, -b, tx], [b, a, ty]]))

    @property
    def scale(self) -> float:
        return math.hypot(*self.matrix[:, 0])

    @property
    def angle(self) -> float:
        """Degrees, clockwise in an image."""
        return math.degrees(math.atan2(self.matrix[1, 0], self.matrix[0, 0]))

    @property
    def translation(self) -> Float64:
        return self.matrix[:, 2]

    def __call__(self, points: ArrayLike) -> Float64:
        return np.asarray(points, np.float64) @ self.matrix[:, :2].T + self.translation

    def inverse(self) -> Similarity:
        linear = self.matrix[:, :2].T / self.scale**2
        return Similarity(np.column_stack([linear, -linear @ self.translation]))


class Procrustes(NamedTuple):
    mean: Float64  # (P, 2): centred, of unit RMS radius, turned like the average input
    aligned: Float64  # (N, P, 2): each shape at its best fit to the mean


def similarity(source: LandmarksLike, target: LandmarksLike) -> Similarity:
    """The similarity that takes `source` closest to `target` in least squares. It never reflects."""
    return Similarity.from_parts(
        *_native.similarity(as_points(source, "source"), as_points(target, "target"))
    )


def procrustes(shapes: LandmarksLike) -> Procrustes:
    """The mean of (N, P, 2) shapes once position, size and rotation are taken out."""
    given = shapes.landmarks if has_landmarks(shapes) else shapes
    return Procrustes(*_native.procrustes(finite_array(given, "shapes", (None, None, 2), np.float64)))
