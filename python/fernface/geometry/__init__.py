"""Geometry of point sets."""

from fernface.geometry.rigid import Procrustes, Similarity, procrustes, similarity

__all__ = ["Procrustes", "Similarity", "procrustes", "similarity"]
