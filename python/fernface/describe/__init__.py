"""Faces as rows of numbers: scikit-learn transformers that come before a classifier."""

from fernface.describe.base import Descriptor, Sample, locate
from fernface.describe.contours import Contours
from fernface.describe.embedding import Embedding
from fernface.describe.pixels import Pixels
from fernface.describe.sift import Sift

__all__ = ["Contours", "Descriptor", "Embedding", "Pixels", "Sample", "Sift", "locate"]
