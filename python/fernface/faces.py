"""The faces of one image."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import Bools, Float32, Ints
from fernface.layouts import IBUG_68, Layout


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


def _rounded(values: Float32, digits: int) -> list[Any]:
    return values.astype(np.float64).round(digits).tolist()
