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
from fernface.layouts.points import LandmarksLike, as_landmarks, coordinates

MIRROR = np.array(IBUG_68.mirror)
FLIP = np.array([-1.0, 1.0, 1.0])
# At a yaw with this squared sine, symmetry and the template weigh equally in the depth.
_SYMMETRY_DAMPING = 0.25


@dataclass(frozen=True, eq=False)
class Head:
    """One face fitted in 3-D, as `fit` gives it.

    The template's frame has x to the right, y down and z away from the camera. Its unit is about the
    distance between the outer eye corners.

    Attributes
    ----------
    landmarks : ndarray of shape (68, 2)
        The landmarks in the image, in pixels.
    points : ndarray of shape (68, 3)
        The landmarks in the template's frame. On the far side of a turned face, the jaw's lie behind the
        cheek.
    yaw, pitch : float
        In radians, with the signs of `pose`.
    view : ndarray of shape (3, 3)
        The rotation by yaw and pitch.
    to_image : Similarity
        The roll, scale and translation that take the rotated x and y to the image.
    """

    landmarks: Float64
    points: Float64
    yaw: float
    pitch: float
    view: Float64
    to_image: Similarity

    @property
    def marked(self) -> Float64:
        """`points` with the jaw's moved to the silhouette, so that all project exactly onto the landmarks."""
        return self.points + bundled().jaw_shift(self.yaw, self.pitch)

    def project(self, points: Float64) -> Float64:
        """Project points of the head into the image.

        Parameters
        ----------
        points : ndarray of shape (N, 3)
            Points in the template's frame.

        Returns
        -------
        ndarray of shape (N, 3)
            The image's x and y, and the depth, all in pixels.
        """
        seen = points @ self.view.T
        seen[:, :2] = self.to_image(seen[:, :2])
        seen[:, 2] *= self.to_image.scale
        return seen


def pose(landmarks: LandmarksLike, layout: Layout | None = None) -> Float32:
    """Estimate each head's pose by fitting the 3-D template under weak perspective.

    Parameters
    ----------
    landmarks : array_like of shape (P, 2) or (N, P, 2), or Faces
        The faces, in pixels.
    layout : Layout, optional
        What the points mean. By default that of the `Faces`, or the standard one with that many points.

    Returns
    -------
    ndarray of float32, shape (N, 3)
        Yaw (positive with the nose to the image's right), pitch (up) and roll (clockwise), in degrees.
        NaN where a face's points span no area.

    Raises
    ------
    ValueError
        If the landmarks are not finite, or the layout lacks eyes, nose tip or mouth corners.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> yaw, pitch, roll = ff.head.pose(faces)[0]
    >>> bool(abs(yaw) < 15)
    True
    """
    shapes, layout = as_landmarks(landmarks, layout)
    return bundled_fitter().angles(as_68(shapes.astype(np.float64), layout))


def fit(shape: LandmarksLike, layout: Layout | None = None) -> Head:
    """Lift one face's landmarks to 3-D.

    Each point keeps its position in the image. Only its depth comes from the template and from symmetry.

    Parameters
    ----------
    shape : array_like of shape (P, 2), or Faces
        One face, in pixels.
    layout : Layout, optional
        What the points mean. By default that of the `Faces`, or the standard one with that many points.

    Returns
    -------
    Head
        The 68 points in 3-D, and their pose.

    Raises
    ------
    ValueError
        If there is not exactly one face, or its points do not form one.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> ff.head.fit(faces).points.shape
    (68, 3)
    """
    shapes, layout = as_landmarks(shape, layout)
    if len(shapes) != 1:
        raise ValueError(f"shape: expected one face, got {len(shapes)}")
    # From the argument itself, since `shapes` is rounded to 32 bits.
    return fit_shape(np.asarray(coordinates(shape), np.float64).reshape(-1, 2), layout)


def fit_shape(shape: Float64, layout: Layout) -> Head:
    """`fit` for a (P, 2) shape that has been checked."""
    template, landmarks = bundled(), as_68(shape, layout)
    _geometry.require_area(landmarks, "its points")
    parameters = bundled_fitter().fit(landmarks[None])[0][0]
    yaw, pitch, roll, scale, x, y = parameters[MODES:].tolist()
    if not 0 < scale < math.inf:
        raise ValueError("its points do not look like a face")
    view = rotation(yaw, pitch)
    to_image = Similarity.from_parts(scale * math.cos(roll), scale * math.sin(roll), x, y)
    points = template.mean + template.modes @ parameters[:MODES]
    residual = to_image.inverse()(landmarks) - (points + template.jaw_shift(yaw, pitch)) @ view[:2].T
    return Head(landmarks, _symmetrised(points + residual @ view[:2], view[2]), yaw, pitch, view, to_image)


def _symmetrised(points: Float64, sight: Float64) -> Float64:
    """Moves points along the line of sight, which leaves their projection alone, towards mirror symmetry."""
    asymmetry = (points[:, 0] + points[MIRROR, 0]) / 2
    asymmetry[IBUG_68.jaw] = 0  # the two sides of a turned jaw are not annotated at mirrored places
    return points - np.outer(asymmetry, sight * sight[0] / (sight[0] ** 2 + _SYMMETRY_DAMPING))
