"""Steps on point clouds."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import mesh as _native
from fernface._support.arrays import Float64, Ints, finite_array
from fernface._support.scalars import real_number, whole_number

_RADII = np.array([1.5, 3.0, 6.0])  # in median spacings


def thin(points: ArrayLike, spacing: float) -> Ints:
    """Subsample a point cloud, keeping each point that is far enough from all those kept before it.

    Parameters
    ----------
    points : array_like of shape (N, 3)
        The point cloud.
    spacing : float
        The distance that kept points must exceed, in the points' units.

    Returns
    -------
    ndarray of int
        The indices of the points kept, in order.

    Raises
    ------
    ValueError
        If the points are not finite, or `spacing` is not positive.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.mesh.thin([[0, 0, 0], [0.1, 0, 0], [1, 0, 0]], 0.5).tolist()
    [0, 2]
    """
    return _native.thin(
        finite_array(points, "points", (None, 3), np.float64), real_number(spacing, "spacing", finite=False)
    )


def ball_pivot(points: ArrayLike, normals: ArrayLike | None = None, radii: ArrayLike | None = None) -> Ints:
    """Triangulate a point cloud by ball pivoting (Bernardini et al. 1999).

    Parameters
    ----------
    points : array_like of shape (N, 3)
        The point cloud. Of equal points, only the first is used.
    normals : array_like of shape (N, 3), optional
        The side on which the ball rolls. By default from `estimate_normals`.
    radii : array_like, optional
        The ball's radii in the points' units, tried from the smallest. By default 1.5, 3 and 6 times the
        median distance to the nearest neighbour.

    Returns
    -------
    ndarray of int, shape (T, 3)
        Indices of each triangle's points.

    Raises
    ------
    ValueError
        If there are fewer than three different points, or a radius is not positive.

    Examples
    --------
    >>> import fernface as ff
    >>> grid = [[x, y, 0] for x in range(3) for y in range(3)]
    >>> ff.mesh.ball_pivot(grid).shape
    (8, 3)
    """
    cloud = _as_cloud(points)
    distinct = np.sort(np.unique(cloud, axis=0, return_index=True)[1]).astype(np.int32)
    if normals is not None:
        normals = finite_array(normals, "normals", (len(cloud), 3), np.float64)[distinct]
    cloud = _as_cloud(cloud[distinct])
    if radii is None:
        from scipy.spatial import KDTree

        radii = _RADII * np.median(KDTree(cloud).query(cloud, 2)[0][:, 1])
    sizes = np.sort(finite_array(radii, "radii", (None,), np.float64))
    if not len(sizes) or sizes[0] <= 0:
        raise ValueError(f"radii: expected positive numbers, got {sizes.tolist()}")
    outwards = estimate_normals(cloud) if normals is None else np.asarray(normals)
    return distinct[_native.ball_pivot(cloud - cloud.mean(axis=0), outwards, sizes.tolist())]


def estimate_normals(points: ArrayLike, neighbours: int = 12) -> Float64:
    """Estimate normals from planes fitted to each point's neighbours.

    Their orientation spreads along a spanning tree of the most parallel neighbours (Hoppe et al. 1992).

    Parameters
    ----------
    points : array_like of shape (N, 3)
        The point cloud.
    neighbours : int, default 12
        The points in each fit, the point itself included. At least 3.

    Returns
    -------
    ndarray of shape (N, 3)
        Unit normals that agree with their neighbours and on the whole point outwards.

    Raises
    ------
    ValueError
        If there are fewer than three points or neighbours.
    """
    from scipy.sparse import csgraph, csr_matrix
    from scipy.spatial import KDTree

    cloud = _as_cloud(points)
    if whole_number(neighbours, "neighbours") < 3:
        raise ValueError(f"neighbours: expected 3 or more, got {neighbours}")
    near = KDTree(cloud).query(cloud, min(neighbours, len(cloud)))[1]
    offsets = cloud[near] - cloud[near].mean(axis=1, keepdims=True)
    normals = np.linalg.eigh(offsets.swapaxes(1, 2) @ offsets)[1][..., 0]
    bend = 2 - np.abs(np.einsum("nkd,nd->nk", normals[near], normals))
    rows = np.arange(len(cloud) + 1) * near.shape[1]
    tree = csgraph.minimum_spanning_tree(csr_matrix((bend.ravel(), near.ravel(), rows), (len(cloud),) * 2))
    for root in np.unique(csgraph.connected_components(tree, directed=False)[1], return_index=True)[1]:
        piece, parents = csgraph.breadth_first_order(tree, root, directed=False)
        turns = np.einsum("nd,nd->n", normals[piece[1:]], normals[parents[piece[1:]]]) < 0
        flipped = {int(root): False}
        for point, parent, turn in zip(
            piece[1:].tolist(), parents[piece[1:]].tolist(), turns.tolist(), strict=True
        ):
            flipped[point] = flipped[parent] != turn
        normals[piece[list(flipped.values())]] *= -1
        if np.sum(normals[piece] * (cloud[piece] - cloud[piece].mean(axis=0))) < 0:
            normals[piece] *= -1
    return normals


def _as_cloud(points: ArrayLike) -> Float64:
    cloud = finite_array(points, "points", (None, 3), np.float64)
    if len(cloud) < 3:
        raise ValueError(f"points: expected at least 3 different points, got {len(cloud)}")
    if np.abs(cloud).max() > 1e12:
        raise ValueError("points: expected coordinates within 1e12 of zero")
    return cloud
