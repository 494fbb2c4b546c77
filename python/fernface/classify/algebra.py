"""Eigenproblems that several classifiers share."""

import numpy as np
from scipy import linalg

from fernface._support.arrays import Float64

_NEGLIGIBLE = 1e-10


def principal_axes(rows: Float64) -> tuple[Float64, Float64]:
    """Orthonormal axes of the rows' span, as rows, and the sum of squares along each, largest first.

    There is always an axis: for rows of zeros, it is zero too.
    """
    wide = len(rows) < rows.shape[1]
    # The smaller Gram matrix is several times quicker than an SVD.
    energies, vectors = np.linalg.eigh(rows @ rows.T if wide else rows.T @ rows)
    if energies[-1] <= 0:
        return np.zeros_like(rows[:1]), np.ones(1)
    keep = np.flatnonzero(energies > _NEGLIGIBLE * energies[-1])[::-1]
    axes, energies = vectors.T[keep], energies[keep]
    return axes @ rows / np.sqrt(energies)[:, None] if wide else axes, energies


def axes_for_share(energies: Float64, share: float) -> int:
    """How many leading axes hold this share of the total."""
    return min(len(energies), int(np.searchsorted(energies.cumsum(), share * energies.sum())) + 1)


def best_ratio_axes(wanted: Float64, unwanted: Float64, ridge: float, count: int | None) -> Float64:
    """The rows u with the largest u'Wu / u'(U + eI)u, where e is `ridge` times U's mean eigenvalue."""
    size = len(unwanted)
    floor = max(ridge * np.trace(unwanted), _NEGLIGIBLE * np.trace(wanted + unwanted), _NEGLIGIBLE**2) / size
    return linalg.eigh(wanted, unwanted + floor * np.eye(size))[1].T[::-1][:count]
