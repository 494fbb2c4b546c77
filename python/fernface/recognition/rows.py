"""Writing and reading a gallery's names and vectors, many at a time."""

import functools
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from fernface._support.arrays import Float32
from fernface._support.progress import Progress, silent
from fernface.embedding import Embedder
from fernface.recognition.stored_crop import StoredCrop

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
        yield ids, names, from_blobs(blobs, path, embedder.dimensions)


def from_blobs(blobs: Sequence[bytes], path: Path, dimensions: int) -> Float32:
    try:
        vectors = np.frombuffer(b"".join(blobs), _STORED_TYPE).reshape(len(blobs), dimensions)
        if not np.einsum("ij,ij->i", vectors, vectors).max(initial=0) < 1.001:
            raise ValueError
    except TypeError, ValueError:
        raise ValueError(f"{path}: the gallery's vectors are damaged") from None
    return vectors


def has_bare_vectors(db: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM faces LEFT JOIN portraits ON face = id WHERE face IS NULL LIMIT 1"
    return db.execute(query).fetchone() is not None


def ids_of(db: sqlite3.Connection, path: Path, names: Iterable[str]) -> list[int]:
    """The faces of these people, in one pass over the file. Each must be enrolled."""
    found: dict[str, list[int]] = {name: [] for name in names}
    for face, name in db.execute("SELECT id, CAST(name AS TEXT) FROM faces ORDER BY id"):
        if name in found:
            found[name].append(face)
    for name, faces in found.items():
        if not faces:
            raise ValueError(f"{path}: nobody is enrolled as '{name}'")
    return [face for faces in found.values() for face in faces]


def change(db: sqlite3.Connection, path: Path, ids: Iterable[int], name: str | None) -> None:
    """Give these faces a name, or delete them if it is None. Each must exist."""
    statement = (
        "DELETE FROM faces WHERE id = :id" if name is None else "UPDATE faces SET name = :name WHERE id = :id"
    )
    for face in ids:
        if not (abs(face) < 1 << 63 and db.execute(statement, {"id": face, "name": name}).rowcount):
            raise ValueError(f"{path}: there is no face {face}; `fernface gallery faces` lists them")
    db.execute("UPDATE embedder SET revision = revision + 1")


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
    for done, (face, name, *crop) in enumerate(db.execute(query, [last_id])):
        progress("Embedding", done, total)
        try:
            vector = StoredCrop(*crop).embed(embedder)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: cannot embed its face {face} ({error})") from None
        yield [face], [name], vector[None]


@functools.lru_cache(maxsize=8)
def _insertion(rows: int, dimensions: int) -> str:
    """One statement that cuts a blob of vectors into rows: twice as quick as a statement a row."""
    size = _STORED_TYPE.itemsize * dimensions
    values = ", ".join(f"(?{row + 2}, substr(?1, {row * size + 1}, {size}))" for row in range(rows))
    return f"INSERT INTO faces (name, vector) VALUES {values}"
