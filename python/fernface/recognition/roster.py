"""A gallery's names and vectors in memory, and the search through them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fernface._support.arrays import Float32, finite_array
from fernface.embedding import Embedder
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.pipeline import find_faces
from fernface.recognition.table import VectorTable
from fernface.recognition.thresholds import Limit


@dataclass(frozen=True)
class Match:
    name: str | None  # None for a stranger
    score: float  # the cosine to the nearest enrolled face; -1 in an empty gallery
    box: tuple[float, ...] | None = None  # x0 y0 x1 y1; None for a bare vector
    threshold: float = 1.0  # the score that these two faces needed

    def to_record(self) -> dict[str, Any]:
        """Plain values, as `fernface identify` prints them."""
        box = self.box and [round(side, 2) for side in self.box]
        scores = {"score": round(self.score, 4), "threshold": round(self.threshold, 4)}
        return {"name": self.name, **scores, "box": box}


class Roster(NamedTuple):
    """A gallery at one moment. It can be shared between threads and sent to other processes."""

    names: Sequence[str]  # one per vector
    table: VectorTable
    embedder: Embedder
    limit: Limit

    def identify(self, image: ImageLike, faces: Faces | None = None) -> list[Match]:
        """A `Match` for each face in the image, or for each of `faces`."""
        pixels = as_image(image)
        faces = find_faces(pixels) if faces is None else faces
        if not isinstance(faces, Faces):
            raise TypeError(f"faces: expected what find_faces returns, got {type(faces).__name__}")
        matches = self._nearest(self.embedder.embed(pixels, faces))
        return [replace(m, box=tuple(box)) for m, box in zip(matches, faces.boxes.tolist(), strict=True)]

    def search(self, vectors: ArrayLike) -> list[Match]:
        """A `Match` for each vector, by exact search."""
        return self._nearest(as_unit_vectors(vectors, self.embedder.dimensions))

    def _nearest(self, queries: Float32) -> list[Match]:
        if not self.names:
            return [Match(None, -1.0)] * len(queries)
        rows, scores = self.table.nearest(queries)
        thresholds = self.limit.thresholds(queries, self.table.vectors[rows])
        return [
            Match(self.names[row] if score >= threshold else None, score, threshold=threshold)
            for row, score, threshold in zip(rows, scores.clip(-1, 1).tolist(), thresholds, strict=True)
        ]


def as_unit_vectors(vectors: ArrayLike, dimensions: int) -> Float32:
    rows = finite_array(vectors, "vectors", (None, dimensions), np.float32, batch=True)
    # The squares of very large or small values would leave float32.
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float64))
    if not lengths.all():
        raise ValueError(f"vectors: row {lengths.argmin()} is all zeros, so it has no direction")
    return np.multiply(rows, 1 / lengths[:, None], out=np.empty_like(rows))
