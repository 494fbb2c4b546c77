"""Smooth functions of a face's vector, by ridge regression on radial basis functions."""

from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32

_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Regression:
    """Each output is a weighted sum of the `features` of a unit vector, plus an offset, within bounds.

    Attributes
    ----------
    centres : ndarray of shape (K, dimensions)
        Of the Gaussians. Each is the mean direction of several people's faces.
    width : float
        The distance, 1 - cosine, over which a Gaussian falls by a factor of e.
    weights : ndarray of shape (K + dimensions, outputs)
        Of the Gaussians, then of the vector's own values.
    offsets : ndarray of shape (outputs,)
        Added to the sums.
    bounds : ndarray of shape (2, outputs)
        The least and the most that each output can be.
    """

    centres: Float32
    width: float
    weights: Float32
    offsets: Float32
    bounds: Float32

    def __post_init__(self) -> None:
        outputs = self.offsets.shape
        shaped = self.centres.ndim == 2 and self.weights.shape == (sum(self.centres.shape), *outputs)
        if not (shaped and len(outputs) == 1 and self.bounds.shape == (2, *outputs)):
            raise ValueError("it needs a weight for each centre and each value")
        short = (np.abs(self.centres) <= 1).all() and (np.square(self.centres).sum(axis=1) < 1.01).all()
        small = (np.abs(self.weights) < 1e6).all() and (np.abs(self.offsets) < 1e6).all()
        low, high = self.bounds
        if not (short and small and self.width > 1e-4 and ((low > -20) & (low <= high) & (high <= 1)).all()):
            raise ValueError("its regression is out of range")

    def __call__(self, vectors: Float32) -> Float32:
        """(N, outputs) for (N, dimensions)."""
        outputs = np.empty((len(vectors), len(self.offsets)), np.float32)
        for start in range(0, len(vectors), _BLOCK):
            rows = slice(start, start + _BLOCK)
            outputs[rows] = features(vectors[rows], self.centres, self.width) @ self.weights + self.offsets
        return outputs.clip(*self.bounds)


def features(vectors: Float32, centres: Float32, width: float) -> Float32:
    """A Gaussian of the distance to each centre, then the vector itself."""
    return np.hstack([np.exp((vectors @ centres.T - 1) / np.float32(width)), vectors])
