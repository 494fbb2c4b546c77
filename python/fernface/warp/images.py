"""Warps of whole images."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import geometry as _geometry
from fernface._core import warp as _native
from fernface._support.arrays import Bools, Float64, UInt8, finite_array
from fernface.geometry import Similarity
from fernface.image import ImageLike, as_image
from fernface.layouts.points import LandmarksLike, as_landmarks, has_landmarks
from fernface.warp.canvas import Border, Size, as_size, canvas_for, repeats_edge


def affine(
    image: ImageLike, matrix: Similarity | ArrayLike, size: Size | None = None, *, border: Border = "black"
) -> UInt8:
    """The image moved by a (2, 3) matrix or a `Similarity`: what lay at p now lies at matrix @ (p, 1).

    `size` is the result's side or (width, height). Beyond the image lies black, or its "edge".
    """
    pixels = as_image(image)
    forward = matrix.matrix if isinstance(matrix, Similarity) else matrix
    out = canvas_for(pixels, size)
    _native.affine(pixels, finite_array(forward, "matrix", (2, 3), np.float64), repeats_edge(border), out)
    return out


def thin_plate(
    image: ImageLike,
    source: LandmarksLike,
    target: LandmarksLike,
    size: Size | None = None,
    *,
    smoothing: float | None = None,
    border: Border = "black",
) -> UInt8:
    """The image bent smoothly, so that what lay at the `source` points now lies at `target`.

    Each pixel comes from within 0.1 px of `ThinPlateSpline(target, source, smoothing)(pixel)`.
    """
    pixels = as_image(image)
    source, target = point_pairs(source, target)
    out = canvas_for(pixels, size)
    _native.thin_plate(
        pixels, _geometry.ThinPlateSpline(target, source, smoothing), None, repeats_edge(border), out
    )
    return out


def piecewise_affine(
    image: ImageLike,
    source: LandmarksLike,
    target: LandmarksLike,
    size: Size | None = None,
    *,
    extend: bool = True,
    border: Border = "black",
) -> UInt8:
    """Like `thin_plate`, but affine within each Delaunay triangle of `target`.

    With `extend`, the rest of the image follows the points; without, it is black.
    """
    pixels = as_image(image)
    source, target = point_pairs(source, target)
    out = canvas_for(pixels, size)
    _native.piecewise_affine(pixels, source, target, extend, repeats_edge(border), out)
    return out


def face_mask(landmarks: LandmarksLike, size: Size) -> Bools:
    """A (height, width) mask of the pixels within the convex polygon round each face's points."""
    width, height = as_size(size)
    shapes, _ = as_landmarks(landmarks)
    mask, polygon = np.zeros((2, height, width), np.uint8)
    for shape in shapes.astype(np.float64):
        _native.hull_mask(shape, polygon)
        mask |= polygon
    return mask.astype(bool)


def point_pairs(
    source: LandmarksLike, target: LandmarksLike, names: tuple[str, str] = ("source", "target")
) -> tuple[Float64, Float64]:
    """Two matching sets of points that each span an area. Several faces count as one set."""
    pair = []
    for name, given in zip(names, (source, target), strict=True):
        points = given.landmarks if has_landmarks(given) else given
        pair.append(finite_array(points, name, (None, None, 2), np.float64, batch=True).reshape(-1, 2))
        _geometry.require_area(pair[-1], name)
    if len(pair[0]) != len(pair[1]):
        raise ValueError(f"{names[1]}: expected {len(pair[0])} points, as in {names[0]}, got {len(pair[1])}")
    return pair[0], pair[1]
