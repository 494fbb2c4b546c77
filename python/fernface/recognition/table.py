"""Exact search for the nearest of many unit vectors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fernface._core import search as _native
from fernface._support.arrays import Float32, Ints
from fernface._support.runtime import thread_count

# From here on, many queries are worth sharing out among the cores.
_MANY_ROWS = 10_000


class VectorTable(NamedTuple):
    """A search scans an 8-bit copy: vector = step x code, nearly."""

    vectors: Float32
    codes: NDArray[np.int8]
    steps: Float32

    @classmethod
    def empty(cls, rows: int, dimensions: int) -> VectorTable:
        shape = (rows, dimensions)
        return cls(np.empty(shape, np.float32), np.empty(shape, np.int8), np.empty(rows, np.float32))

    def with_room(self, rows: int) -> VectorTable:
        """A copy that has this many rows, the new ones unfilled."""
        larger, used = VectorTable.empty(rows, self.vectors.shape[1]), slice(len(self.vectors))
        larger.vectors[used], larger.codes[used], larger.steps[used] = self
        return larger

    def first(self, rows: int) -> VectorTable:
        return VectorTable(self.vectors[:rows], self.codes[:rows], self.steps[:rows])

    def fill(self, start: int, vectors: Float32) -> None:
        rows = slice(start, start + len(vectors))
        self.vectors[rows] = vectors
        self.codes[rows], self.steps[rows] = _native.encode(vectors)

    def nearest(self, queries: Float32) -> tuple[Ints, Float32]:
        """Each query's row and dot product with it: -1 and minus infinity if there are no rows."""
        return _native.nearest(*self, queries, thread_count(None) if len(self.vectors) >= _MANY_ROWS else 1)
