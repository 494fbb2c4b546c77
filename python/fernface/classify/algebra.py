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


def axes_for_variance(energies: Float64, fraction: float) -> int:
    """How many leading axes hold this fraction of the variance."""
    return min(len(energies), int(np.searchsorted(energies.cumsum(), fraction * energies.sum())) + 1)


def discriminant_axes(between: Float64, within: Float64, ridge: float, count: int | None) -> Float64:
    """The generalised eigenvectors u that maximise u'Bu / u'(W + eI)u; e is `ridge` x W's mean eigenvalue."""
    size = len(within)
    floor = max(ridge * np.trace(within), _NEGLIGIBLE * np.trace(between + within), _NEGLIGIBLE**2) / size
    return linalg.eigh(between, within + floor * np.eye(size))[1].T[::-1][:count]
