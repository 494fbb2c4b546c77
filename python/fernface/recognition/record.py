"""A gallery's record of the embedder that made its vectors."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from fernface.embedding import Embedder
from fernface.embedding.embedder import as_embedder
from fernface.embedding.sources import NAMES
from fernface.recognition.rows import has_bare_vectors


class Record(NamedTuple):
    name: str
    preprocessing: str
    fingerprint: str
    dimensions: int
    revision: int

    @classmethod
    def read(cls, db: sqlite3.Connection, path: Path) -> Record:
        row = db.execute("SELECT * FROM embedder").fetchone() or ()
        if [type(value) for value in row] != [str, str, str, int, int]:
            raise ValueError(f"{path}: the gallery's record of its embedder is damaged")
        return cls(*row)

    def choose_embedder(self, db: sqlite3.Connection, path: Path, asked: Embedder | None) -> Embedder:
        """The model to use: the one `asked` for or the recorded one. Refuses any whose vectors would mix.

        A gallery of an earlier bundled model moves on to today's, unless it holds bare vectors of "small".
        """
        if asked is None:
            named = self.name in NAMES
            asked = as_embedder(self.name) if named else Embedder(self.name, preprocessing=self.preprocessing)
        if asked.fingerprint == self.fingerprint:
            return asked
        if self.is_outdated(asked):
            small = has_bare_vectors(db) and as_embedder("small")
            return small if small and small.fingerprint == self.fingerprint else asked
        same_name = asked.name == self.name
        made_by = "another version or preprocessing of" if same_name else f"'{self.name}', not"
        raise ValueError(
            f"{path}: its vectors come from {made_by} '{asked.name}', and cannot be compared. "
            "`fernface gallery reembed` moves a gallery to a new embedder"
        )

    @staticmethod
    def write(db: sqlite3.Connection, embedder: Embedder) -> None:
        db.execute(
            "UPDATE embedder SET name = ?, preprocessing = ?, fingerprint = ?, dimensions = ?,"
            " revision = revision + 1",
            describe(embedder),
        )

    def is_outdated(self, embedder: Embedder) -> bool:
        """Whether `embedder` is the bundled one, and another release's is recorded."""
        return self.name == embedder.name == "bundled" and self.fingerprint != embedder.fingerprint


def describe(embedder: Embedder) -> tuple[object, ...]:
    return embedder.name, embedder.preprocessing, embedder.fingerprint, embedder.dimensions
