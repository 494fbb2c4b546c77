"""Readers for annotated data sets."""

from fernface.datasets.identities import IdentitySet, read_identities
from fernface.datasets.landmarks import LandmarkSet, read_landmarks, read_pts
from fernface.datasets.pairs import PairSet, read_pairs
from fernface.datasets.wider import BoxedImage, read_wider

__all__ = [
    "BoxedImage",
    "IdentitySet",
    "LandmarkSet",
    "PairSet",
    "read_identities",
    "read_landmarks",
    "read_pairs",
    "read_pts",
    "read_wider",
]
