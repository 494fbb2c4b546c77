"""How close strangers come with an embedder, given what each face's vector says of it.

An embedder packs some faces, such as children's and blurred ones, far more tightly than others. Dividing
each distance by the two faces' local scale evens that out (Zelnik-Manor and Perona 2004).
"""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from fernface._support.arrays import Float32, Float64, Floats
from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile, blamed_on
from fernface.embedding.regression import Regression

_KIND = "calibration"
_LOWEST_QUALITY = 0.05


@dataclass(frozen=True, eq=False)
class Calibration:
    """What `calibrate` has measured of an embedder. A distance is 1 - cosine.

    Attributes
    ----------
    fingerprint : str
        The embedder's.
    faces : int
        The number of photos measured.
    regression : Regression
        From a vector to the logarithm of its distance to the nearest strangers, and to its quality.
        Files of release 0.1 have no quality.
    rates, distances : ndarray
        A share `rates[i]` of pairs of strangers lie within `distances[i]`, in units of their local scale.
    """

    fingerprint: str
    faces: int
    regression: Regression
    rates: Float64
    distances: Float64

    def __post_init__(self) -> None:
        rates, distances = self.rates, self.distances
        sound = rates.ndim == 1 and len(rates) > 1 and rates.shape == distances.shape
        sound = sound and all(((curve > 1e-12) & (curve < 1e12)).all() for curve in (rates, distances))
        if not (sound and (np.diff(rates) > 0).all() and (np.diff(distances) > 0).all()):
            raise ValueError("its distances must rise with its rates")
        if len(self.regression.offsets) not in (1, 2):
            raise ValueError("its regression must give a scale and a quality")

    def quality(self, vectors: Float32) -> Float32:
        """Estimate how well faces can be recognised.

        Parameters
        ----------
        vectors : ndarray of shape (N, dimensions)
            Unit vectors of this embedder.

        Returns
        -------
        ndarray of shape (N,)
            From 0, where a vector is no nearer to a good photo of its owner than strangers are, to 1.
            NaN if this calibration has no quality.
        """
        outputs = self.regression(vectors)
        return outputs[:, 1].clip(0) if outputs.shape[1] > 1 else np.full(len(vectors), np.nan, np.float32)

    def distance(self, rate: float | Float64) -> Any:
        """Find the scaled distance within which a share of pairs of strangers lie.

        Parameters
        ----------
        rate : float or array
            The share.

        Returns
        -------
        float or ndarray
            The distance, in units of the two faces' local scale.
        """
        rates, distances, wanted = np.log(self.rates), np.log(self.distances), np.log(rate)
        # The share of neighbours is a power of their distance, so rarer rates continue the last decade.
        end = min(rates[0] + math.log(10), rates[-1])
        slope = (np.interp(end, rates, distances) - distances[0]) / (end - rates[0])
        return np.exp(np.interp(wanted, rates, distances) + slope * np.minimum(0, wanted - rates[0]))

    def save(self, path: StrPath) -> None:
        """Write the calibration.

        Parameters
        ----------
        path : str or path
            The file. The embedder looks for it at its `calibration_path`.
        """
        regression = self.regression
        arrays: dict[str, Floats] = {
            "centres": regression.centres.astype(np.float16),
            "coefficients": regression.weights,
            "offsets": regression.offsets,
            "bounds": regression.bounds,
            "rates": self.rates,
            "distances": self.distances,
        }
        metadata = {"fingerprint": self.fingerprint, "faces": self.faces, "width": regression.width}
        ModelFile(_KIND, arrays, metadata).save(path)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a calibration.

        Parameters
        ----------
        path : str or path
            The file.

        Returns
        -------
        Calibration
            What it holds.

        Raises
        ------
        ValueError
            If it is no calibration, or damaged.
        """
        file = ModelFile.load(path)
        with blamed_on(path):
            if file.kind != _KIND:
                raise ValueError(f"expected a calibration, got '{file.kind}'")
            arrays = {**file.arrays, **(_from_first_release(file) if "weights" in file.arrays else {})}
            centres, *rest = (
                arrays[name].astype(np.float32, casting="safe")
                for name in ("centres", "coefficients", "offsets", "bounds")
            )
            return cls(
                file.metadata["fingerprint"],
                int(file.metadata["faces"]),
                Regression(centres, float(file.metadata["width"]), *rest),
                *(arrays[name].astype(np.float64, casting="safe") for name in ("rates", "distances")),
            )


def scale_terms(regression: Regression, vectors: Float32) -> Float32:
    """(N, 2): the roots of each unit vector's local scale and of its flaw, which is 1 - quality."""
    outputs = regression(vectors)
    flaws = 1 - outputs[:, 1:].clip(_LOWEST_QUALITY).prod(axis=1)
    return np.sqrt(np.stack([np.exp(outputs[:, 0]), flaws], axis=1))


def pair_scale(first: Float32, second: Float32) -> Float32:
    """The unit of distance between faces of these `scale_terms`, which are broadcast.

    It is the geometric mean of their local scales, shortened as far as both are poor: a flaw that they
    shared would add that much to their cosine.
    """
    return first[..., 0] * second[..., 0] * (1 - first[..., 1] * second[..., 1])


def scaled_distances(regression: Regression, first: Float32, second: Float32) -> Float32:
    """Between each row of `first` and each of `second`, in units of their `pair_scale`."""
    return (1 - first @ second.T) / pair_scale(
        scale_terms(regression, first)[:, None], scale_terms(regression, second)
    )


def _from_first_release(file: ModelFile) -> dict[str, Float32]:
    """Its one output has no linear terms, and its numbers are in the metadata."""
    offset, least, most = (
        np.array([file.metadata[name]], np.float32) for name in ("offset", "least", "most")
    )
    weights = np.pad(file.arrays["weights"], (0, file.arrays["centres"].shape[1]))
    return {"coefficients": weights[:, None], "offsets": offset, "bounds": np.stack([least, most])}
