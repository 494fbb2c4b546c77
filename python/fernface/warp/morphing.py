"""Morphing: two faces warped to a shape between theirs, and blended."""

from fernface._core import warp as _native
from fernface._support.arrays import UInt8
from fernface._support.scalars import real_number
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
    """Warp two faces to a shape between theirs, and blend them.

    Parameters
    ----------
    first : path, array or PIL image
        The first image.
    first_landmarks : array_like of shape (P, 2), or Faces
        Its landmarks, in pixels.
    second : path, array or PIL image
        The second image.
    second_landmarks : array_like of shape (P, 2), or Faces
        Its landmarks, in the same layout.
    weight : float, default 0.5
        From 0 for the first face to 1 for the second.
    method : {"tps", "affine"}, default "tps"
        A thin-plate or a piecewise affine warp.
    steady : bool, default False
        Whether to align the second face to the first beforehand, so that only shape and colour change.
        This is always done if the images differ in size.

    Returns
    -------
    ndarray of uint8
        The blend, in the first image's size. It is grey only if both images are.

    Raises
    ------
    ValueError
        If the landmarks differ in number or span no area, or `weight` or `method` is invalid.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> mirrored = ff.read_image("photo.jpg")[:, ::-1]
    >>> ff.warp.morph("photo.jpg", faces, mirrored, ff.find_faces(mirrored), steady=True).shape
    (512, 512, 3)
    """
    if not 0 <= real_number(weight, "weight", finite=False) <= 1:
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
