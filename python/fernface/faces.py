"""The faces of one image."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import Bools, Float32, Ints
from fernface.layouts import IBUG_68, Layout
from fernface.layouts.openings import facing_points, opening


@dataclass(frozen=True, eq=False, repr=False)
class Faces:
    """The faces of one image, as parallel arrays with a row per face.

    Indexing, with a number, a slice, a list or a mask, and iterating give a `Faces` again.

    Parameters
    ----------
    boxes : ndarray of float32, shape (N, 4)
        x0, y0, x1, y1 in pixels, from forehead to chin.
    scores : ndarray of float32, shape (N,)
        How sure the detector is of each face, in 0..1.
    landmarks : ndarray of float32, shape (N, P, 2)
        x and y in pixels, from zero, with pixel centres on whole numbers.
    confidence : ndarray of float32, shape (N,)
        How sure the landmarker is of each face's points, in 0..1.
    layout : Layout, default IBUG_68
        What each of the P points means.
    ids : ndarray of int64, shape (N,), optional
        Each face's track, if the faces come from a `Tracker`.

    Raises
    ------
    ValueError
        If the arrays' shapes do not agree with each other and with the layout.
    TypeError
        If one is not an array.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> faces[faces.confidence > 0.5]
    <Faces: 1 with 68 landmarks>
    >>> faces.landmarks[:, faces.layout.mouth].shape
    (1, 20, 2)
    """

    boxes: Float32
    scores: Float32
    landmarks: Float32
    confidence: Float32
    layout: Layout = IBUG_68
    ids: NDArray[np.int64] | None = None

    def __post_init__(self) -> None:
        count = len(self.boxes) if np.ndim(self.boxes) else 0
        shapes: dict[str, tuple[int, ...]] = {"boxes": (count, 4), "scores": (count,), "confidence": (count,)}
        shapes["landmarks"] = (count, self.layout.size, 2)
        if self.ids is not None:
            shapes["ids"] = (count,)
        for name, shape in shapes.items():
            if not isinstance(array := getattr(self, name), np.ndarray):
                raise TypeError(f"{name}: expected an array, got {type(array).__name__}")
            if array.shape != shape:
                raise ValueError(f"{name}: expected shape {shape} for {count} faces, got {array.shape}")

    @classmethod
    def empty(cls, layout: Layout = IBUG_68) -> Faces:
        """Make a `Faces` that holds no face.

        Parameters
        ----------
        layout : Layout, default IBUG_68
            Sets the number of points.

        Returns
        -------
        Faces
            Its arrays have no rows.
        """
        none = np.empty(0, np.float32)
        return cls(none.reshape(0, 4), none, none.reshape(0, layout.size, 2), none, layout)

    @cached_property
    def pose(self) -> Float32:
        """Each head's yaw, pitch and roll in degrees, as (N, 3); see `fernface.head.pose`.

        Positive yaw turns the nose to the image's right, positive pitch is up, and positive roll clockwise.
        """
        from fernface.head import pose

        return pose(self)

    @property
    def eye_opening(self) -> Float32:
        """Each eye's height over its width, as (N, 2), the image's left eye first.

        It is about 0.3 for an open eye, and NaN if the layout does not outline the eyes.
        """
        return np.stack([opening(self.landmarks, self.layout, eye) for eye in ("left_eye", "right_eye")], 1)

    @property
    def mouth_opening(self) -> Float32:
        """The height of the gap between the lips over its width, as (N,); NaN if the layout lacks it."""
        return opening(self.landmarks, self.layout, "inner_lips")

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
        """Give the faces as plain numbers, as ``fernface find`` prints them.

        Returns
        -------
        list of dict
            For each face "box", "score", "landmarks" and "confidence", rounded; "pose" if the layout gives
            one (None where it cannot be fitted); "eye_opening" and "mouth_opening" if it outlines them; and
            "id" if the faces are tracked.
        """
        columns = {
            "box": _rounded(self.boxes, 2),
            "score": _rounded(self.scores, 4),
            "landmarks": _rounded(self.landmarks, 2),
            "confidence": _rounded(self.confidence, 4),
        }
        if self.layout.gives_pose:
            columns["pose"] = [row if np.isfinite(row).all() else None for row in _rounded(self.pose, 1)]
        if all(facing_points(self.layout, eye) is not None for eye in ("left_eye", "right_eye")):
            columns["eye_opening"] = _rounded(self.eye_opening, 3)
        if facing_points(self.layout, "inner_lips") is not None:
            columns["mouth_opening"] = _rounded(self.mouth_opening, 3)
        if self.ids is not None:
            columns["id"] = self.ids.tolist()
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _rounded(values: Float32, digits: int) -> list[Any]:
    return values.astype(np.float64).round(digits).tolist()
