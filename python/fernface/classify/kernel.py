"""Regression in a kernel's feature space."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import euclidean_distances

from fernface._support.arrays import Float64
from fernface.classify.base import PerPersonClassifier, stacked

_EIGENVALUE_FLOOR = 1e-10
_MEDIAN_SAMPLES = 1000


class KLRC(PerPersonClassifier):
    """Kernel linear regression classification (Chou et al. 2016).

    Parameters
    ----------
    kernel : {"rbf", "linear"}, default "rbf"
        The kernel.
    width : float, default 16.0
        The RBF is exp(-d² / (`width` x the gallery's median d²)).
    rank : int, optional
        The most axes in each person's subspace. By default all.
    """

    _limits: ClassVar = {"width": (float, 1e-6), "rank": (int, 1)}

    def __init__(self, kernel: str = "rbf", width: float = 16.0, rank: int | None = None) -> None:
        self.kernel = kernel
        self.width = width
        self.rank = rank

    def _learn_shared(self, groups: Sequence[Float64]) -> None:
        if self.kernel not in ("rbf", "linear"):
            raise ValueError(f"kernel: expected 'rbf' or 'linear', got {self.kernel!r}")
        samples = np.vstack(groups)
        distances = euclidean_distances(samples[:: 1 + len(samples) // _MEDIAN_SAMPLES], squared=True)
        apart = distances[distances > 1e-12]
        self.gamma_ = 1 / (self.width * (np.median(apart) if len(apart) else 1))

    def _kernel(self, products: Float64) -> Float64:
        """Between unit vectors, from their dot products."""
        return products if self.kernel == "linear" else np.exp(2 * self.gamma_ * (products - 1))

    def _model(self, samples: Float64) -> tuple[Float64, Float64]:
        """The samples, and the mixtures of them that are orthonormal in the feature space."""
        energies, vectors = np.linalg.eigh(self._kernel(samples @ samples.T))
        floor = _EIGENVALUE_FLOOR * max(energies[-1], 1)
        weights = np.where(energies > floor, np.maximum(energies, floor) ** -0.5, 0)
        return samples, (vectors * weights).T[::-1][: self.rank]

    def _join(self, models: Sequence[Any]) -> None:
        samples, mixtures = zip(*models, strict=True)
        self._rows = stacked(samples)[0]
        self._mixtures = sparse.csr_array(sparse.block_diag([sparse.coo_array(m) for m in mixtures]))
        self._starts = np.cumsum([0, *map(len, mixtures[:-1])])

    def _scores(self, probes: Float64) -> Float64:
        along = self._mixtures @ self._kernel(self._rows @ probes.T)
        return np.add.reduceat(along**2, self._starts).T - 1
