"""Steps on triangle meshes."""

import math

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import mesh as _native
from fernface._support.arrays import Float64, Ints, finite_array


def subdivide(vertices: ArrayLike, triangles: ArrayLike, rounds: int = 1) -> tuple[Float64, Ints]:
    """Modified Butterfly subdivision: the old vertices stay, first, and each round makes a triangle four.

    Columns beyond x, y and z, such as colours, are interpolated alike.
    """
    values = finite_array(vertices, "vertices", (None, None), np.float64)
    return _native.subdivide(values, as_triangles(triangles, len(values)), rounds)


def geodesic_distances(
    vertices: ArrayLike, triangles: ArrayLike, seed: int, limit: float = math.inf
) -> Float64:
    """Each vertex's distance from the vertex `seed` along the surface; infinite if beyond `limit`."""
    if not limit >= 0:
        raise ValueError(f"expected a distance of 0 or more, got {limit}")
    points = finite_array(vertices, "vertices", (None, 3), np.float64)
    return _native.geodesic_distances(points, as_triangles(triangles, len(points)), seed, limit)


def grow_region(vertices: ArrayLike, triangles: ArrayLike, seed: int, radius: float) -> tuple[Float64, Ints]:
    """The mesh of the triangles that lie wholly within a geodesic `radius` of the vertex `seed`."""
    inside = np.isfinite(geodesic_distances(vertices, triangles, seed, radius))
    faces = as_triangles(triangles, len(inside))
    return without_loose_vertices(np.asarray(vertices, np.float64), faces[inside[faces].all(axis=1)])


def boundary_loops(triangles: ArrayLike) -> list[list[int]]:
    """The vertices round each rim and hole, in the triangles' winding, the longest loop first."""
    faces = as_triangles(triangles, np.iinfo(np.int32).max)
    onward: dict[int, list[int]] = {}
    for start, end in _native.open_edges(faces, int(faces.max(initial=-1)) + 1):
        onward.setdefault(start, []).append(end)
    loops = []
    for first in onward:
        path, places = [first], {first: 0}
        while onward.get(path[-1]):
            vertex = onward[path[-1]].pop()
            if vertex in places:  # loops that touch at a vertex are kept apart
                loops.append(path[places[vertex] :])
                for passed in loops[-1]:
                    del places[passed]
                del path[-len(loops[-1]) :]
            places[vertex] = len(path)
            path.append(vertex)
    return sorted(loops, key=len, reverse=True)


def without_loose_vertices(vertices: Float64, triangles: Ints) -> tuple[Float64, Ints]:
    used = np.zeros(len(vertices), bool)
    used[triangles] = True
    return vertices[used], (np.cumsum(used, dtype=np.int32) - 1)[triangles]


def as_triangles(triangles: ArrayLike, vertex_count: int) -> Ints:
    faces = np.asarray(triangles)
    if faces.size == 0:
        return np.empty((0, 3), np.int32)
    if faces.dtype.kind not in "iu" or faces.shape[1:] != (3,):
        raise ValueError(
            f"triangles: expected whole numbers of shape (N, 3), got {faces.dtype} {faces.shape}"
        )
    if faces.min() < 0 or faces.max() >= vertex_count:
        raise ValueError(
            f"triangles: expected indices below {vertex_count}, got {faces.min()} to {faces.max()}"
        )
    return np.ascontiguousarray(faces, np.int32)
