"""`align`, which cuts a crop per face by one of the methods beside it."""

import importlib
from collections.abc import Callable
from typing import Literal, overload

import numpy as np

from fernface._support.arrays import Float32, Float64, UInt8
from fernface._support.scalars import one_of
from fernface.geometry import Transform
from fernface.image import ImageLike, as_image
from fernface.layouts import Layout
from fernface.layouts.points import LandmarksLike, as_landmarks
from fernface.warp.canvas import Border, as_size, repeats_edge

# Each is a module here with a function `cut`.
METHODS = ("similarity", "cross", "tps", "frontal")


@overload
def align(
    image: ImageLike, landmarks: LandmarksLike, method: str = ..., size: int = ...,
    return_transforms: Literal[False] = ..., *, layout: Layout | None = ..., border: Border = ...,
) -> UInt8: ...  # fmt: skip
@overload
def align(
    image: ImageLike, landmarks: LandmarksLike, method: str = ..., size: int = ...,
    *, return_transforms: Literal[True], layout: Layout | None = ..., border: Border = ...,
) -> tuple[UInt8, list[Transform]]: ...  # fmt: skip
def align(
    image: ImageLike,
    landmarks: LandmarksLike,
    method: str = "similarity",
    size: int = 112,
    return_transforms: bool = False,
    *,
    layout: Layout | None = None,
    border: Border = "black",
) -> UInt8 | tuple[UInt8, list[Transform]]:
    """Cut a normalised crop of each face.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    landmarks : array_like of shape (P, 2) or (N, P, 2), or Faces
        The faces, in pixels.
    method : {"similarity", "cross", "tps", "frontal"}, default "similarity"
        "similarity" rotates and scales onto ArcFace's five points. "cross" is the cross warp of Yang et al.
        (2018). "tps" warps to a neutral shape and masks the rest. "frontal" turns the head to the front in
        3-D, and fills what was hidden from the mirror side.
    size : int, default 112
        The crops' side in pixels.
    return_transforms : bool, default False
        Whether to return the transforms too.
    layout : Layout, optional
        What the points mean. By default that of the `Faces`, or the standard one with that many points.
    border : {"black", "edge"}, default "black"
        What lies beyond the image: black, or its nearest pixel.

    Returns
    -------
    crops : ndarray of uint8, shape (N, size, size, 3)
        An RGB crop of each face.
    transforms : list of Transform
        Only with `return_transforms`: for each face, the map from the image into its crop.

    Raises
    ------
    ValueError
        If an option is invalid, the layout lacks eyes, nose tip or mouth corners, or a face's points span
        no area.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> ff.align("photo.jpg", faces).shape
    (1, 112, 112, 3)
    >>> crops, (to_crop,) = ff.align("photo.jpg", faces, "frontal", 64, return_transforms=True)
    >>> to_crop(faces.landmarks[0]).shape
    (68, 2)
    """
    one_of(method, "method", METHODS)
    width, height = as_size(size)
    if width != height:
        raise ValueError(f"size: expected one side of a square crop, got {size!r}")
    repeat_edge = repeats_edge(border)
    pixels = as_image(image)
    shapes, layout = as_landmarks(landmarks, layout)
    cut = importlib.import_module(f"fernface.alignment.{method}").cut
    crops, transforms = cut_each(
        pixels, shapes, width, lambda shape, out: cut(pixels, shape, layout, repeat_edge, out)
    )
    return (crops, transforms) if return_transforms else crops


def cut_each[Map](
    pixels: UInt8, shapes: Float32, size: int, cut: Callable[[Float64, UInt8], Map]
) -> tuple[UInt8, list[Map]]:
    """RGB crops, (N, size, size, 3), and their maps. `cut` fills one face's crop and gives its map."""
    crops, maps = np.empty((len(shapes), size, size, *pixels.shape[2:]), np.uint8), []
    for index, shape in enumerate(shapes.astype(np.float64)):
        try:
            maps.append(cut(shape, crops[index]))
        except ValueError as error:
            raise ValueError(f"landmarks: cannot align face {index} ({error})") from None
    return crops if pixels.ndim == 3 else np.stack([crops] * 3, axis=-1), maps
