"""Geometry of point sets."""

from fernface.geometry.rigid import Procrustes, Similarity, procrustes, similarity
from fernface.geometry.spline import ThinPlateSpline
from fernface.geometry.transform import Transform
from fernface.geometry.triangulation import delaunay

__all__ = ["Procrustes", "Similarity", "ThinPlateSpline", "Transform", "delaunay", "procrustes", "similarity"]
