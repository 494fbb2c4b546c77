"""Expression removal: a thin-plate warp onto one neutral shape, masked to the face.

No pixel comes from any other face.
"""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fernface._core import geometry as _geometry
from fernface._core import warp as _native
from fernface._support.arrays import Float64, UInt8
from fernface.alignment.similarity import ARCFACE_TEMPLATE, in_crop
from fernface.geometry import ThinPlateSpline, Transform, similarity
from fernface.head.template import as_68, bundled
from fernface.layouts import IBUG_68, Layout
from fernface.layouts.conversion import five_point_weights
from fernface.layouts.points import LandmarksLike
from fernface.warp import face_mask

# Enough to keep the spline from rippling where open lips are closed.
_SMOOTHING = 3e-3


@dataclass(frozen=True, eq=False)
class NeutralWarp:
    """Carries points into the crop."""

    found: Float64  # the face's 68 points in the image
    landmarks: Float64  # the neutral shape in the crop, the same for every face

    def __call__(self, points: LandmarksLike) -> Float64:
        return self.inverse().inverse()(points)

    def inverse(self) -> Transform:
        return ThinPlateSpline(self.landmarks, self.found, _SMOOTHING)


class _Neutral(NamedTuple):
    shape: Float64  # in the crop
    top: int  # the rows above are masked, so the spline and the mask start here
    spline: _geometry.ThinPlateSpline
    mask: UInt8  # 0 or 255


@functools.lru_cache(maxsize=8)
def _neutral(size: int, colour: bool) -> _Neutral:
    shape = bundled().neutral
    shape = in_crop(similarity(five_point_weights(IBUG_68) @ shape, ARCFACE_TEMPLATE)(shape), size)
    shape.flags.writeable = False
    top = int(shape[:, 1].min())
    mask = face_mask(shape, size)[top:] * np.uint8(255)
    spline = _geometry.ThinPlateSpline(shape - (0, top), shape, _SMOOTHING)
    return _Neutral(shape, top, spline, np.dstack([mask] * 3) if colour else mask)


def cut(pixels: UInt8, shape: Float64, layout: Layout, repeat_edge: bool, out: UInt8) -> NeutralWarp:
    found = as_68(shape, layout)
    _geometry.require_area(found, "its points")
    neutral, top, spline, mask = _neutral(len(out), out.ndim == 3)
    out[:top] = 0
    _native.thin_plate(pixels, spline.with_target(found), found, repeat_edge, out[top:])
    out[top:] &= mask
    return NeutralWarp(found, neutral)
