"""Conversion between layouts, by averaging and interpolating points."""

import functools
from collections.abc import Sequence

import numpy as np

from fernface._support.arrays import Float32, Float64
from fernface.layouts.layout import Layout
from fernface.layouts.points import LandmarksLike, as_landmarks, has_landmarks
from fernface.layouts.standard import ARCFACE_5, FACE_81, HELEN_194, KEY_7, for_size

# The points whose mean makes a new one. A fraction lies between two neighbours on a contour.
_Recipe = Sequence[Sequence[float]]


def convert(landmarks: LandmarksLike, target: Layout | int, source: Layout | None = None) -> Float32:
    """Convert landmarks to another layout, by averaging and interpolating its points.

    194 points convert to 81, and any layout with the parts for it to 7 or 5.

    Parameters
    ----------
    landmarks : array_like of shape (P, 2) or (N, P, 2), or Faces
        The shapes.
    target : Layout or int
        The new layout, or its number of points.
    source : Layout, optional
        What the points mean. By default that of the `Faces`, or the standard one with that many points.

    Returns
    -------
    ndarray of float32
        Shape (Q, 2) for one bare shape, and otherwise (N, Q, 2).

    Raises
    ------
    ValueError
        If the target has points that the source does not determine.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> ff.layouts.convert(faces, 5).shape
    (1, 5, 2)
    """
    shapes, source = as_landmarks(landmarks, source)
    goal = target if isinstance(target, Layout) else for_size(target)
    converted = conversion_weights(source, goal) @ shapes
    is_one = not has_landmarks(landmarks) and np.ndim(landmarks) == 2
    return (converted[0] if is_one else converted).astype(np.float32)


@functools.lru_cache(maxsize=64)
def conversion_weights(source: Layout, target: Layout) -> Float64:
    """The (target.size, source.size) matrix that converts a shape."""
    weights = np.zeros((target.size, source.size))
    for row, places in zip(weights, _recipe(source, target), strict=True):
        for place in places:
            index, fraction = int(place), place % 1
            row[index] += (1 - fraction) / len(places)
            row[index + (fraction > 0)] += fraction / len(places)
    weights.flags.writeable = False
    return weights


def five_point_weights(layout: Layout) -> Float64:
    """The (5, P) matrix that takes a shape to its pupils, nose tip and mouth corners."""
    return conversion_weights(layout, ARCFACE_5)


def _recipe(source: Layout, target: Layout) -> _Recipe:
    if source == target:
        return _each(*range(source.size))
    if target in (ARCFACE_5, KEY_7):
        eyes: _Recipe
        if target == KEY_7:
            eyes = _each(*_part(source, "eye_corners", 4))
        else:
            eyes = [_part(source, "left_eye"), _part(source, "right_eye")]
        return [*eyes, _part(source, "nose_tip"), *_each(*_part(source, "mouth_corners", 2))]
    if (source.name, target) == (HELEN_194.name, FACE_81):
        return _from_helen()
    raise ValueError(
        f"cannot convert {source.size} points to {target.size} without guessing; "
        "194 points convert to 81, and any layout to 7 or 5"
    )


def _part(layout: Layout, name: str, count: int | None = None) -> list[int]:
    points = layout.part(name)
    if not points or count not in (None, len(points)):
        raise ValueError(f"layout: expected {count or 'some'} points in '{name}', got {len(points)}")
    return points


def _each(*places: float) -> list[list[float]]:
    return [[place] for place in places]


def _from_helen() -> _Recipe:
    def eight_round(first: int) -> list[list[float]]:
        return _each(*(first + 2.5 * step for step in range(8)))

    return [
        *_each(*np.linspace(0, 40, 19)),
        *eight_round(174),
        *eight_round(154),
        *_each(41, 42.5, 44, 46, 49, 52, 54, 55.5, 57),
        HELEN_194.nose_tip,
        *eight_round(134),
        HELEN_194.left_eye,
        *eight_round(114),
        HELEN_194.right_eye,
        *_each(58, 61, 63, 64.5, 66, 68, 71, 74, 76.5, 78.5, 80.5, 83),
        *_each(90, 93, 96, 104, 107, 110),
    ]
