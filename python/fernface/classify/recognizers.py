"""Two papers' whole recognisers, as pipelines from faces to names."""

from typing import Any

from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from fernface.classify.nearest import Cosine, KMeansClassifier, NearestMean
from fernface.classify.subspace import Discriminants
from fernface.describe import Contours, Sift


def warping_recognizer(classifier: str = "cosine", alignment: str = "tps") -> Pipeline:
    """Warp to a neutral face, take SIFT at the landmarks, and compare: "cosine", "svm" or "k-means".

    One neutral photo a person is enough to fit it. The gallery's mean is taken from every row.
    """
    choices = {"cosine": Cosine(), "svm": svm(), "k-means": KMeansClassifier()}
    return make_pipeline(Sift(alignment), StandardScaler(with_std=False), _chosen(choices, classifier))


def contour_classifier(classifier: str = "lda", k: int | None = 30) -> Any:
    """Florek and Król's (2009) three: "lda" to `k` axes and the nearest mean, "svm", or "lda-svm"."""
    choices = {
        "lda": make_pipeline(Discriminants(k), NearestMean()),
        "svm": svm(),
        "lda-svm": make_pipeline(Discriminants(k), svm()),
    }
    return _chosen(choices, classifier)


def contour_recognizer(classifier: str = "lda", k: int | None = 30) -> Pipeline:
    """`contour_classifier` on the outlines of the face's parts."""
    return make_pipeline(Contours(), contour_classifier(classifier, k))


def svm() -> SVC:
    """An RBF machine for each pair of people. Ties in their vote go to the wider margins."""
    return SVC(C=100, break_ties=True)


def _chosen(choices: dict[str, Any], name: str) -> Any:
    if name not in choices:
        raise ValueError(f"classifier: expected one of {', '.join(choices)}, got {name!r}")
    return choices[name]
