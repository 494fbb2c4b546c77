"""How high a score must be to name someone.

The false-accept rate is shared equally among the enrolled people, and each person's share among their
distinct faces. The calibration turns a face's share into a distance, in units of the two faces' local scale.
"""

from dataclasses import dataclass, field

import numpy as np

from fernface._support.arrays import Bools, Float32, Float64, Floats, Ints
from fernface.embedding import Calibration, Embedder
from fernface.embedding.calibration import pair_scale, scale_terms, scaled_distances
from fernface.recognition.table import VectorTable

DEFAULT_RATE = 0.01
# A calibration mixes all kinds of people and photos, and a user's seldom do. With exact local scales, pairs
# within a part of it can match more often only by the part's inverse size. The margin allows for this part.
ALIKE_SHARE = 0.004
# So many faces are compared with each other. Each later one counts as one more person.
COMPARED_FACES = 2048
# Scaled distances within which two vectors are of one picture, saved or found anew.
_COPY_DISTANCE, _UNCALIBRATED_COPY_DISTANCE = 0.15, 0.01
_BLOCK = 1024


@dataclass(frozen=True, eq=False)
class MatchThreshold:
    """The cosine that a face needs with each row of a gallery."""

    fixed: float = 1.0  # unless there is a calibration
    calibration: Calibration | None = None
    # The scaled distance allowed to each compared row, then to any later one.
    distances: Floats = field(default_factory=lambda: np.zeros(1))
    terms: Float32 = field(default_factory=lambda: np.zeros((0, 2), np.float32))  # of the compared rows

    def needed(self, queries: Float32, enrolled: Float32, rows: Ints | int = 0) -> Floats:
        """For each query and the same row of `enrolled`, which are these `rows` of the gallery."""
        if self.calibration is None:
            return np.full(len(queries), self.fixed)
        both = scale_terms(self.calibration.regression, np.vstack([queries, enrolled])).reshape(2, -1, 2)
        return 1 - self.distances.take(rows, mode="clip") * pair_scale(both[0], both[1])

    def match(self, queries: Float32, table: VectorTable) -> tuple[Ints, Float32, Floats]:
        """Each query's row, its score and the score needed: the nearest row, unless only another passes.

        A poor photo can be the nearest and need too much. It must not hide a good one.
        """
        rows, scores = table.nearest(queries)
        needed = self.needed(queries, table.vectors[rows], rows)
        if self.calibration is not None:
            failing, compared = np.flatnonzero(scores < needed), table.vectors[: len(self.terms)]
            for start in range(0, len(failing), _BLOCK):
                block = failing[start : start + _BLOCK]
                cosines = queries[block] @ compared.T
                own = scale_terms(self.calibration.regression, queries[block])
                thresholds = 1 - self.distances[:-1] * pair_scale(own[:, None], self.terms)
                (passing,) = (cosines >= thresholds).any(axis=1).nonzero()
                found, best = block[passing], (cosines - thresholds)[passing].argmax(axis=1)
                rows[found], scores[found], needed[found] = (
                    best,
                    cosines[passing, best],
                    thresholds[passing, best],
                )
        return rows, scores, needed


class DecisionRule:
    """A fixed `threshold`, or one that lets `false_accept_rate` of strangers pass."""

    def __init__(self, false_accept_rate: float | None = None, threshold: float | None = None) -> None:
        if false_accept_rate is not None and threshold is not None:
            raise ValueError("give a false-accept rate or a threshold, not both")
        if threshold is not None and not -1 <= threshold <= 1:
            raise ValueError(f"threshold: expected a cosine from -1 to 1, got {threshold}")
        if false_accept_rate is not None and not 1e-12 <= false_accept_rate < 1:
            raise ValueError(f"false_accept_rate: expected a share such as 0.01, got {false_accept_rate}")
        self._rate, self._threshold = false_accept_rate or DEFAULT_RATE, threshold

    def threshold(self, embedder: Embedder, enrolled: Float32 | None = None) -> MatchThreshold:
        """For a gallery of these unit vectors, or for one pair of faces."""
        if self._threshold is not None:
            return MatchThreshold(self._threshold)
        calibration = embedder.calibration
        if calibration is None:
            raise ValueError(
                f"the embedder '{embedder.name}' has no calibration, so strangers cannot be told apart: "
                "measure one with `fernface train calibration`, or give a threshold"
            )
        if enrolled is None or not len(enrolled):
            return MatchThreshold(1, calibration, calibration.distance(np.array([self._rate * ALIKE_SHARE])))
        terms = scale_terms(calibration.regression, enrolled[:COMPARED_FACES])
        shares = _shares(calibration, enrolled, terms)
        return MatchThreshold(1, calibration, calibration.distance(self._rate * ALIKE_SHARE * shares), terms)


def _shares(calibration: Calibration, enrolled: Float32, terms: Float32) -> Float64:
    """Each compared row's share of the rate, then that of any later row.

    People are told by their vectors, since one person may have many names. A wrong link only moves
    shares between rows: their sum over distinct faces stays 1.
    """
    compared = enrolled[: len(terms)]
    distances = (1 - compared @ compared.T) / pair_scale(terms[:, None], terms)
    np.fill_diagonal(distances, 0)
    linked = max(_COPY_DISTANCE, calibration.distance(DEFAULT_RATE / COMPARED_FACES))
    photos, copies = ((distances < within).sum(axis=1) for within in (linked, _COPY_DISTANCE))
    people = (1 / photos).sum() + len(enrolled) - len(compared)
    return np.append(copies / photos, 1) / people


def are_copies(embedder: Embedder, vectors: Float32, vector: Float32) -> Bools:
    """Which of `vectors` come from the same picture of the same face as `vector`."""
    if embedder.calibration is None:
        return 1 - vectors @ vector < _UNCALIBRATED_COPY_DISTANCE
    return scaled_distances(embedder.calibration.regression, vectors, vector[None])[:, 0] < _COPY_DISTANCE
