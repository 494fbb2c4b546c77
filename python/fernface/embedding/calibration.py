"""The distance within which strangers come at a given rate."""

import math
from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32, Float64, Floats
from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile, blamed_on
from fernface.embedding.crowding import Crowding

_KIND = "calibration"
_CROWDING_NUMBERS = ("width", "offset", "least", "most")


@dataclass(frozen=True, eq=False)
class Calibration:
    """A share `rates[i]` of pairs of strangers lie within `distances[i]`, as `crowding` scales them."""

    fingerprint: str  # the embedder's
    faces: int
    crowding: Crowding
    rates: Float64  # rising
    distances: Float64

    def __post_init__(self) -> None:
        rates, distances = self.rates, self.distances
        sound = rates.ndim == 1 and len(rates) > 1 and rates.shape == distances.shape
        sound = sound and all(((curve > 1e-12) & (curve < 1e12)).all() for curve in (rates, distances))
        if not (sound and (np.diff(rates) > 0).all() and (np.diff(distances) > 0).all()):
            raise ValueError("its distances must rise with its rates")

    def distance(self, rate: float) -> float:
        """The scaled distance within which this share of pairs of strangers lie."""
        rates, distances, wanted = np.log(self.rates), np.log(self.distances), math.log(rate)
        # The share of neighbours is a power of their distance, so rarer rates continue the last decade.
        end = min(rates[0] + math.log(10), rates[-1])
        slope = (np.interp(end, rates, distances) - distances[0]) / (end - rates[0])
        return math.exp(np.interp(wanted, rates, distances) + slope * min(0, wanted - rates[0]))

    def save(self, path: StrPath) -> None:
        crowding = self.crowding
        arrays: dict[str, Floats] = {
            "centres": crowding.centres.astype(np.float16),
            "weights": crowding.weights,
            "rates": self.rates,
            "distances": self.distances,
        }
        numbers = {name: getattr(crowding, name) for name in _CROWDING_NUMBERS}
        ModelFile(_KIND, arrays, {"fingerprint": self.fingerprint, "faces": self.faces, **numbers}).save(path)

    @classmethod
    def load(cls, path: StrPath) -> Calibration:
        file = ModelFile.load(path)
        with blamed_on(path):
            if file.kind != _KIND:
                raise ValueError(f"expected a calibration, got '{file.kind}'")
            centres, weights = (_floats(file, name) for name in ("centres", "weights"))
            numbers = {name: float(file.metadata[name]) for name in _CROWDING_NUMBERS}
            return cls(
                file.metadata["fingerprint"],
                int(file.metadata["faces"]),
                Crowding(centres=centres, weights=weights, **numbers),
                *(file.arrays[name].astype(np.float64, casting="safe") for name in ("rates", "distances")),
            )


def _floats(file: ModelFile, name: str) -> Float32:
    return file.arrays[name].astype(np.float32, casting="safe")
