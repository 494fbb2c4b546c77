"""Exact search for the nearest of many unit vectors."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fernface._core import search as _native
from fernface.arrays import Float32

# From this many queries on, a matrix product beats a scan for each.
_MANY_QUERIES = 10
# Scores held at once: a block that stays in the cache.
_BLOCK_SCORES, _BLOCK_QUERIES = 1 << 18, 256


class VectorTable(NamedTuple):
    """One query is limited by reading memory, so it scans an 8-bit copy: vector = step x code, nearly."""

    vectors: Float32
    codes: NDArray[np.int8]
    steps: Float32

    @classmethod
    def empty(cls, rows: int, dimensions: int) -> VectorTable:
        shape = (rows, dimensions)
        return cls(np.empty(shape, np.float32), np.empty(shape, np.int8), np.empty(rows, np.float32))

    def first(self, rows: int) -> VectorTable:
        return VectorTable(self.vectors[:rows], self.codes[:rows], self.steps[:rows])

    def fill(self, start: int, vectors: Float32) -> None:
        if vectors.shape[1] != self.vectors.shape[1]:
            raise ValueError(f"expected vectors of {self.vectors.shape[1]} values, got {vectors.shape[1]}")
        for first in range(0, len(vectors), 4096):
            block = vectors[first : first + 4096]
            rows, peaks = slice(start + first, start + first + len(block)), np.abs(block).max(axis=1)
            if not peaks.max() < 1.01:
                raise ValueError("expected vectors of unit length")
            self.vectors[rows], self.steps[rows] = block, np.maximum(peaks, 1e-6) / 127
            self.codes[rows] = np.rint(block / self.steps[rows, None])

    def nearest(self, queries: Float32) -> list[tuple[int, float]]:
        """Each query's row and dot product with it: -1 and minus infinity if there are no rows."""
        if len(queries) < _MANY_QUERIES:
            return [_native.nearest(self.vectors, self.codes, self.steps, query) for query in queries]
        found: list[tuple[int, float]] = []
        for first in range(0, len(queries), _BLOCK_QUERIES):
            block = queries[first : first + _BLOCK_QUERIES]
            rows, best = np.full(len(block), -1), np.full(len(block), -np.inf, np.float32)
            step = _BLOCK_SCORES // len(block)
            for start in range(0, len(self.vectors), step):
                scores = block @ self.vectors[start : start + step].T
                top = scores.argmax(axis=1)
                highest = scores[np.arange(len(block)), top]
                better = highest > best
                rows[better], best[better] = start + top[better], highest[better]
            found += zip(rows.tolist(), best.tolist(), strict=True)
        return found
