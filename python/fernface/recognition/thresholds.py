"""How high a score must be to name someone."""

from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32
from fernface.embedding.calibration import Calibration
from fernface.embedding.crowding import Crowding
from fernface.embedding.embedder import Embedder

BUNDLED_RATE, DEFAULT_RATE = 0.01, 0.001
# A calibration mixes all groups of people, and users' photos seldom do. Strangers of one of FairFace's
# groups match about this many times as often as strangers of all.
_ALIKE_STRANGERS = 4
# A gallery is compared with the calibration at this many of its closest pairs, within these shares of all.
_CLOSE_PAIRS, _CLOSE_SHARES = 10, (0.02, 0.5)
_LEAST_PEOPLE, _MOST_SHRINKAGE = 5, 0.5
# Fewer people are taken to come from one studio, where the bundled embedder needs this. It is ORL's.
_STUDIO_SHRINKAGE = 0.86


@dataclass(frozen=True, eq=False)
class Limit:
    """How far apart two faces may lie and still match."""

    threshold: float = 1.0  # a fixed cosine, unless there is a `crowding`
    distance: float = 0.0  # in units of the two faces' spacing
    crowding: Crowding | None = None

    def thresholds(self, first: Float32, second: Float32) -> list[float]:
        """The cosine that each row of `first` needs with the same row of `second`."""
        if self.crowding is None:
            return [self.threshold] * len(first)
        return (1 - self.distance * self.crowding.pair_spacing(first, second)).tolist()


class DecisionRule:
    """A fixed `threshold`, or one that lets `false_accept_rate` of strangers pass, or the default rate."""

    def __init__(self, false_accept_rate: float | None = None, threshold: float | None = None) -> None:
        if false_accept_rate is not None and threshold is not None:
            raise ValueError("give a false-accept rate or a threshold, not both")
        if threshold is not None and not -1 <= threshold <= 1:
            raise ValueError(f"threshold: expected a cosine from -1 to 1, got {threshold}")
        if false_accept_rate is not None and not 1e-12 <= false_accept_rate < 1:
            raise ValueError(f"false_accept_rate: expected a share such as 0.01, got {false_accept_rate}")
        self._rate, self._threshold = false_accept_rate, threshold

    def limit(self, embedder: Embedder, comparisons: int = 1, people: Float32 | None = None) -> Limit:
        """For a face that is compared with so many others. `people` samples them, a vector a person."""
        if self._threshold is not None:
            return Limit(self._threshold)
        calibration = embedder.calibration
        if calibration is None:
            raise ValueError(
                f"the embedder '{embedder.name}' has no calibration, so strangers cannot be told apart: "
                "measure one with `fernface train calibration`, or give a threshold"
            )
        rate = self._rate or (BUNDLED_RATE if embedder.name == "bundled" else DEFAULT_RATE)
        # The first few count double: too few to show how alike they are, they may share a sex as well.
        chances = max(1, comparisons) + min(max(1, comparisons), _LEAST_PEOPLE - 1)
        distance = calibration.distance(rate / (_ALIKE_STRANGERS * chances))
        if people is not None and len(people) >= _LEAST_PEOPLE:
            distance *= _shrinkage(calibration, people)
        elif people is not None and embedder.name == "bundled":
            distance *= _STUDIO_SHRINKAGE
        return Limit(distance=distance, crowding=calibration.crowding)


def _shrinkage(calibration: Calibration, people: Float32) -> float:
    """How much closer these people lie than strangers do. What they share, such as a studio or an age,
    their gallery's strangers tend to share too."""
    distances = calibration.crowding.pair_distances(people)
    share = float(np.clip(_CLOSE_PAIRS / len(distances), *_CLOSE_SHARES))
    return float(np.clip(np.quantile(distances, share) / calibration.distance(share), _MOST_SHRINKAGE, 1))
