"""Where a network expects the parts of a face to lie in its crop."""

import functools

import numpy as np

from fernface._core import warp as _native
from fernface._support.arrays import Float32, Float64, UInt8
from fernface.alignment.crops import cut_each
from fernface.alignment.similarity import ARCFACE_TEMPLATE
from fernface.alignment.similarity import cut as cut_as_arcface
from fernface.geometry import Similarity, similarity
from fernface.layouts import IBUG_68, Layout
from fernface.layouts.conversion import five_point_weights

TEMPLATES = ("arcface", "dlib")

# The points of the 68 that dlib fits, in its unit square: all but the jaw, brows and lower lip.
# Each mirrored twin lies at _DLIB_WIDTH - x.
_DLIB_WIDTH = 0.9803
_DLIB_LEFT_HALF = {
    27: (0.4901, 0.2034), 28: (0.4901, 0.3070), 29: (0.4901, 0.4098), 30: (0.4901, 0.5156),
    31: (0.3669, 0.5873), 32: (0.4260, 0.6093), 33: (0.4901, 0.6281),
    36: (0.1217, 0.2164), 37: (0.1871, 0.1788), 38: (0.2658, 0.1799),
    39: (0.3346, 0.2317), 40: (0.2609, 0.2451), 41: (0.1827, 0.2441),
    48: (0.2541, 0.7802), 49: (0.3410, 0.7454), 50: (0.4289, 0.7274), 51: (0.4901, 0.7426),
    60: (0.2904, 0.7848), 61: (0.4281, 0.7787), 62: (0.4901, 0.7853),
}  # fmt: skip
_DLIB_PADDING = 0.25


def five_points(template: str) -> Float64:
    """Pupils, nose tip and mouth corners, from 0 at one edge of the crop to 1 at the other."""
    if template == "arcface":
        return (ARCFACE_TEMPLATE + 0.5) / 112
    return five_point_weights(IBUG_68) @ _dlib_shape()


def cut(
    pixels: UInt8, shapes: Float32, layout: Layout, template: str, size: int, margin: int = 0
) -> tuple[UInt8, list[Similarity]]:
    """An RGB crop of each face, (N, size, size, 3), and the map from the image into each.

    The template fills all of the crop but `margin` pixels on each side.
    """
    cut_one = _cut_as_dlib if template == "dlib" else cut_as_arcface
    return cut_each(
        pixels, shapes, size, lambda shape, out: cut_one(pixels, shape, layout, False, out, margin)
    )


def _cut_as_dlib(
    pixels: UInt8, shape: Float64, layout: Layout, repeat_edge: bool, out: UInt8, margin: int
) -> Similarity:
    """dlib fits the template to the face, which crops a turned face a little more tightly."""
    weights, target = _dlib_anchors(layout)
    to_crop = similarity(target * (len(out) - 2 * margin) + margin - 0.5, weights @ shape).inverse()
    _native.affine(pixels, to_crop.matrix, repeat_edge, out)
    return to_crop


@functools.lru_cache(maxsize=32)
def _dlib_anchors(layout: Layout) -> tuple[Float64, Float64]:
    """The matrix that takes a shape to the points to fit, and where those belong."""
    if layout == IBUG_68:
        fitted = _dlib_shape().any(axis=1)
        return np.eye(layout.size)[fitted], _dlib_shape()[fitted]
    return five_point_weights(layout), five_points("dlib")


def _dlib_shape() -> Float64:
    """(68, 2), with zeros for the points that dlib ignores."""
    shape = np.zeros((IBUG_68.size, 2))
    for point, (x, y) in _DLIB_LEFT_HALF.items():
        twins = np.array([(x, y), (_DLIB_WIDTH - x, y)]) + _DLIB_PADDING
        shape[[point, IBUG_68.mirror[point]]] = twins / (1 + 2 * _DLIB_PADDING)
    return shape
