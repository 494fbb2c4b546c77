"""Steps on point clouds."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import mesh as _native
from fernface._support.arrays import Float64, Ints, finite_array

_RADII = np.array([1.5, 3.0, 6.0])  # in median spacings


def thin(points: ArrayLike, spacing: float) -> Ints:
    """The indices of the (N, 3) points that lie further than `spacing` from every earlier one kept."""
    return _native.thin(finite_array(points, "points", (None, 3), np.float64), spacing)


def ball_pivot(points: ArrayLike, normals: ArrayLike | None = None, radii: ArrayLike | None = None) -> Ints:
    """Triangles over (N, 3) points, found by a ball that rolls on the side to which the normals point.

    By default the normals are estimated, and the radii are 1.5, 3 and 6 times the median spacing.
    Of equal points, only the first is used.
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
    """Unit normals of planes fitted round each point, agreeing with each other and on the whole outward.

    Their sign spreads along a spanning tree of the most parallel neighbours (Hoppe et al. 1992).
    """
    from scipy.sparse import csgraph, csr_matrix
    from scipy.spatial import KDTree

    cloud = _as_cloud(points)
    if neighbours < 3:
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
