"""Head pose by weak perspective, and landmarks lifted to three dimensions."""

import math
from dataclasses import dataclass

import numpy as np

from fernface._core import geometry as _geometry
from fernface._core.pose import MODES
from fernface._support.arrays import Float32, Float64
from fernface.geometry import Similarity
from fernface.head.template import as_68, bundled, bundled_fitter, rotation
from fernface.layouts import IBUG_68, Layout
from fernface.layouts.points import LandmarksLike, as_landmarks

MIRROR = np.array(IBUG_68.mirror)
FLIP = np.array([-1.0, 1.0, 1.0])
# At a yaw with this squared sine, symmetry and the template have an equal say in depth.
_SYMMETRY_DOUBT = 0.25


@dataclass(frozen=True, eq=False)
class Head:
    """One face in the template's frame: x right, y down, z backwards, the eyes about a unit wide."""

    landmarks: Float64  # (68, 2) in the image
    points: Float64  # (68, 3); on the far side of a turned face, the jaw's lie behind the cheek
    yaw: float  # radians
    pitch: float
    view: Float64  # (3, 3): turns the head as it is seen, but for roll
    to_image: Similarity  # from there: roll, scale and shift

    @property
    def marked(self) -> Float64:
        """`points` with the jaw on the silhouette. These project exactly onto the landmarks."""
        return self.points + bundled().jaw_shift(self.yaw, self.pitch)

    def project(self, points: Float64) -> Float64:
        """(N, 3) points of the head as image x and y, and depth in pixels."""
        seen = points @ self.view.T
        seen[:, :2] = self.to_image(seen[:, :2])
        seen[:, 2] *= self.to_image.scale
        return seen


def pose(landmarks: LandmarksLike, layout: Layout | None = None) -> Float32:
    """(N, 3) degrees: yaw (+ nose to the image's right), pitch (+ up) and roll (+ clockwise).

    NaN where a face's points span no area.
    """
    shapes, layout = as_landmarks(landmarks, layout)
    return bundled_fitter().angles(as_68(shapes.astype(np.float64), layout))


def fit(shape: Float64, layout: Layout = IBUG_68) -> Head:
    """The head of one (P, 2) shape. Each point keeps its own x and y, and only borrows depth."""
    template, landmarks = bundled(), as_68(shape, layout)
    _geometry.require_area(landmarks, "its points")
    unknowns = bundled_fitter().fit(landmarks[None])[0][0]
    yaw, pitch, roll, scale, x, y = unknowns[MODES:].tolist()
    if not 0 < scale < math.inf:
        raise ValueError("its points do not look like a face")
    view = rotation(yaw, pitch)
    to_image = Similarity.from_parts(scale * math.cos(roll), scale * math.sin(roll), x, y)
    points = template.mean + template.modes @ unknowns[:MODES]
    missed = to_image.inverse()(landmarks) - (points + template.jaw_shift(yaw, pitch)) @ view[:2].T
    return Head(landmarks, _nearer_symmetry(points + missed @ view[:2], view[2]), yaw, pitch, view, to_image)


def _nearer_symmetry(points: Float64, sight: Float64) -> Float64:
    """Moves points along the line of sight, which the image cannot see, until pairs mirror each other."""
    drift = (points[:, 0] + points[MIRROR, 0]) / 2
    drift[IBUG_68.jaw] = 0  # the two sides of a turned jaw are not marked at twin places
    return points - np.outer(drift, sight * sight[0] / (sight[0] ** 2 + _SYMMETRY_DOUBT))
