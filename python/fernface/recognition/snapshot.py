"""A gallery's names and vectors in memory, and the search through them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fernface._support.arrays import Float32, finite_array
from fernface.embedding import Embedder
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.pipeline import find_faces
from fernface.recognition.table import VectorTable
from fernface.recognition.thresholds import MatchThreshold


@dataclass(frozen=True)
class Match:
    """What a gallery says of one face.

    Attributes
    ----------
    name : str or None
        The person's name, or None for a stranger.
    score : float
        The cosine to the enrolled face that matched, or else to the nearest; -1 in an empty gallery.
    box : tuple of float or None
        x0, y0, x1 and y1 in pixels; None for a bare vector.
    threshold : float
        The score that these two faces needed.
    quality : float or None
        How well this face can be recognised, from 0 to 1; None if the embedder has no calibration.
    """

    name: str | None
    score: float
    box: tuple[float, ...] | None = None
    threshold: float = 1.0
    quality: float | None = None

    def to_record(self) -> dict[str, Any]:
        """Give the match as `fernface identify` prints it.

        Returns
        -------
        dict
            Its attributes, as rounded plain values.
        """
        box = self.box and [round(side, 2) for side in self.box]
        scores = {"score": round(self.score, 4), "threshold": round(self.threshold, 4)}
        return {"name": self.name, **scores, "box": box, "quality": self.quality and round(self.quality, 3)}


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A gallery at one moment. It can be shared between threads and sent to other processes.

    Attributes
    ----------
    names : sequence of str
        A name for each enrolled vector.
    embedder : Embedder
        The model that made the vectors.
    _table, _threshold : object
        The gallery's own business: the vectors, and the score that a face needs with each.
    """

    names: Sequence[str]
    embedder: Embedder
    _table: VectorTable
    _threshold: MatchThreshold

    @property
    def vectors(self) -> Float32:
        """The enrolled unit vectors, (N, dimensions)."""
        return self._table.vectors

    def identify(self, image: ImageLike, faces: Faces | None = None) -> list[Match]:
        """Name the faces in a photo.

        Parameters
        ----------
        image : path, bytes, file, PIL image or array
            The photo.
        faces : Faces, optional
            Its faces, if they have been found already.

        Returns
        -------
        list of Match
            One for each face.
        """
        pixels = as_image(image)
        faces = find_faces(pixels) if faces is None else faces
        if not isinstance(faces, Faces):
            raise TypeError(f"faces: expected what find_faces returns, got {type(faces).__name__}")
        matches = self._nearest(self.embedder.embed(pixels, faces))
        return [replace(m, box=tuple(box)) for m, box in zip(matches, faces.boxes.tolist(), strict=True)]

    def search(self, vectors: ArrayLike) -> list[Match]:
        """Name vectors, by exact search.

        Parameters
        ----------
        vectors : array of shape (N, dimensions) or (dimensions,)
            Vectors of this gallery's embedder, of any length.

        Returns
        -------
        list of Match
            One for each vector.
        """
        return self._nearest(as_unit_vectors(vectors, self.embedder))

    def _nearest(self, queries: Float32) -> list[Match]:
        qualities = qualities_of(self.embedder, queries)
        if not self.names:
            return [Match(None, -1.0, quality=quality) for quality in qualities]
        rows, scores, needed = self._threshold.match(queries, self._table)
        return [
            Match(self.names[row] if score >= threshold else None, score, None, threshold, quality)
            for row, score, threshold, quality in zip(
                rows, scores.clip(-1, 1).tolist(), needed.tolist(), qualities, strict=True
            )
        ]


def qualities_of(embedder: Embedder, vectors: Float32) -> list[float | None]:
    calibration = embedder.calibration
    qualities = calibration.quality(vectors).tolist() if calibration else [math.nan] * len(vectors)
    return [None if math.isnan(quality) else quality for quality in qualities]


def as_unit_vectors(vectors: ArrayLike, embedder: Embedder) -> Float32:
    name = f"vectors of the gallery's embedder, '{embedder.name}'"
    rows = finite_array(vectors, name, (None, embedder.dimensions), np.float32, batch=True)
    # The squares of very large or small values would leave float32.
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float64))
    if not lengths.all():
        raise ValueError(f"vectors: row {lengths.argmin()} is all zeros, so it has no direction")
    return np.multiply(rows, 1 / lengths[:, None], out=np.empty_like(rows))
