"""Two papers' whole recognisers, as pipelines from faces to names."""

from typing import Any

from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from fernface._support.scalars import one_of
from fernface.classify.nearest import Cosine, KMeansClassifier, NearestMean
from fernface.classify.subspace import Discriminants
from fernface.describe import Contours, Sift


def warping_recognizer(classifier: str = "cosine", alignment: str = "tps") -> Pipeline:
    """Build a recogniser that warps each face to a neutral shape and compares SIFT at the landmarks.

    One neutral photo a person is enough to fit it. The gallery's mean is subtracted from every row.

    Parameters
    ----------
    classifier : {"cosine", "svm", "k-means"}, default "cosine"
        How the descriptors are compared.
    alignment : str, default "tps"
        A method of `align`.

    Returns
    -------
    sklearn.pipeline.Pipeline
        An unfitted pipeline from photos to names.

    Raises
    ------
    ValueError
        If the classifier is unknown.

    Examples
    --------
    >>> import fernface as ff
    >>> photos = ["photo.jpg", ff.read_image("photo.jpg")[:, ::-1]]
    >>> model = ff.classify.warping_recognizer().fit(photos, ["plain", "mirrored"])
    >>> model.predict(["photo.jpg"]).tolist()
    ['plain']
    """
    choices = {"cosine": Cosine(), "svm": svm(), "k-means": KMeansClassifier()}
    return make_pipeline(Sift(alignment), StandardScaler(with_std=False), _chosen(choices, classifier))


def contour_classifier(classifier: str = "lda", k: int | None = 30) -> Any:
    """Build one of the three classifiers of Florek and Król (2009).

    Parameters
    ----------
    classifier : {"lda", "svm", "lda-svm"}, default "lda"
        LDA and the nearest mean, an SVM, or LDA and then an SVM.
    k : int or None, default 30
        The most LDA axes. None keeps all.

    Returns
    -------
    scikit-learn classifier
        An unfitted classifier of rows such as those of `Contours`.

    Raises
    ------
    ValueError
        If the classifier is unknown.
    """
    choices = {
        "lda": make_pipeline(Discriminants(k), NearestMean()),
        "svm": svm(),
        "lda-svm": make_pipeline(Discriminants(k), svm()),
    }
    return _chosen(choices, classifier)


def contour_recognizer(classifier: str = "lda", k: int | None = 30) -> Pipeline:
    """Build a recogniser that runs `contour_classifier` on the outlines of the face's parts.

    Parameters
    ----------
    classifier : {"lda", "svm", "lda-svm"}, default "lda"
        As for `contour_classifier`.
    k : int or None, default 30
        The most LDA axes. None keeps all.

    Returns
    -------
    sklearn.pipeline.Pipeline
        An unfitted pipeline from photos to names.

    Raises
    ------
    ValueError
        If the classifier is unknown.
    """
    return make_pipeline(Contours(), contour_classifier(classifier, k))


def svm() -> SVC:
    """An RBF SVM for each pair of people. Ties in their vote go to the wider margins."""
    return SVC(C=100, break_ties=True)


def _chosen(choices: dict[str, Any], name: str) -> Any:
    one_of(name, "classifier", choices)
    return choices[name]
