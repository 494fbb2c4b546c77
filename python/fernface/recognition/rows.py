"""Writing and reading a gallery's names and vectors, many at a time."""

import functools
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from fernface._support.arrays import Float32
from fernface._support.progress import Progress, silent
from fernface.embedding import Embedder
from fernface.recognition.portrait import Portrait

# Ids, names and vectors.
Block = tuple[Sequence[int], Sequence[str], Float32]

_STORED_TYPE = np.dtype("<f4")
# Few enough for the processor's cache, and for old SQLite's limit of 999 parameters.
_BLOCK_ROWS = 250


def as_blob(vectors: Float32) -> bytes:
    return vectors.astype(_STORED_TYPE, copy=False).tobytes()


def insert(db: sqlite3.Connection, names: Sequence[str], vectors: Float32) -> None:
    for start in range(0, len(names), _BLOCK_ROWS):
        block = vectors[start : start + _BLOCK_ROWS]
        db.execute(_insertion(*block.shape), (as_blob(block), *names[start : start + _BLOCK_ROWS]))


def most_after(db: sqlite3.Connection, last_id: int, dimensions: int) -> int:
    """No more rows than this follow `last_id`. Counting them would read them all."""
    query = (
        "SELECT (SELECT max(id) FROM faces), page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    newest, size = db.execute(query).fetchone()
    return max(0, min((newest or 0) - last_id, size // (_STORED_TYPE.itemsize * dimensions)))


def stored(db: sqlite3.Connection, path: Path, embedder: Embedder, last_id: int) -> Iterator[Block]:
    """The rows after `last_id`."""
    cursor = db.execute(
        "SELECT id, CAST(name AS TEXT), vector FROM faces WHERE id > ? ORDER BY id", [last_id]
    )
    while rows := cursor.fetchmany(_BLOCK_ROWS):
        ids, names, blobs = zip(*rows, strict=True)
        try:
            vectors = np.frombuffer(b"".join(blobs), _STORED_TYPE).reshape(len(ids), embedder.dimensions)
            if not np.einsum("ij,ij->i", vectors, vectors).max() < 1.001:
                raise ValueError
        except TypeError, ValueError:
            raise ValueError(f"{path}: the gallery's vectors are damaged") from None
        yield ids, names, vectors


def embedded(
    db: sqlite3.Connection, path: Path, embedder: Embedder, last_id: int, progress: Progress = silent
) -> Iterator[Block]:
    """The rows after `last_id`, one at a time, with new vectors made from their crops."""
    tables = "faces LEFT JOIN portraits ON face = id WHERE id > ?"
    query = f"SELECT count(*), count(face), min(CASE WHEN face IS NULL THEN name END) FROM {tables}"
    total, portraits, example = db.execute(query, [last_id]).fetchone()
    if portraits < total:
        raise ValueError(
            f"{path}: {total - portraits} vectors, such as one of '{example}', came without a photo and "
            f"cannot be re-embedded with this '{embedder.name}'; nothing was changed. Remove them, or give "
            "the file of the model that made them as the embedder"
        )
    query = f"SELECT id, CAST(name AS TEXT), jpeg, landmarks, layout FROM {tables} ORDER BY id"
    for done, (face, name, *portrait) in enumerate(db.execute(query, [last_id])):
        progress("Embedding", done, total)
        try:
            vector = Portrait(*portrait).embed(embedder)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: cannot embed its face {face} ({error})") from None
        yield [face], [name], vector[None]


@functools.lru_cache(maxsize=8)
def _insertion(rows: int, dimensions: int) -> str:
    """One statement that cuts a blob of vectors into rows: twice as quick as a statement a row."""
    size = _STORED_TYPE.itemsize * dimensions
    values = ", ".join(f"(?{row + 2}, substr(?1, {row * size + 1}, {size}))" for row in range(rows))
    return f"INSERT INTO faces (name, vector) VALUES {values}"
