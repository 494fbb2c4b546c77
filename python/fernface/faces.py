"""The faces of one image."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fernface.arrays import Bools, Float32, Float64, Ints, finite_array
from fernface.layouts import IBUG_68, Layout, for_size


@dataclass(frozen=True, eq=False, repr=False)
class Faces:
    """Parallel arrays with a row per face. Indexing and iterating give a `Faces` again."""

    boxes: Float32  # (N, 4) x0 y0 x1 y1, forehead to chin
    scores: Float32  # (N,) the detector's, in 0..1
    landmarks: Float32  # (N, P, 2)
    confidence: Float32  # (N,) the landmarker's, in 0..1
    layout: Layout = IBUG_68
    ids: NDArray[np.int64] | None = None  # (N,) from a Tracker

    @classmethod
    def empty(cls, layout: Layout = IBUG_68) -> Faces:
        none = np.empty(0, np.float32)
        return cls(none.reshape(0, 4), none, none.reshape(0, layout.size, 2), none, layout)

    @cached_property
    def pose(self) -> Float32:
        """(N, 3) degrees: yaw (+ nose to the image's right), pitch (+ up) and roll (+ clockwise)."""
        from fernface.head import pose

        return pose(self)

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, index: int | slice | Sequence[int] | Ints | Bools) -> Faces:
        rows = np.atleast_1d(np.arange(len(self))[index])
        ids = None if self.ids is None else self.ids[rows]
        return Faces(
            self.boxes[rows], self.scores[rows], self.landmarks[rows], self.confidence[rows], self.layout, ids
        )

    def __iter__(self) -> Iterator[Faces]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Faces: {len(self)} with {self.layout.size} landmarks>"

    def to_records(self) -> list[dict[str, Any]]:
        """A dictionary of plain numbers per face, as `fernface find` prints it."""
        columns = {
            "box": _rounded(self.boxes, 2),
            "score": _rounded(self.scores, 4),
            "landmarks": _rounded(self.landmarks, 2),
            "confidence": _rounded(self.confidence, 4),
        }
        if self.layout.gives_pose:
            columns["pose"] = [row if np.isfinite(row).all() else None for row in _rounded(self.pose, 1)]
        if self.ids is not None:
            columns["id"] = self.ids.tolist()
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


LandmarksLike: TypeAlias = Faces | ArrayLike


def as_landmarks(landmarks: LandmarksLike, layout: Layout | None = None) -> tuple[Float32, Layout]:
    """A `Faces`, one shape or several as (N, P, 2), with the layout given, carried or guessed."""
    if isinstance(landmarks, Faces):
        layout = layout or landmarks.layout
        landmarks = landmarks.landmarks
    shape = (None, layout.size if layout else None, 2)
    points = finite_array(landmarks, "landmarks", shape, np.float32, batch=True)
    if layout is None and points.shape[:2] == (0, 0):
        return Faces.empty().landmarks, IBUG_68
    return points, layout or for_size(points.shape[1])


def as_points(points: LandmarksLike, name: str, count: int | None = None) -> Float64:
    """(N, 2) points, or all the landmarks of a `Faces` as such."""
    given = points.landmarks.reshape(-1, 2) if isinstance(points, Faces) else points
    return finite_array(given, name, (count, 2), np.float64)


def _rounded(values: Float32, digits: int) -> list[Any]:
    return values.astype(np.float64).round(digits).tolist()
