"""The cross warp (Yang et al. 2018): a roll, a stepped yaw correction, and a crop to the face's box."""

from dataclasses import dataclass

import numpy as np

from fernface._core import warp as _native
from fernface._support.arrays import Float64, UInt8
from fernface.geometry import Similarity, Transform
from fernface.geometry.transform import Inverse, on_rows
from fernface.head.template import as_68
from fernface.layouts import FACE_81, HELEN_194, IBUG_68, KEY_7, Layout
from fernface.layouts.conversion import conversion_weights
from fernface.layouts.points import LandmarksLike


@dataclass(frozen=True, eq=False)
class CrossWarp:
    """Carries points into the crop, and holds the angles of the eye line and the nose line, in degrees."""

    to_image: Similarity  # from the crop, before the stretch
    middle: float  # the nose line's column in the crop
    stretch: float  # the left half of the crop covers 1 + stretch times its width, the right 1 - stretch
    eye_angle: float  # clockwise from the horizontal
    nose_angle: float  # clockwise from the vertical
    cross_angle: float  # between those lines; from 80 to 100 both are trusted
    roll: float  # removed
    yaw: float  # removed: 0, 3 or 6, positive with the nose to the right

    def __call__(self, points: LandmarksLike) -> Float64:
        return on_rows(lambda rows: self._stretched(self.to_image.inverse()(rows), -1), points)

    def inverse(self) -> Transform:
        return Inverse(lambda rows: self.to_image(self._stretched(rows, 1)), self)

    def _stretched(self, points: Float64, power: int) -> Float64:
        arm = points[:, 0] - self.middle
        return np.column_stack([self.middle + arm * (1 - self.stretch * np.sign(arm)) ** power, points[:, 1]])


def cut(pixels: UInt8, shape: Float64, layout: Layout, repeat_edge: bool, out: UInt8) -> CrossWarp:
    # The yaw step needs eye corners and a marked nose tip, which other layouts can only estimate.
    if layout.name in (FACE_81.name, HELEN_194.name) or "eye_corners" not in layout.parts:
        shape, layout = as_68(shape, layout), IBUG_68
    parts, *measures = _native.cross(pixels, conversion_weights(layout, KEY_7) @ shape, repeat_edge, out)
    return CrossWarp(Similarity.from_parts(*parts), (len(out) - 1) / 2, *measures)
