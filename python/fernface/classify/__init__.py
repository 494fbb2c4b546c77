"""Classic face classifiers, as scikit-learn estimators."""

from fernface.classify.base import FaceClassifier
from fernface.classify.kernel import KLRC
from fernface.classify.nearest import Cosine, KMeansClassifier, NearestMean
from fernface.classify.recognizers import contour_classifier, contour_recognizer, warping_recognizer
from fernface.classify.regression import IPCR, LDRC, LRC, MLRC, URC
from fernface.classify.sparse import SRC
from fernface.classify.subspace import LDA, LPP, NPE, PCA, Discriminants

# The eleven that Yang et al. (2018) compare, in the order of their tables.
ELEVEN = (PCA, LDA, LRC, MLRC, SRC, LPP, NPE, IPCR, URC, LDRC, KLRC)

__all__ = [
    "ELEVEN",
    "IPCR",
    "KLRC",
    "LDA",
    "LDRC",
    "LPP",
    "LRC",
    "MLRC",
    "NPE",
    "PCA",
    "SRC",
    "URC",
    "Cosine",
    "Discriminants",
    "FaceClassifier",
    "KMeansClassifier",
    "NearestMean",
    "contour_classifier",
    "contour_recognizer",
    "warping_recognizer",
]
