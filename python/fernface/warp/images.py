"""Warps of whole images."""

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import warp as _native
from fernface.arrays import UInt8, finite_array
from fernface.geometry import Similarity
from fernface.image import ImageLike, as_image
from fernface.warp.canvas import Border, Size, canvas_for, repeats_edge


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
