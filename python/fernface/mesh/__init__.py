"""A textured 3-D mesh from one photo, and its steps, which work on any mesh or point cloud."""

from fernface.mesh.clouds import ball_pivot, estimate_normals, thin
from fernface.mesh.features import keypoints
from fernface.mesh.reconstruction import reconstruct
from fernface.mesh.surfaces import boundary_loops, geodesic_distances, grow_region, subdivide
from fernface.mesh.textured import Mesh

__all__ = [
    "Mesh",
    "ball_pivot",
    "boundary_loops",
    "estimate_normals",
    "geodesic_distances",
    "grow_region",
    "keypoints",
    "reconstruct",
    "subdivide",
    "thin",
]
