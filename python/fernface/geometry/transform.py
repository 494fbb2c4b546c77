"""What maps of the plane share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from fernface._support.arrays import Float64, finite_array
from fernface.layouts.points import LandmarksLike, coordinates


class Transform(Protocol):
    """An invertible map of the plane. Call it on points of shape (..., 2), or on a `Faces`."""

    def __call__(self, points: LandmarksLike) -> Float64: ...
    def inverse(self) -> Transform:
        """Invert the map.

        Returns
        -------
        Transform
            The map that carries points back.
        """
        ...


@dataclass(frozen=True, eq=False)
class Inverse:
    """The inverse of `original`, which the function `undo` computes."""

    undo: Callable[[Float64], Float64]  # on (N, 2)
    original: Transform

    def __call__(self, points: LandmarksLike) -> Float64:
        return on_rows(self.undo, points)

    def inverse(self) -> Transform:
        return self.original


def on_rows(function: Callable[[Float64], Float64], points: LandmarksLike) -> Float64:
    """A function of (N, 2) points, applied to points of shape (..., 2)."""
    points = coordinates(points)
    shape = (None,) * (np.ndim(points) - 1)
    given = finite_array(points, "points", (*shape, 2), np.float64)
    return function(given.reshape(-1, 2)).reshape(given.shape)
