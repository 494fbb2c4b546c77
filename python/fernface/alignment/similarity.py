"""Alignment by rotation, scale and translation, onto ArcFace's five points (Deng et al. 2019)."""

import numpy as np

from fernface._core import geometry as _geometry
from fernface._core import warp as _native
from fernface._support.arrays import Float64, UInt8
from fernface.geometry import Similarity, similarity
from fernface.layouts import Layout
from fernface.layouts.conversion import five_point_weights

# Pupils, nose tip and mouth corners in a crop of 112 x 112.
ARCFACE_TEMPLATE = np.array(
    [[38.2946, 51.6963], [73.5318, 51.5014], [56.0252, 71.7366], [41.5493, 92.3655], [70.7299, 92.2041]]
)
ARCFACE_TEMPLATE.flags.writeable = False


def in_crop(points: Float64, size: int) -> Float64:
    """Points of a 112 px crop, in the same view at another size."""
    return points if size == 112 else (points + 0.5) * (size / 112) - 0.5


def cut(
    pixels: UInt8, shape: Float64, layout: Layout, repeat_edge: bool, out: UInt8, margin: int = 0
) -> Similarity:
    """The template fills all of `out` but `margin` pixels on each side."""
    five = five_point_weights(layout) @ shape
    _geometry.require_area(five, "its points")
    to_crop = similarity(five, in_crop(ARCFACE_TEMPLATE, len(out) - 2 * margin) + margin)
    _native.affine(pixels, to_crop.matrix, repeat_edge, out)
    return to_crop
