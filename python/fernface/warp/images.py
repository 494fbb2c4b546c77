"""Warps of whole images."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import geometry as _geometry
from fernface._core import warp as _native
from fernface._support.arrays import Bools, Float64, UInt8, finite_array
from fernface.geometry import Similarity
from fernface.geometry.spline import as_smoothing
from fernface.image import ImageLike, as_image
from fernface.layouts.points import LandmarksLike, as_landmarks, coordinates
from fernface.warp.canvas import Border, Size, as_size, canvas_for, repeats_edge


def affine(
    image: ImageLike, matrix: Similarity | ArrayLike, size: Size | None = None, *, border: Border = "black"
) -> UInt8:
    """Warp an image by an affine map.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    matrix : array_like of shape (2, 3), or Similarity
        The forward map in pixels: what lay at p comes to lie at ``matrix @ (p, 1)``.
    size : int or (int, int), optional
        The result's side or (width, height) in pixels. By default the image's.
    border : {"black", "edge"}, default "black"
        What lies beyond the image: black, or its nearest pixel.

    Returns
    -------
    ndarray of uint8
        The warped image, grey if the input is.

    Raises
    ------
    ValueError
        If the matrix cannot be inverted, or `size` or `border` is invalid.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.warp.affine("photo.jpg", [[0.5, 0, 0], [0, 0.5, 0]], (256, 200)).shape
    (200, 256, 3)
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
    """Warp an image by a thin-plate spline, so that what lay at `source` comes to lie at `target`.

    Each pixel is sampled within 0.1 px of ``ThinPlateSpline(target, source, smoothing)(pixel)``.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    source, target : array_like of shape (P, 2) or (N, P, 2), or Faces
        Corresponding points, in pixels of the image and of the result.
    size : int or (int, int), optional
        The result's side or (width, height) in pixels. By default the image's.
    smoothing : float, optional
        As for `ThinPlateSpline`. By default the spline interpolates.
    border : {"black", "edge"}, default "black"
        What lies beyond the image: black, or its nearest pixel.

    Returns
    -------
    ndarray of uint8
        The warped image, grey if the input is.

    Raises
    ------
    ValueError
        If the sets differ in length, one spans no area, or an option is invalid.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> wider = faces.landmarks * [1.1, 1]
    >>> ff.warp.thin_plate("photo.jpg", faces, wider).shape
    (512, 512, 3)
    """
    pixels = as_image(image)
    source, target = point_pairs(source, target)
    out = canvas_for(pixels, size)
    _native.thin_plate(
        pixels,
        _geometry.ThinPlateSpline(target, source, as_smoothing(smoothing)),
        None,
        repeats_edge(border),
        out,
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
    """Warp an image by an affine map within each Delaunay triangle of `target`.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    source, target : array_like of shape (P, 2) or (N, P, 2), or Faces
        Corresponding points, in pixels of the image and of the result.
    size : int or (int, int), optional
        The result's side or (width, height) in pixels. By default the image's.
    extend : bool, default True
        Whether the image outside the points' convex hull follows them. Otherwise it is black.
    border : {"black", "edge"}, default "black"
        What lies beyond the image: black, or its nearest pixel.

    Returns
    -------
    ndarray of uint8
        The warped image, grey if the input is.

    Raises
    ------
    ValueError
        If the sets differ in length, one spans no area, or an option is invalid.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> moved = ff.warp.piecewise_affine("photo.jpg", faces, faces.landmarks + 5, extend=False)
    >>> moved[0, 0].tolist()
    [0, 0, 0]
    """
    pixels = as_image(image)
    source, target = point_pairs(source, target)
    out = canvas_for(pixels, size)
    _native.piecewise_affine(pixels, source, target, bool(extend), repeats_edge(border), out)
    return out


def face_mask(landmarks: LandmarksLike, size: Size) -> Bools:
    """Mark the pixels inside the convex hull of each face's landmarks.

    Parameters
    ----------
    landmarks : array_like of shape (P, 2) or (N, P, 2), or Faces
        The faces, in pixels.
    size : int or (int, int)
        The mask's side or (width, height) in pixels.

    Returns
    -------
    ndarray of bool, shape (height, width)
        True on any face.

    Raises
    ------
    ValueError
        If the landmarks are not finite or `size` is invalid.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> mask = ff.warp.face_mask(faces, 512)
    >>> bool(mask[120, 225]), bool(mask[0, 0])
    (True, False)
    """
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
        points = coordinates(given)
        pair.append(finite_array(points, name, (None, None, 2), np.float64, batch=True).reshape(-1, 2))
        _geometry.require_area(pair[-1], name)
    if len(pair[0]) != len(pair[1]):
        raise ValueError(f"{names[1]}: expected {len(pair[0])} points, as in {names[0]}, got {len(pair[1])}")
    return pair[0], pair[1]
