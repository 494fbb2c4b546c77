"""Delaunay triangulation."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import geometry as _native
from fernface.arrays import Ints, finite_array


def delaunay(points: ArrayLike) -> Ints:
    """(T, 3) indices of triangles that cover the points' convex hull, with no point inside a circumcircle.

    Every triangle has a positive signed area. Of equal points, only the first is used.
    """
    if isinstance(points, np.ndarray) and points.dtype in (np.float32, np.float64):
        return _native.delaunay(points)  # which makes the same checks, in less time
    return _native.delaunay(finite_array(points, "points", (None, 2), np.float64))
