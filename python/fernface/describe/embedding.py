"""An embedder's vectors."""

from fernface._support.arrays import Floats
from fernface._support.files import StrPath
from fernface.describe.base import Descriptor, Sample, pixels_of
from fernface.embedding.embedder import Embedder, as_embedder


class Embedding(Descriptor):
    """The unit vector of an `Embedder`, or of the one with this name or path. It aligns in its own way."""

    def __init__(self, embedder: Embedder | StrPath = "bundled") -> None:
        self.embedder = embedder

    def _describe(self, sample: Sample) -> Floats:
        if getattr(self, "_source", None) != self.embedder:
            self._model, self._source = as_embedder(self.embedder), self.embedder
        return self._model.embed(pixels_of(sample), sample.face)[0]
