"""The score that strangers reach at a given rate."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import numpy as np

from fernface.arrays import Float32, unit_rows
from fernface.files import StrPath, read_text, written_whole

MIN_FACES, MAX_FACES = 300, 20_000
# The very best pairs of an unlabelled set are mostly one person twice, so the curve stops at
# this many pairs and goes on in a straight line.
_TRUSTED_PAIRS = 300
_STEPS_PER_DECADE = 4
_BINS, _BLOCK = 1 << 16, 512


@dataclass(frozen=True)
class Calibration:
    """A share `rates[i]` of pairs of strangers score `scores[i]` or more. Rates fall; scores rise."""

    fingerprint: str  # the embedder's
    faces: int
    rates: tuple[float, ...]
    scores: tuple[float, ...]

    @classmethod
    def measure(cls, vectors: Float32, fingerprint: str) -> Calibration:
        """From the vectors of different people."""
        if not MIN_FACES <= len(vectors) <= MAX_FACES:
            raise ValueError(f"calibration needs {MIN_FACES} to {MAX_FACES:,} faces, got {len(vectors)}")
        counts = np.zeros(_BINS, np.int64)
        for scores in pair_scores(unit_rows(vectors)):
            bins = ((scores + 1) * (_BINS / 2)).astype(np.int64).clip(0, _BINS - 1)
            counts += np.bincount(bins, minlength=_BINS)
        pairs = int(counts.sum())
        steps = int(_STEPS_PER_DECADE * math.log10(pairs / _TRUSTED_PAIRS))
        rates = 10.0 ** (-np.arange(steps + 1) / _STEPS_PER_DECADE)
        edges = np.searchsorted(counts.cumsum(), pairs * (1 - rates)) + 1
        if edges[-1] >= _BINS - 1:
            raise ValueError("calibration needs photos of different people, but many of these are the same")
        return cls(fingerprint, len(vectors), tuple(rates.tolist()), tuple((2 * edges / _BINS - 1).tolist()))

    def threshold(self, false_accept_rate: float, comparisons: int = 1) -> float:
        """The score that at most this share of strangers reach with any of so many vectors."""
        rate = math.log(checked_rate(false_accept_rate) / max(1, comparisons))
        # In a space of few dimensions, the share of neighbours is a power of their distance.
        rates, distances = np.log(self.rates)[::-1], np.log1p(-np.array(self.scores))[::-1]
        reach = min(len(rates) - 1, _STEPS_PER_DECADE)
        slope = (distances[reach] - distances[0]) / (rates[reach] - rates[0])
        return 1 - math.exp(np.interp(rate, rates, distances) + slope * min(0, rate - rates[0]))

    def save(self, path: StrPath) -> None:
        with written_whole(path) as draft:
            draft.write_text(json.dumps(asdict(self), indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> Calibration:
        text = read_text(path)
        try:
            data = json.loads(text)
            rates, scores = np.array([data["rates"], data["scores"]], np.float64)
            ordered = (np.diff(rates) < 0).all() and (np.diff(scores) >= 0).all()
            if not (ordered and len(rates) > 1 and rates[-1] > 0 and -1 <= scores[0] <= scores[-1] < 1):
                raise ValueError("its rates must fall as its scores rise")
            return cls(data["fingerprint"], data["faces"], tuple(rates.tolist()), tuple(scores.tolist()))
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise ValueError(f"{path}: not a calibration of fernface ({error})") from None


def checked_rate(false_accept_rate: float) -> float:
    if not 1e-12 <= false_accept_rate < 1:
        raise ValueError(f"false_accept_rate: expected a share such as 0.01, got {false_accept_rate}")
    return false_accept_rate


def pair_scores(vectors: Float32) -> Iterator[Float32]:
    """The dot product of each pair of rows, a block at a time."""
    for start in range(0, len(vectors), _BLOCK):
        block = vectors[start : start + _BLOCK] @ vectors[start:].T
        yield block[np.arange(len(block))[:, None] < np.arange(block.shape[1])]
