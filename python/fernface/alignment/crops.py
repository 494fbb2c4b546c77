"""`align`, which cuts a crop per face by one of the methods beside it."""

import importlib
from typing import Literal, overload

import numpy as np

from fernface._support.arrays import UInt8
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
    """An RGB crop of each face, (N, size, size, 3), and if asked a `Transform` for each.

    `layout` names the points of a bare array that has none of the standard layouts.
    """
    if method not in METHODS:
        raise ValueError(f"method: expected one of {', '.join(METHODS)}, got {method!r}")
    width, height = as_size(size)
    if width != height:
        raise ValueError(f"size: expected one side of a square crop, got {size!r}")
    repeat_edge = repeats_edge(border)
    pixels = as_image(image)
    shapes, layout = as_landmarks(landmarks, layout)
    cut = importlib.import_module(f"fernface.alignment.{method}").cut
    crops = np.empty((len(shapes), height, width, *pixels.shape[2:]), np.uint8)
    transforms = []
    for index, shape in enumerate(shapes.astype(np.float64)):
        try:
            transforms.append(cut(pixels, shape, layout, repeat_edge, crops[index]))
        except ValueError as error:
            raise ValueError(f"landmarks: cannot align face {index} ({error})") from None
    if pixels.ndim == 2:
        crops = np.stack([crops] * 3, axis=-1)
    return (crops, transforms) if return_transforms else crops
