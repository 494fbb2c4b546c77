"""Image warps. Grey images stay grey, and shrinking does not alias."""

from fernface.warp.images import affine, face_mask, piecewise_affine, thin_plate
from fernface.warp.morphing import morph

__all__ = ["affine", "face_mask", "morph", "piecewise_affine", "thin_plate"]
