"""Image warps. Grey images stay grey, and shrinking does not alias."""

from fernface.warp.images import affine

__all__ = ["affine"]
