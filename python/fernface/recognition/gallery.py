"""`Gallery`: the people who have been enrolled, in one SQLite file."""

import sqlite3
from collections.abc import Sequence

from numpy.typing import ArrayLike

from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.pipeline import FaceChoice, choose_face
from fernface.recognition import rows
from fernface.recognition.cache import RowCache
from fernface.recognition.database import Database
from fernface.recognition.names import as_name
from fernface.recognition.portrait import Portrait, digest_of
from fernface.recognition.record import Record, describe
from fernface.recognition.roster import Match, Roster, as_unit_vectors
from fernface.recognition.thresholds import DecisionRule


class Gallery:
    """Opens the file at `path`, or makes it unless `create` is False.

    `embedder` is by default the one that the file records; for a new file, the bundled one.
    At most `false_accept_rate` of strangers get a name, however many faces are enrolled: by default
    0.01 with the bundled embedder and 0.001 with any other. `threshold` sets one cosine instead.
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
                Record.read(db, self.path, self._embedder)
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
            return _is_enrolled(db, as_name(name))

    def people(self) -> dict[str, int]:
        """Each name, in order, with its number of faces."""
        with self._database.transaction() as db:
            return dict(db.execute("SELECT CAST(name AS TEXT), count(*) FROM faces GROUP BY 1 ORDER BY 1"))

    @property
    def embedder(self) -> Embedder:
        """Loaded on first use, so that people can be listed and removed without it."""
        if self._embedder is None:
            with self._database.transaction() as db:
                record = Record.read(db, self.path)
                embedder = Embedder(record.name, preprocessing=record.preprocessing)
                Record.read(db, self.path, embedder)
            self._embedder = embedder
        return self._embedder

    @property
    def outdated(self) -> bool:
        """Whether another release's bundled embedder made the vectors.

        The first search then embeds the stored crops again, in memory. Adding a face saves the result.
        """
        embedder = self.embedder
        with self._database.transaction() as db:
            return Record.read(db, self.path).is_outdated(embedder)

    def enroll(self, name: str, image: ImageLike, face: FaceChoice = None) -> bool:
        """Add a person's face. False if this photo of them is there already.

        In a photo with several faces, `face` picks one: its index as `find_faces` orders them,
        "largest", or a `Faces` of one.
        """
        name, pixels, embedder = as_name(name), as_image(image), self.embedder
        chosen = choose_face(pixels, face, image)
        digest, portrait = digest_of(pixels), Portrait.of(pixels, chosen)
        vectors = embedder.embed(pixels, chosen)
        with self._database.transaction(write=True) as db:
            self._prepare_to_add(db, embedder)
            query = "SELECT 1 FROM portraits JOIN faces ON face = id WHERE digest = ? AND name = ?"
            if db.execute(query, (digest, name)).fetchone():
                return False
            rows.insert(db, [name], vectors)
            db.execute("INSERT INTO portraits VALUES (last_insert_rowid(), ?, ?, ?, ?)", (digest, *portrait))
        return True

    def add_vectors(self, names: Sequence[str], vectors: ArrayLike) -> None:
        """Add vectors of this gallery's embedder, with a name each. They cannot be re-embedded."""
        embedder = self.embedder
        vectors = as_unit_vectors(vectors, embedder.dimensions)
        names = [as_name(name) for name in ([names] if isinstance(names, str) else names)]
        if len(names) != len(vectors):
            raise ValueError(f"names: expected one for each of {len(vectors)} vectors, got {len(names)}")
        with self._database.transaction(write=True) as db:
            self._prepare_to_add(db, embedder)
            rows.insert(db, names, vectors)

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
            record = Record.read(db, self.path, embedder)
            if record.revision != self._cache.revision:
                self._cache = RowCache(record.revision, embedder.dimensions)
            cache = self._cache
            if most := rows.most_after(db, cache.last_id, embedder.dimensions):
                read = rows.embedded if record.is_outdated(embedder) else rows.stored
                cache.extend(read(db, self.path, embedder, cache.last_id), most)
            cache.limit = cache.limit or self._rule.limit(embedder, len(cache.names), cache.people())
            return Roster(cache.names, cache.table, embedder, cache.limit)

    def rename(self, old: str, new: str, *, merge: bool = False) -> None:
        """`merge` allows a new name that is in use, which makes the two people one."""
        old, new = as_name(old), as_name(new)
        with self._database.transaction(write=True) as db:
            if old != new and not merge and _is_enrolled(db, new):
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
            self._reembed(db, embedder, progress)
        self._embedder = embedder

    def _first_row(self) -> tuple[object, ...]:
        self._embedder = self._embedder or Embedder()
        return describe(self._embedder)

    def _reembed(self, db: sqlite3.Connection, embedder: Embedder, progress: Progress = silent) -> None:
        for (face,), _, vectors in list(rows.embedded(db, self.path, embedder, 0, progress)):
            db.execute("UPDATE faces SET vector = ? WHERE id = ?", (rows.as_blob(vectors), face))
        Record.write(db, embedder)

    def _prepare_to_add(self, db: sqlite3.Connection, embedder: Embedder) -> None:
        """New vectors must not lie beside those of another release's model."""
        if Record.read(db, self.path, embedder).is_outdated(embedder):
            self._reembed(db, embedder)

    def _change(self, db: sqlite3.Connection, name: str, statement: str, *values: str) -> int:
        count = db.execute(statement, (*values, name)).rowcount
        if not count:
            raise ValueError(f"{self.path}: nobody is enrolled as '{name}'")
        db.execute("UPDATE embedder SET revision = revision + 1")
        return count


def _is_enrolled(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("SELECT 1 FROM faces WHERE name = ?", [name]).fetchone() is not None
