"""What the classifiers share: checks, labels, batches, and a model per person."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted, check_scalar, validate_data

from fernface._support.arrays import Float64, Ints, unit_rows

_BATCH = 1024


class FaceClassifier(ClassifierMixin, BaseEstimator):
    """The base of the classifiers: a scikit-learn estimator that scores each face against every person.

    Rows are scaled to unit length first, except by `NearestMean` and `Discriminants`.

    Attributes
    ----------
    classes_ : ndarray
        The people's labels, sorted. Set by `fit`.
    """

    # A subclass learns in `_fit`, and scores a batch against every person in `_scores`.

    # Unit length takes out a photo's overall brightness.
    _unit_length: ClassVar[bool] = True
    # Each numeric parameter's type and least value. None is allowed wherever it is the default.
    _limits: ClassVar[dict[str, tuple[type, float]]] = {}
    classes_: NDArray[Any]

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the gallery.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.
        y : array_like of shape (samples,)
            Each row's person.

        Returns
        -------
        FaceClassifier
            This classifier.

        Raises
        ------
        ValueError
            If the data are not finite or disagree in length, or a parameter is out of range.
        """
        samples, labels = self._training_data(X, y, reset=True)
        self.classes_, people = np.unique(labels, return_inverse=True)
        order = np.argsort(people, kind="stable")
        self._fit(samples[order], people[order])
        return self

    def class_scores(self, X: ArrayLike) -> Float64:
        """Score each face against every person.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.

        Returns
        -------
        ndarray of shape (samples, people)
            Scores in the order of `classes_`. Higher is more alike.

        Raises
        ------
        ValueError
            If the classifier is not fitted, or was fitted on another number of features.
        """
        probes = self._probes(X)
        return np.vstack([self._scores(probes[at : at + _BATCH]) for at in range(0, len(probes), _BATCH)])

    def decision_function(self, X: ArrayLike) -> Float64:
        """Give `class_scores` in the form that scikit-learn expects.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.

        Returns
        -------
        ndarray of shape (samples, people) or (samples,)
            The scores; for two people, the second's less the first's.
        """
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Name each face after the person with the highest score.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.

        Returns
        -------
        ndarray of shape (samples,)
            Labels from `classes_`. No face is rejected as a stranger.
        """
        best = self.class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # scikit-learn's checks use 2-D blobs, which scaling to unit length collapses onto a circle.
        tags.classifier_tags.poor_score = self._unit_length
        return tags

    def _fit(self, samples: Float64, people: Ints) -> None:
        """`people` index `classes_`, and are sorted."""
        raise NotImplementedError

    def _scores(self, probes: Float64) -> Float64:
        raise NotImplementedError

    def _training_data(self, X: ArrayLike, y: ArrayLike, reset: bool) -> tuple[Float64, NDArray[Any]]:
        for name, (kind, least) in self._limits.items():
            if getattr(self, name) is not None or getattr(type(self)(), name) is not None:
                kinds = (int, np.integer) if kind is int else (int, float, np.number)
                check_scalar(getattr(self, name), name, kinds, min_val=least)
        samples, labels = validate_data(self, X, y, dtype=np.float64, reset=reset)
        if labels.dtype.kind not in "iuU":  # it warns of many labels, which is the rule among faces
            check_classification_targets(labels)
        return self._scaled(samples), labels

    def _probes(self, X: ArrayLike) -> Float64:
        check_is_fitted(self)
        return self._scaled(validate_data(self, X, dtype=np.float64, reset=False))

    def _scaled(self, samples: Float64) -> Float64:
        return unit_rows(samples) if self._unit_length else samples


class PerPersonClassifier(FaceClassifier):
    """Each person has a model of their own, so one can be added without refitting the rest."""

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: object = None) -> Self:
        """Add people, or photos of known ones. What the first fit learnt from everyone is kept.

        Parameters
        ----------
        X : array_like of shape (samples, features)
            A row for each face.
        y : array_like of shape (samples,)
            Each row's person.
        classes : object, optional
            Ignored, since new labels are welcome at any time.

        Returns
        -------
        FaceClassifier
            This classifier.
        """
        if not hasattr(self, "classes_"):
            return self.fit(X, y)
        samples, labels = self._training_data(X, y, reset=False)
        self.classes_ = unique_labels(self.classes_, np.unique(labels))
        for label in np.unique(labels):
            self._add(label, samples[labels == label])
        self._join([self._models[label] for label in self.classes_])
        return self

    def _fit(self, samples: Float64, people: Ints) -> None:
        groups = by_person(samples, people)
        self._learn_shared(groups)
        self._samples: dict[Any, Float64] = {}
        self._models: dict[Any, Any] = {}
        for label, group in zip(self.classes_, groups, strict=True):
            self._add(label, group)
        self._join(list(self._models.values()))

    def _add(self, label: Any, samples: Float64) -> None:
        self._samples[label] = np.vstack([self._samples.get(label, samples[:0]), samples])
        self._models[label] = self._model(self._samples[label])

    def _learn_shared(self, groups: Sequence[Float64]) -> None:
        """Learn whatever is common to all people, from each one's samples."""

    def _model(self, samples: Float64) -> Any:
        """One person's model."""
        return samples

    def _join(self, models: Sequence[Any]) -> None:
        """Stack the models, so that one matrix product serves everyone."""
        self._rows, self._starts = stacked(models)


def by_person(samples: Float64, people: Ints) -> list[Float64]:
    return np.split(samples, np.flatnonzero(np.diff(people)) + 1)


def stacked(blocks: Sequence[Float64]) -> tuple[Float64, Ints]:
    """The blocks' rows in one matrix, and the row at which each block starts."""
    return np.vstack(blocks), np.cumsum([0, *map(len, blocks[:-1])])
