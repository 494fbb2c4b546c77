"""How high a score must be to name someone."""

from dataclasses import dataclass

from fernface.embedding.calibration import checked_rate
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.files import StrPath
from fernface.image import ImageLike, as_image
from fernface.subject import choose_face

BUNDLED_RATE, DEFAULT_RATE = 0.01, 0.001
# A calibration mixes all groups of people, and a gallery seldom does. Within the median group of
# FairFace, the bundled model matches strangers about twice as often as across them all.
_ALIKE_STRANGERS = 2
_MOST_SHRINKAGE = 0.5


class DecisionRule:
    """A fixed `threshold`, or one that lets `false_accept_rate` of strangers pass, or the default rate."""

    def __init__(self, false_accept_rate: float | None = None, threshold: float | None = None) -> None:
        if false_accept_rate is not None and threshold is not None:
            raise ValueError("give a false-accept rate or a threshold, not both")
        if threshold is not None and not -1 <= threshold <= 1:
            raise ValueError(f"threshold: expected a cosine from -1 to 1, got {threshold}")
        self._rate = None if false_accept_rate is None else checked_rate(false_accept_rate)
        self._threshold = threshold

    def threshold(self, embedder: Embedder, comparisons: int = 1, likeness: float | None = None) -> float:
        """`likeness` is the median score between the different people who are compared with."""
        if self._threshold is not None:
            return self._threshold
        if embedder.calibration is None:
            raise ValueError(
                f"the embedder '{embedder.name}' has no calibration, so strangers cannot be told apart: "
                "measure one with `fernface train calibration`, or give a threshold"
            )
        rate = self._rate or (BUNDLED_RATE if embedder.name == "bundled" else DEFAULT_RATE)
        threshold = embedder.calibration.threshold(rate, _ALIKE_STRANGERS * max(1, comparisons))
        if likeness is None:
            return threshold
        # What a gallery's people share, such as a studio or an age, its strangers tend to share too.
        # A common part of the vectors shrinks all their distances by one factor.
        shrinkage = (1 - likeness) / (1 - embedder.calibration.threshold(0.5))
        return 1 - (1 - threshold) * min(max(shrinkage, _MOST_SHRINKAGE), 1)


@dataclass(frozen=True)
class Verdict:
    """True in an `if` when the two faces are of one person."""

    same: bool
    score: float
    threshold: float

    def __bool__(self) -> bool:
        return self.same


def verify(
    first: ImageLike,
    second: ImageLike,
    embedder: Embedder | StrPath = "bundled",
    false_accept_rate: float | None = None,
    *,
    threshold: float | None = None,
    largest: bool = False,
) -> Verdict:
    """Whether two photos show the same person. Each must hold one face, unless `largest` is set."""
    embedder = as_embedder(embedder)
    needed = DecisionRule(false_accept_rate, threshold).threshold(embedder)
    vectors = []
    for image in (first, second):
        pixels = as_image(image)
        vectors.append(embedder.embed(pixels, choose_face(pixels, "largest" if largest else None, image))[0])
    score = min(1.0, float(vectors[0] @ vectors[1]))
    return Verdict(score >= needed, score, needed)
