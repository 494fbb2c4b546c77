"""Faces as vectors that lie close together for one person."""

from fernface.embedding.calibration import Calibration
from fernface.embedding.embedder import Embedder
from fernface.embedding.preprocessing import PREPROCESSING

__all__ = ["PREPROCESSING", "Calibration", "Embedder"]
