"""Triangles over points."""

import numpy as np

from fernface._core import geometry as _native
from fernface._support.arrays import Float64, Ints
from fernface.layouts.points import LandmarksLike, as_points


def delaunay(points: LandmarksLike) -> Ints:
    """Triangulate points so that none lies inside a triangle's circumcircle.

    Parameters
    ----------
    points : array_like of shape (N, 2), or Faces
        The points. Of equal ones, only the first is used.

    Returns
    -------
    ndarray of int, shape (T, 3)
        Indices of triangles that cover the convex hull, each with a positive signed area.

    Raises
    ------
    ValueError
        If the points have another shape or are not finite.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.geometry.delaunay([[0, 0], [4, 0], [0, 4], [1, 1]]).shape
    (3, 3)
    """
    if isinstance(points, np.ndarray) and points.dtype in (np.float32, np.float64):
        return _native.delaunay(points)  # the core checks such arrays itself, and faster
    return _native.delaunay(as_points(points, "points"))


def vertex_normals(vertices: Float64, triangles: Ints) -> Float64:
    """(V, 3) of unit length, on the side from which triangles wind anticlockwise; zero where none touches."""
    a, b, c = vertices[triangles.T]
    sides = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    sums = np.column_stack([np.bincount(triangles.ravel(), axis, len(vertices)) for axis in sides.T])
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-300)
