"""Classifiers that compare vectors as they are."""

from typing import ClassVar

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import euclidean_distances

from fernface._support.arrays import Float64, Ints
from fernface.classify.base import FaceClassifier, PerPersonClassifier, by_person


class Cosine(PerPersonClassifier):
    """The nearest neighbour by cosine similarity.

    Examples
    --------
    >>> import fernface as ff
    >>> model = ff.classify.Cosine().fit([[1, 0], [0, 1]], ["Ada", "Grace"])
    >>> model.predict([[0.2, 3]]).tolist()
    ['Grace']
    """

    def _scores(self, probes: Float64) -> Float64:
        return np.maximum.reduceat(probes @ self._rows.T, self._starts, axis=1)


class NearestMean(PerPersonClassifier):
    """The person with the nearest mean. Unlike scikit-learn's, it takes one photo a person."""

    _unit_length: ClassVar = False

    def _model(self, samples: Float64) -> Float64:
        return samples.mean(axis=0, keepdims=True)

    def _scores(self, probes: Float64) -> Float64:
        return -euclidean_distances(probes, self._rows, squared=True)


class KMeansClassifier(FaceClassifier):
    """k-means with a cluster per person, started at that person's mean and named after them."""

    def _fit(self, samples: Float64, people: Ints) -> None:
        means = np.array([group.mean(axis=0) for group in by_person(samples, people)])
        self.centres_ = KMeans(len(means), init=means, n_init=1).fit(samples).cluster_centers_

    def _scores(self, probes: Float64) -> Float64:
        return -euclidean_distances(probes, self.centres_, squared=True)
