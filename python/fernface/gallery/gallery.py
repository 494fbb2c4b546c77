"""`Gallery`: the people who have been enrolled, in one SQLite file."""

from __future__ import annotations

import hashlib
import sqlite3
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fernface.arrays import Float32, UInt8
from fernface.embedding.decision import DecisionRule
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.faces import Faces
from fernface.files import StrPath
from fernface.gallery.cache import RowCache
from fernface.gallery.database import Database
from fernface.gallery.portrait import Portrait
from fernface.gallery.roster import Match, Roster, as_unit_vectors
from fernface.image import ImageLike, as_image
from fernface.progress import Progress, silent
from fernface.subject import FaceChoice, choose_face

MAX_NAME_LENGTH = 1000


class _Model(NamedTuple):
    """The gallery's record of its embedder."""

    name: str
    preprocessing: str
    fingerprint: str
    dimensions: int
    revision: int


class Gallery:
    """Opens the file at `path`, or makes it unless `create` is False.

    `embedder` is by default the one that the file records; for a new file, the bundled one.
    At most `false_accept_rate` of strangers get a name, however many faces are enrolled: by default
    0.01 with the bundled embedder and 0.001 with any other. `threshold` sets the score instead.
    """

    def __init__(
        self,
        path: StrPath,
        embedder: Embedder | StrPath | None = None,
        false_accept_rate: float | None = None,
        *,
        threshold: float | None = None,
        create: bool = True,
    ) -> None:
        self._rule = DecisionRule(false_accept_rate, threshold)
        self._embedder = None if embedder is None else as_embedder(embedder)
        self._cache = RowCache()
        self._database = Database(path, self._first_row if create else None)
        self.path = self._database.path
        try:
            with self._database.transaction() as db:
                self._model(db, self._embedder)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()
        self._cache = RowCache()

    def __enter__(self) -> Gallery:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        """The number of enrolled faces and vectors."""
        with self._database.transaction() as db:
            return db.execute("SELECT count(*) FROM faces").fetchone()[0]

    def __contains__(self, name: str) -> bool:
        with self._database.transaction() as db:
            return db.execute("SELECT 1 FROM faces WHERE name = ?", [as_name(name)]).fetchone() is not None

    def people(self) -> dict[str, int]:
        """Each name, in order, with its number of faces."""
        with self._database.transaction() as db:
            return dict(db.execute("SELECT CAST(name AS TEXT), count(*) FROM faces GROUP BY 1 ORDER BY 1"))

    @property
    def embedder(self) -> Embedder:
        """Loaded on first use, so that people can be listed and removed without it."""
        if self._embedder is None:
            with self._database.transaction() as db:
                model = self._model(db)
                embedder = Embedder(model.name, preprocessing=model.preprocessing)
                self._model(db, embedder)
            self._embedder = embedder
        return self._embedder

    @property
    def threshold(self) -> float:
        """The score that a face needs to be named, with the people who are enrolled now."""
        return self.roster().threshold

    def enroll(self, name: str, image: ImageLike, face: FaceChoice = None) -> bool:
        """Add a person's face. False if this photo of them is there already.

        In a photo with several faces, `face` picks one: its index as `find_faces` orders them,
        "largest", or a `Faces` of one.
        """
        name, pixels, embedder = as_name(name), as_image(image), self.embedder
        chosen = choose_face(pixels, face, image)
        digest, portrait, vectors = (
            _digest(pixels),
            Portrait.of(pixels, chosen),
            embedder.embed(pixels, chosen),
        )
        with self._database.transaction(write=True) as db:
            self._model(db, embedder)
            query = "SELECT 1 FROM portraits JOIN faces ON face = id WHERE digest = ? AND name = ?"
            if db.execute(query, (digest, name)).fetchone():
                return False
            _insert(db, [name], vectors)
            db.execute("INSERT INTO portraits VALUES (last_insert_rowid(), ?, ?, ?, ?)", (digest, *portrait))
        return True

    def add_vectors(self, names: Sequence[str], vectors: ArrayLike) -> None:
        """Add vectors of this gallery's embedder, with a name each. They cannot be re-embedded."""
        embedder = self.embedder
        rows = as_unit_vectors(vectors, embedder.dimensions)
        names = [as_name(name) for name in ([names] if isinstance(names, str) else names)]
        if len(names) != len(rows):
            raise ValueError(f"names: expected one for each of {len(rows)} vectors, got {len(names)}")
        with self._database.transaction(write=True) as db:
            self._model(db, embedder)
            _insert(db, names, rows)

    def identify(self, image: ImageLike, faces: Faces | None = None) -> list[Match]:
        """A `Match` for each face in the image, or for each of `faces`."""
        return self.roster().identify(image, faces)

    def search(self, vectors: ArrayLike) -> list[Match]:
        """A `Match` for each vector, by exact search."""
        return self.roster().search(vectors)

    def roster(self) -> Roster:
        """The gallery as it is now, for other threads and processes. It includes others' changes."""
        embedder = self.embedder
        with self._database.transaction() as db:
            model = self._model(db, embedder)
            if model.revision != self._cache.revision:
                self._cache = RowCache(model.revision, embedder.dimensions)
            try:
                names, table = self._cache.updated(db)
            except (TypeError, ValueError):
                self._cache = RowCache()
                raise ValueError(f"{self.path}: the gallery's vectors are damaged") from None
            threshold = self._rule.threshold(embedder, len(names), self._cache.likeness)
        return Roster(names, table, embedder, threshold)

    def rename(self, old: str, new: str, *, merge: bool = False) -> None:
        """`merge` allows a new name that is in use, which makes the two people one."""
        old, new = as_name(old), as_name(new)
        with self._database.transaction(write=True) as db:
            if (
                old != new
                and not merge
                and db.execute("SELECT 1 FROM faces WHERE name = ?", [new]).fetchone()
            ):
                raise ValueError(f"{self.path}: '{new}' is enrolled already; ask for a merge to join the two")
            self._change(db, old, "UPDATE faces SET name = ? WHERE name = ?", new)
        self._database.scrub()

    def remove(self, *names: str) -> int:
        """Erase people from the file, all or none, and return the number of their faces."""
        with self._database.transaction(write=True) as db:
            removed = sum(
                self._change(db, name, "DELETE FROM faces WHERE name = ?")
                for name in set(map(as_name, names))
            )
            self._cache = RowCache()
        self._database.scrub()
        return removed

    def reembed(self, embedder: Embedder | StrPath, progress: Progress = silent) -> None:
        """Move the gallery to another model, from the crops that it keeps, in one transaction."""
        embedder = as_embedder(embedder)
        with self._database.transaction(write=True) as db:
            bare, example = db.execute(
                "SELECT count(*), min(name) FROM faces WHERE id NOT IN (SELECT face FROM portraits)"
            ).fetchone()
            if bare:
                raise ValueError(
                    f"{self.path}: {bare} vectors, such as one of '{example}', came without a photo and "
                    "cannot be re-embedded; nothing was changed"
                )
            total = db.execute("SELECT count(*) FROM portraits").fetchone()[0]
            rows = db.execute("SELECT face, jpeg, landmarks, layout FROM portraits")
            for done, (face, *portrait) in enumerate(rows):
                progress("Embedding", done, total)
                try:
                    vector = Portrait(*portrait).embed(embedder)
                except (TypeError, ValueError) as error:
                    raise ValueError(f"{self.path}: cannot embed its face {face} ({error})") from None
                db.execute("UPDATE faces SET vector = ? WHERE id = ?", (vector.astype("<f4").tobytes(), face))
            db.execute(
                "UPDATE embedder SET name = ?, preprocessing = ?, fingerprint = ?, dimensions = ?,"
                " revision = revision + 1",
                _describe(embedder),
            )
        self._embedder = embedder

    def _first_row(self) -> tuple[object, ...]:
        self._embedder = self._embedder or Embedder()
        return _describe(self._embedder)

    def _model(self, db: sqlite3.Connection, embedder: Embedder | None = None) -> _Model:
        """The recorded embedder, which `embedder` must be if it is given."""
        row = db.execute("SELECT * FROM embedder").fetchone() or ()
        if [type(value) for value in row] != [str, str, str, int, int]:
            raise ValueError(f"{self.path}: the gallery's record of its embedder is damaged")
        model = _Model(*row)
        if embedder is not None and embedder.fingerprint != model.fingerprint:
            made_by = (
                "another version or preprocessing of"
                if embedder.name == model.name
                else f"'{model.name}', not"
            )
            raise ValueError(
                f"{self.path}: its vectors come from {made_by} '{embedder.name}', and cannot be compared. "
                "`fernface gallery reembed` moves a gallery to a new embedder"
            )
        return model

    def _change(self, db: sqlite3.Connection, name: str, statement: str, *values: str) -> int:
        count = db.execute(statement, (*values, name)).rowcount
        if not count:
            raise ValueError(f"{self.path}: nobody is enrolled as '{name}'")
        db.execute("UPDATE embedder SET revision = revision + 1")
        return count


def as_name(name: str) -> str:
    """One spelling for text that looks the same: macOS splits accents off letters in file names."""
    if not isinstance(name, str):
        raise TypeError(f"name: expected text, got {type(name).__name__}")
    text = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise ValueError(f"name: expected 1 to {MAX_NAME_LENGTH} characters, got {len(text)}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"name: expected Unicode text, got {text!a}") from None
    return text


def _insert(db: sqlite3.Connection, names: Sequence[str], vectors: Float32) -> None:
    blobs = (row.tobytes() for row in vectors.astype("<f4", copy=False))
    db.executemany("INSERT INTO faces (name, vector) VALUES (?, ?)", zip(names, blobs, strict=True))


def _describe(embedder: Embedder) -> tuple[object, ...]:
    return embedder.name, embedder.preprocessing, embedder.fingerprint, embedder.dimensions


def _digest(pixels: UInt8) -> bytes:
    """The same for a grey photo and its RGB copy."""
    return hashlib.sha256(np.ascontiguousarray(pixels if pixels.ndim == 2 else pixels[:, :, 1]).data).digest()
