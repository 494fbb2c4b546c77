"""Whether two photos show one person."""

from dataclasses import dataclass

import numpy as np

from fernface._support.files import StrPath
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.image import ImageLike, as_image
from fernface.pipeline import choose_face
from fernface.recognition.snapshot import qualities_of
from fernface.recognition.thresholds import DecisionRule


@dataclass(frozen=True)
class Verdict:
    """Whether two faces are of one person. It is true in an `if` when they are.

    Attributes
    ----------
    same : bool
        The answer.
    score : float
        The cosine between the two faces' vectors.
    threshold : float
        The score that these two faces needed.
    quality : float or None
        How well the poorer of the two can be recognised, from 0 to 1; None without a calibration.
    """

    same: bool
    score: float
    threshold: float
    quality: float | None = None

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
    """Say whether two photos show the same person.

    Parameters
    ----------
    first, second : path, bytes, file, PIL image or array
        Photos of one face each.
    embedder : Embedder, str or path, default "bundled"
        The model. It is loaded once, however many calls name it.
    false_accept_rate : float, optional
        The share of pairs of strangers that may pass; 0.01 by default.
    threshold : float, optional
        One cosine for all faces, in place of a rate.
    largest : bool, default False
        Take the largest face of a photo that has several.

    Returns
    -------
    Verdict
        The answer, with the score and the threshold.

    Raises
    ------
    ValueError
        If a photo has no face or several, or the embedder has no calibration and no threshold is given.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.verify("photo.jpg", "photo.jpg").same
    True
    """
    embedder = as_embedder(embedder)
    rule = DecisionRule(false_accept_rate, threshold).threshold(embedder)
    vectors = np.empty((2, embedder.dimensions), np.float32)
    for row, image in enumerate((first, second)):
        pixels = as_image(image)
        vectors[row] = embedder.embed(pixels, choose_face(pixels, "largest" if largest else None, image))[0]
    score, needed = min(1.0, float(vectors[0] @ vectors[1])), rule.needed(vectors[:1], vectors[1:]).item()
    quality = min((known for known in qualities_of(embedder, vectors) if known is not None), default=None)
    return Verdict(score >= needed, score, needed, quality)
