"""Morphing: two faces warped to a shape between theirs, and blended."""

from fernface._core import warp as _native
from fernface._support.arrays import UInt8
from fernface.geometry import similarity
from fernface.image import ImageLike, as_image, as_rgb
from fernface.layouts.points import LandmarksLike
from fernface.warp.images import piecewise_affine, point_pairs, thin_plate

# Smoothing by about a landmarker's noise keeps the spline from rippling between close points.
_SMOOTHING = 1e-3


def morph(
    first: ImageLike,
    first_landmarks: LandmarksLike,
    second: ImageLike,
    second_landmarks: LandmarksLike,
    weight: float = 0.5,
    *,
    method: str = "tps",
    steady: bool = False,
) -> UInt8:
    """The face at `weight` from the first (0) to the second (1), in the first image's size.

    With `steady`, or if the sizes differ, the second face is first laid over the first, so that only
    its shape and colours arrive. `method` is "tps" or "affine" (piecewise).
    """
    if not 0 <= weight <= 1:
        raise ValueError(f"weight: expected 0 to 1, got {weight}")
    if method not in ("tps", "affine"):
        raise ValueError(f"method: expected 'tps' or 'affine', got {method!r}")
    images = [as_image(first), as_image(second)]
    if images[0].ndim != images[1].ndim:
        images = [as_rgb(image) for image in images]
    start, end = point_pairs(first_landmarks, second_landmarks, ("first_landmarks", "second_landmarks"))
    height, width = images[0].shape[:2]
    goal = similarity(end, start)(end) if steady or images[1].shape[:2] != (height, width) else end
    between = (1 - weight) * start + weight * goal

    def warped(image: UInt8, points: LandmarksLike) -> UInt8:
        if method == "affine":
            return piecewise_affine(image, points, between, (width, height), border="edge")
        return thin_plate(image, points, between, (width, height), smoothing=_SMOOTHING, border="edge")

    out = warped(images[0], start)
    _native.blend(warped(images[1], end), weight, out)
    return out
