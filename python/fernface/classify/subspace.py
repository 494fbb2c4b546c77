"""Classifiers that learn a linear projection, and take the nearest neighbour in it."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neighbors import NearestNeighbors

from fernface._support.arrays import Float64, Ints
from fernface.classify.algebra import axes_for_variance, discriminant_axes, principal_axes
from fernface.classify.base import FaceClassifier, by_person


class PCA(FaceClassifier):
    """Eigenfaces (Turk and Pentland 1991): the nearest neighbour among the principal components.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. By default `variance` alone decides.
    variance : float, default 0.95
        The fraction of the variance that the axes must explain.

    Examples
    --------
    >>> import fernface as ff
    >>> model = ff.classify.PCA().fit([[1, 0, 0], [1, 0.1, 0], [0, 0, 1]], ["Ada", "Ada", "Grace"])
    >>> model.predict([[0, 0.2, 1]]).tolist()
    ['Grace']
    """

    _limits: ClassVar = {"n_components": (int, 1), "variance": (float, 0)}

    def __init__(self, n_components: int | None = None, variance: float = 0.95) -> None:
        self.n_components = n_components
        self.variance = variance

    def _fit(self, samples: Float64, people: Ints) -> None:
        self.mean_ = samples.mean(axis=0)
        centred = samples - self.mean_
        axes, energies = principal_axes(centred)
        axes = axes[: axes_for_variance(energies, self.variance)]
        self.components_ = self._axes(centred @ axes.T, people)[: self.n_components] @ axes
        self._gallery = centred @ self.components_.T
        self._starts = np.searchsorted(people, np.arange(len(self.classes_)))

    def _axes(self, points: Float64, people: Ints) -> Float64:
        """The method's own axes, best first, among the principal components."""
        return np.eye(points.shape[1])

    def _scores(self, probes: Float64) -> Float64:
        distances = euclidean_distances(
            (probes - self.mean_) @ self.components_.T, self._gallery, squared=True
        )
        return -np.minimum.reduceat(distances, self._starts, axis=1)


class LDA(PCA):
    """Fisherfaces (Belhumeur et al. 1997): the nearest neighbour after PCA and discriminant analysis.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. There are never more than one fewer than the people.
    variance : float, default 0.995
        The fraction of the variance that the PCA step keeps.
    ridge : float, default 0.3
        Regularisation of the within-class scatter, in units of its mean eigenvalue.
    """

    _limits: ClassVar = {**PCA._limits, "ridge": (float, 0)}

    def __init__(self, n_components: int | None = None, variance: float = 0.995, ridge: float = 0.3) -> None:
        super().__init__(n_components, variance)
        self.ridge = ridge

    def _axes(self, points: Float64, people: Ints) -> Float64:
        means = np.array([group.mean(axis=0) for group in by_person(points, people)])[people]
        within = points - means
        return discriminant_axes(means.T @ means, within.T @ within, self.ridge, max(1, people[-1]))


class LPP(PCA):
    """Locality preserving projections (He and Niyogi 2003): a projection that keeps neighbours close.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. By default one fewer than the people, and at least two.
    variance : float, default 0.98
        The fraction of the variance that the PCA step keeps.
    n_neighbors : int, default 5
        Each photo's neighbours in the graph.
    supervised : bool, default True
        Whether neighbours must show the same person.
    ridge : float, default 0.1
        Regularisation of the scatter between neighbours, in units of its mean eigenvalue.
    """

    _limits: ClassVar = {**LDA._limits, "n_neighbors": (int, 1)}

    def __init__(
        self,
        n_components: int | None = None,
        variance: float = 0.98,
        n_neighbors: int = 5,
        supervised: bool = True,
        ridge: float = 0.1,
    ) -> None:
        super().__init__(n_components, variance)
        self.n_neighbors = n_neighbors
        self.supervised = supervised
        self.ridge = ridge

    def _axes(self, points: Float64, people: Ints) -> Float64:
        neighbours = self._neighbours(points, people)
        if not any(map(len, neighbours)):
            return super()._axes(points, people)
        total, local = self._scatters(points, neighbours)
        return discriminant_axes(total, local, self.ridge, self.n_components or max(2, people[-1]))

    def _neighbours(self, points: Float64, people: Ints) -> list[Ints]:
        if not self.supervised and len(points) > 1:
            search = NearestNeighbors(n_neighbors=min(self.n_neighbors, len(points) - 1)).fit(points)
            return list(search.kneighbors(return_distance=False))
        found: list[Ints] = []
        for group in by_person(points, people):
            products = group @ group.T
            distances = products.diagonal() - 2 * products
            np.fill_diagonal(distances, np.inf)
            found += list(len(found) + distances.argsort(axis=1)[:, : min(self.n_neighbors, len(group) - 1)])
        return found

    def _scatters(self, points: Float64, neighbours: list[Ints]) -> tuple[Float64, Float64]:
        """The degree-weighted scatter X'DX, and the graph Laplacian's X'LX."""
        rows = np.repeat(np.arange(len(points)), list(map(len, neighbours)))
        columns = np.concatenate(neighbours)
        lengths = ((points[rows] - points[columns]) ** 2).sum(axis=1)
        heat = np.exp(-lengths / (lengths.mean() or 1))
        graph = sparse.csr_array((heat, (rows, columns)), shape=(len(points), len(points)))
        graph = graph.maximum(graph.T)
        total = points.T * graph.sum(axis=1) @ points
        return total, total - points.T @ (graph @ points)


class NPE(LPP):
    """Neighbourhood preserving embedding (He et al. 2005): photos stay mixtures of their neighbours.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. By default one fewer than the people, and at least two.
    variance : float, default 0.98
        The fraction of the variance that the PCA step keeps.
    n_neighbors : int, default 5
        The neighbours from which each photo is reconstructed.
    supervised : bool, default True
        Whether neighbours must show the same person.
    ridge : float, default 0.1
        Regularisation of the reconstruction errors' scatter, in units of its mean eigenvalue.
    """

    def _scatters(self, points: Float64, neighbours: list[Ints]) -> tuple[Float64, Float64]:
        errors = np.zeros_like(points)
        for row, near in enumerate(neighbours):
            if len(near):
                offsets = points[near] - points[row]
                gram = offsets @ offsets.T
                gram += (1e-3 * gram.trace() + 1e-12) * np.eye(len(near))
                weights = np.linalg.solve(gram, np.ones(len(near)))
                errors[row] = weights @ offsets / weights.sum()
        return points.T @ points, errors.T @ errors


class Discriminants(TransformerMixin, LDA):
    """`LDA` as a transformer in a pipeline. It does not scale rows to unit length.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. There are never more than one fewer than the people.
    variance : float, default 0.995
        The fraction of the variance that the PCA step keeps.
    ridge : float, default 0.3
        Regularisation of the within-class scatter, in units of its mean eigenvalue.
    """

    _unit_length: ClassVar = False

    def transform(self, X: ArrayLike) -> Float64:
        """Project rows onto the discriminant axes.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.

        Returns
        -------
        ndarray of shape (samples, axes)
            Their coordinates.
        """
        return (self._probes(X) - self.mean_) @ self.components_.T
