"""An embedder's vectors."""

from fernface._support.arrays import Floats
from fernface._support.files import StrPath
from fernface.describe.base import Descriptor, Sample, pixels_of
from fernface.embedding.embedder import Embedder, as_embedder


class Embedding(Descriptor):
    """An embedder's unit vector. The embedder aligns the face in its own way.

    Parameters
    ----------
    embedder : Embedder, str or path, default "bundled"
        An embedder, or the name or file of one.

    Examples
    --------
    >>> import fernface as ff
    >>> len(ff.describe.Embedding().transform(["photo.jpg"]))
    1
    """

    def __init__(self, embedder: Embedder | StrPath = "bundled") -> None:
        self.embedder = embedder

    def _describe(self, sample: Sample) -> Floats:
        if getattr(self, "_source", None) != self.embedder:
            self._model, self._source = as_embedder(self.embedder), self.embedder
        return self._model.embed(pixels_of(sample), sample.face)[0]
