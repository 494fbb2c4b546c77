"""Readers for annotated data sets."""

from fernface.datasets.landmarks import LandmarkSet, read_landmarks, read_pts
from fernface.datasets.wider import BoxedImage, read_wider

__all__ = ["BoxedImage", "LandmarkSet", "read_landmarks", "read_pts", "read_wider"]
