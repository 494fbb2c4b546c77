"""Whether two photos show one person."""

from dataclasses import dataclass

from fernface._support.files import StrPath
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.image import ImageLike, as_image
from fernface.pipeline import choose_face
from fernface.recognition.thresholds import DecisionRule


@dataclass(frozen=True)
class Verdict:
    """True in an `if` when the two faces are of one person."""

    same: bool
    score: float  # their cosine
    threshold: float  # the score that these two faces needed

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
    limit = DecisionRule(false_accept_rate, threshold).limit(embedder)
    vectors = []
    for image in (first, second):
        pixels = as_image(image)
        vectors.append(embedder.embed(pixels, choose_face(pixels, "largest" if largest else None, image)))
    score, (needed,) = min(1.0, float(vectors[0][0] @ vectors[1][0])), limit.thresholds(*vectors)
    return Verdict(score >= needed, score, needed)
