"""Steps on triangle meshes."""

import math

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import mesh as _native
from fernface._support.arrays import Float64, Ints, finite_array
from fernface._support.scalars import real_number, whole_number


def subdivide(vertices: ArrayLike, triangles: ArrayLike, rounds: int = 1) -> tuple[Float64, Ints]:
    """Refine a mesh by modified Butterfly subdivision (Zorin et al. 1996).

    Parameters
    ----------
    vertices : array_like of shape (V, C)
        The vertices. Columns beyond x, y and z, such as colours, are interpolated alike.
    triangles : array_like of int, shape (T, 3)
        Indices of each triangle's vertices.
    rounds : int, default 1
        How many times to make four triangles of each.

    Returns
    -------
    vertices : ndarray
        The old vertices, unmoved, followed by the new ones.
    triangles : ndarray of int, shape (T * 4**rounds, 3)
        The new triangles.

    Raises
    ------
    ValueError
        If an index is out of range, or `rounds` is negative or too large.

    Examples
    --------
    >>> import fernface as ff
    >>> vertices, triangles = ff.mesh.subdivide([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 1, 2]])
    >>> len(vertices), len(triangles)
    (6, 4)
    """
    values = finite_array(vertices, "vertices", (None, None), np.float64)
    return _native.subdivide(values, as_triangles(triangles, len(values)), whole_number(rounds, "rounds"))


def geodesic_distances(
    vertices: ArrayLike, triangles: ArrayLike, seed: int, limit: float = math.inf
) -> Float64:
    """Measure distances along the surface from one vertex.

    Parameters
    ----------
    vertices : array_like of shape (V, 3)
        The vertices.
    triangles : array_like of int, shape (T, 3)
        Indices of each triangle's vertices.
    seed : int
        The index of the vertex to start from.
    limit : float, default inf
        The distance at which to stop, in the vertices' units.

    Returns
    -------
    ndarray of shape (V,)
        Each vertex's distance; infinite beyond `limit` or where no path leads.

    Raises
    ------
    ValueError
        If an index is out of range or `limit` is negative.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.mesh.geodesic_distances([[0, 0, 0], [3, 0, 0], [0, 4, 0]], [[0, 1, 2]], 1).round(3).tolist()
    [3.0, 0.0, 5.0]
    """
    if not real_number(limit, "distance", finite=False) >= 0:
        raise ValueError(f"expected a distance of 0 or more, got {limit}")
    points = finite_array(vertices, "vertices", (None, 3), np.float64)
    return _native.geodesic_distances(
        points, as_triangles(triangles, len(points)), whole_number(seed, "seed"), limit
    )


def grow_region(vertices: ArrayLike, triangles: ArrayLike, seed: int, radius: float) -> tuple[Float64, Ints]:
    """Cut out the triangles that lie wholly within a geodesic distance of one vertex.

    Parameters
    ----------
    vertices : array_like of shape (V, 3)
        The vertices.
    triangles : array_like of int, shape (T, 3)
        Indices of each triangle's vertices.
    seed : int
        The index of the vertex at the centre.
    radius : float
        The distance, in the vertices' units.

    Returns
    -------
    vertices : ndarray of shape (V', 3)
        The vertices that those triangles use.
    triangles : ndarray of int, shape (T', 3)
        The triangles, as indices of these vertices.

    Raises
    ------
    ValueError
        If an index is out of range or `radius` is negative.
    """
    inside = np.isfinite(geodesic_distances(vertices, triangles, seed, radius))
    faces = as_triangles(triangles, len(inside))
    return without_loose_vertices(np.asarray(vertices, np.float64), faces[inside[faces].all(axis=1)])


def boundary_loops(triangles: ArrayLike) -> list[list[int]]:
    """Trace the outer boundary and the holes of a mesh.

    Parameters
    ----------
    triangles : array_like of int, shape (T, 3)
        Indices of each triangle's vertices.

    Returns
    -------
    list of list of int
        The vertices round each loop, in the triangles' winding. The loop with the most comes first.

    Raises
    ------
    ValueError
        If the triangles are not rows of three indices.

    Examples
    --------
    >>> import fernface as ff
    >>> [sorted(loop) for loop in ff.mesh.boundary_loops([[0, 1, 2], [2, 1, 3]])]
    [[0, 1, 2, 3]]
    """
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
    try:
        faces = np.asarray(triangles)
    except TypeError, ValueError:
        raise ValueError("triangles: expected whole numbers of shape (N, 3)") from None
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
