"""A gallery's names and vectors in memory, and the search through them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import fernface
from fernface.arrays import Float32, finite_array, unit_rows
from fernface.embedding import Embedder
from fernface.faces import Faces
from fernface.gallery.table import VectorTable
from fernface.image import ImageLike, as_image


@dataclass(frozen=True)
class Match:
    name: str | None  # None for a stranger
    score: float  # the cosine to the nearest enrolled face; -1 in an empty gallery
    box: tuple[float, ...] | None = None  # x0 y0 x1 y1; None for a bare vector

    def to_record(self) -> dict[str, Any]:
        """Plain values, as `fernface identify` prints them."""
        box = self.box and [round(side, 2) for side in self.box]
        return {"name": self.name, "score": round(self.score, 4), "box": box}


class Roster(NamedTuple):
    """A gallery at one moment. It can be shared between threads and sent to other processes."""

    names: Sequence[str]  # one per vector
    table: VectorTable
    embedder: Embedder
    threshold: float

    def identify(self, image: ImageLike, faces: Faces | None = None) -> list[Match]:
        """A `Match` for each face in the image, or for each of `faces`."""
        pixels = as_image(image)
        faces = fernface.find_faces(pixels) if faces is None else checked_faces(faces)
        matches = self._nearest(self.embedder.embed(pixels, faces))
        return [replace(m, box=tuple(box)) for m, box in zip(matches, faces.boxes.tolist(), strict=True)]

    def search(self, vectors: ArrayLike) -> list[Match]:
        """A `Match` for each vector, by exact search."""
        return self._nearest(as_unit_vectors(vectors, self.embedder.dimensions))

    def _nearest(self, queries: Float32) -> list[Match]:
        return [
            Match(
                self.names[row] if row >= 0 and score >= self.threshold else None, min(max(score, -1.0), 1.0)
            )
            for row, score in self.table.nearest(queries)
        ]


def as_unit_vectors(vectors: ArrayLike, dimensions: int) -> Float32:
    rows = finite_array(vectors, "vectors", (None, dimensions), np.float32, batch=True)
    peaks = np.maximum(rows.max(axis=1, keepdims=True), -rows.min(axis=1, keepdims=True))
    if not peaks.all():
        raise ValueError(f"vectors: row {peaks.argmin()} is all zeros, so it has no direction")
    return unit_rows(rows / peaks)  # the squares of very large or small values would leave float32


def checked_faces(faces: Faces) -> Faces:
    if not isinstance(faces, Faces):
        raise TypeError(f"faces: expected what find_faces returns, got {type(faces).__name__}")
    return faces
