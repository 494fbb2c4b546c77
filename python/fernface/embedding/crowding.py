"""How close strangers come to a face.

An embedder packs some faces, such as children's and blurred ones, far more tightly than others. Dividing
each distance by the two faces' spacing evens that out (local scaling, Zelnik-Manor and Perona 2004).
"""

from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32

_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Crowding:
    """A smooth estimate of a face's spacing: its distance, 1 - cosine, to the nearest strangers.

    Its logarithm is `offset` plus a weighted bump at each centre, kept from `least` to `most`.
    """

    centres: Float32  # (K, dimensions), each the mean direction of several faces
    width: float
    weights: Float32  # (K,)
    offset: float
    least: float
    most: float

    def __post_init__(self) -> None:
        if self.centres.ndim != 2 or self.weights.shape != self.centres.shape[:1]:
            raise ValueError("it needs a weight for each centre")
        sizes = np.abs([*self.weights, self.offset, self.least, self.most])
        short = (np.abs(self.centres) <= 1).all() and (np.square(self.centres).sum(axis=1) < 1.01).all()
        if not (short and (sizes < 1e4).all() and self.width > 1e-4 and -20 < self.least <= self.most < 1):
            raise ValueError("its crowding is out of range")

    def spacing(self, vectors: Float32) -> Float32:
        """Of each unit vector."""
        logarithms = np.empty(len(vectors), np.float32)
        for start in range(0, len(vectors), _BLOCK):
            rows = slice(start, start + _BLOCK)
            logarithms[rows] = bumps(vectors[rows], self.centres, self.width) @ self.weights + self.offset
        return np.exp(logarithms.clip(self.least, self.most))

    def pair_spacing(self, first: Float32, second: Float32) -> Float32:
        """The unit of distance between each row of `first` and the same row of `second`."""
        return np.sqrt(self.spacing(first) * self.spacing(second))

    def pair_distances(self, vectors: Float32) -> Float32:
        """The scaled distance between each two rows, in no useful order."""
        scales, parts = self.spacing(vectors) ** -0.5, []
        for start in range(0, len(vectors), 512):
            rows = slice(start, start + 512)
            block = (1 - vectors[rows] @ vectors[start:].T) * scales[rows, None] * scales[start:]
            parts.append(block[np.arange(len(block))[:, None] < np.arange(block.shape[1])])
        return np.concatenate(parts)


def bumps(vectors: Float32, centres: Float32, width: float) -> Float32:
    return np.exp((vectors @ centres.T - 1) / np.float32(width))
