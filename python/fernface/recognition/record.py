"""A gallery's record of the embedder that made its vectors."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from fernface.embedding import Embedder


class Record(NamedTuple):
    name: str
    preprocessing: str
    fingerprint: str
    dimensions: int
    revision: int

    @classmethod
    def read(cls, db: sqlite3.Connection, path: Path, embedder: Embedder | None = None) -> Record:
        """Refuses an `embedder` that is neither the recorded one nor its successor."""
        row = db.execute("SELECT * FROM embedder").fetchone() or ()
        if [type(value) for value in row] != [str, str, str, int, int]:
            raise ValueError(f"{path}: the gallery's record of its embedder is damaged")
        record = cls(*row)
        if embedder is None or embedder.fingerprint == record.fingerprint or record.is_outdated(embedder):
            return record
        same_name = embedder.name == record.name
        made_by = "another version or preprocessing of" if same_name else f"'{record.name}', not"
        raise ValueError(
            f"{path}: its vectors come from {made_by} '{embedder.name}', and cannot be compared. "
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
