"""Faces as vectors that lie close together for one person."""

from fernface.embedding.calibration import Calibration
from fernface.embedding.embedder import PREPROCESSING, Embedder
from fernface.embedding.verification import Verdict, verify

__all__ = ["PREPROCESSING", "Calibration", "Embedder", "Verdict", "verify"]
