"""Landmarks and points as arguments: bare arrays, or a `Faces`."""

from typing import Protocol, TypeIs

import numpy as np
from numpy.typing import ArrayLike

from fernface._support.arrays import Float32, Float64, finite_array
from fernface.layouts.layout import Layout
from fernface.layouts.standard import IBUG_68, for_size


class HasLandmarks(Protocol):
    """What the stages read of a `Faces`, which they cannot import without a cycle."""

    @property
    def landmarks(self) -> Float32: ...
    @property
    def layout(self) -> Layout: ...


def has_landmarks(value: object) -> TypeIs[HasLandmarks]:
    return hasattr(value, "landmarks") and hasattr(value, "layout")


type LandmarksLike = HasLandmarks | ArrayLike


def coordinates(given: LandmarksLike) -> ArrayLike:
    """The (N, P, 2) landmarks of a `Faces`, and anything else as it is."""
    return given.landmarks if has_landmarks(given) else given


def as_landmarks(landmarks: LandmarksLike, layout: Layout | None = None) -> tuple[Float32, Layout]:
    """A `Faces`, one shape or several as (N, P, 2), with the layout given, carried or guessed."""
    if layout is not None and not isinstance(layout, Layout):
        raise ValueError(f"layout: expected a Layout, such as layouts.IBUG_68, got {layout!r}")
    if has_landmarks(landmarks):
        layout = layout or landmarks.layout
        landmarks = landmarks.landmarks
    shape = (None, layout.size if layout else None, 2)
    points = finite_array(landmarks, "landmarks", shape, np.float32, batch=True)
    if layout is None and points.shape[:2] == (0, 0):
        return points.reshape(0, IBUG_68.size, 2), IBUG_68
    return points, layout or for_size(points.shape[1])


def as_points(points: LandmarksLike, name: str, count: int | None = None) -> Float64:
    """(N, 2) points, or all the landmarks of a `Faces` as such."""
    given = points.landmarks.reshape(-1, 2) if has_landmarks(points) else points
    return finite_array(given, name, (count, 2), np.float64)
