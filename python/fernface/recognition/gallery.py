"""`Gallery`: the people who have been enrolled, in one SQLite file."""

import logging
import operator
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fernface._support.arrays import Float32, UInt8
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.pipeline import FaceChoice, choose_face
from fernface.recognition import rows
from fernface.recognition.cache import RowCache
from fernface.recognition.database import Database
from fernface.recognition.flaws import refuse_useless
from fernface.recognition.names import as_name
from fernface.recognition.record import Record, describe
from fernface.recognition.review import likely_mistakes
from fernface.recognition.snapshot import Match, Snapshot, as_unit_vectors, qualities_of
from fernface.recognition.stored_crop import StoredCrop, digest_of
from fernface.recognition.thresholds import DecisionRule, are_copies

_log = logging.getLogger("fernface")


@dataclass(frozen=True, eq=False)
class EnrolledFace:
    """One face of a gallery.

    Attributes
    ----------
    id : int
        Its number, which the gallery never gives to another face.
    name : str
        Whose it is.
    quality : float or None
        How well it can be recognised, from 0 to 1; None if the embedder has no calibration.
    crop : ndarray of shape (220, 220, 3) or None
        The picture that the gallery keeps; None for a bare vector.
    """

    id: int
    name: str
    quality: float | None
    crop: UInt8 | None = field(repr=False)


class Gallery:
    """Known people, in one file. Every call sees the file as it is then, whoever has changed it.

    Parameters
    ----------
    path : str or path
        The file. Its folder must exist.
    embedder : Embedder, str or path, optional
        By default the one that the file records; for a new file, the bundled one.
    false_accept_rate : float, optional
        The share of strangers who may get a name, however many faces are enrolled; 0.01 by default.
    threshold : float, optional
        One cosine for all faces, in place of a rate.
    create : bool, default True
        Make the file if it is missing.

    Raises
    ------
    FileNotFoundError
        If the folder is missing, or the file is and `create` is False.
    ValueError
        If the file is no gallery, or holds the vectors of another embedder.

    Examples
    --------
    >>> import fernface as ff
    >>> with ff.Gallery("people.db") as gallery:
    ...     added = gallery.enroll("Ada", "photo.jpg")
    ...     print([match.name for match in gallery.identify("photo.jpg")])
    ['Ada']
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
        self._asked = None if embedder is None else as_embedder(embedder)
        self._in_use: Embedder | None = None
        self._cache = RowCache()
        first_row = (lambda: describe(self._asked or as_embedder("bundled"))) if create else None
        self._database = Database(path, first_row)
        self.path = self._database.path
        try:
            with self._database.transaction() as db:
                Record.read(db, self.path)
                if self._asked:
                    self._state(db)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Close the file. A `with` block does this at its end."""
        self._database.close()
        self._cache = RowCache()

    def __enter__(self) -> Self:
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

    @property
    def embedder(self) -> Embedder:
        """The model in use. It loads when needed, so that people can be listed and removed without it."""
        with self._database.transaction() as db:
            return self._state(db)[1]

    @property
    def outdated(self) -> bool:
        """Whether another release's bundled embedder made the vectors.

        The first search then embeds the stored crops again, in memory. Adding a face saves the result.
        """
        with self._database.transaction() as db:
            record, embedder = self._state(db)
        return record.is_outdated(embedder)

    def people(self) -> dict[str, int]:
        """List who is enrolled.

        Returns
        -------
        dict of str to int
            Each name, in order, with its number of faces.
        """
        with self._database.transaction() as db:
            return dict(db.execute("SELECT CAST(name AS TEXT), count(*) FROM faces GROUP BY 1 ORDER BY 1"))

    def faces(self, name: str) -> list[EnrolledFace]:
        """List one person's faces.

        Parameters
        ----------
        name : str
            The person.

        Returns
        -------
        list of EnrolledFace
            In the order of their enrolment.

        Raises
        ------
        ValueError
            If nobody has that name.
        """
        name, query = as_name(name), "SELECT jpeg, landmarks, layout FROM portraits WHERE face = ?"
        with self._database.transaction() as db:
            ids, (cache, embedder) = rows.ids_of(db, self.path, [name]), self._rows(db)
            stored = [db.execute(query, [face]).fetchone() for face in ids]
        qualities = qualities_of(embedder, cache.table.vectors[np.searchsorted(cache.ids, ids)])
        return [
            EnrolledFace(face, name, quality, crop and StoredCrop(*crop).pixels())
            for face, quality, crop in zip(ids, qualities, stored, strict=True)
        ]

    def enroll(self, name: str, image: ImageLike, face: FaceChoice = None) -> bool:
        """Add a person's face.

        A face that is there under another name is moved, and another face of this photo under this name
        is replaced. Either is told as a warning of the logger "fernface".

        Parameters
        ----------
        name : str
            The person: any text of up to 1,000 characters.
        image : path, bytes, file, PIL image or array
            The photo.
        face : int, "largest" or Faces, optional
            Which of several faces: its index as `find_faces` orders them, or a `Faces` of one.

        Returns
        -------
        bool
            False if this face is there under this name already.

        Raises
        ------
        ValueError
            If there is no face, or several and no choice, or the face is too poor to be recognised.
        """
        name, pixels, embedder = as_name(name), as_image(image), self.embedder
        chosen = choose_face(pixels, face, image)
        (vector,) = embedder.embed(pixels, chosen)
        refuse_useless(embedder, vector, pixels, chosen)
        digest, crop = digest_of(pixels), StoredCrop.of(pixels, chosen)
        with self._database.transaction(write=True) as db:
            self._prepare_to_add(db, embedder)
            there, corrections = self._correct(db, embedder, digest, name, vector)
            if not there:
                rows.insert(db, [name], vector[None])
                db.execute("INSERT INTO portraits VALUES (last_insert_rowid(), ?, ?, ?, ?)", (digest, *crop))
        for correction in corrections:
            _log.warning(correction)
        return not there or bool(corrections)

    def add_vectors(self, names: Sequence[str], vectors: ArrayLike) -> None:
        """Add bare vectors. A gallery that holds any cannot be re-embedded.

        Parameters
        ----------
        names : sequence of str
            A name for each vector.
        vectors : array of shape (N, dimensions)
            Vectors of this gallery's embedder, of any length.

        Raises
        ------
        ValueError
            If the shapes do not agree, or a vector is zero or not finite. Nothing is added then.
        """
        embedder = self.embedder
        vectors = as_unit_vectors(vectors, embedder)
        names = [as_name(name) for name in ([names] if isinstance(names, str) else names)]
        if len(names) != len(vectors):
            raise ValueError(f"names: expected one for each of {len(vectors)} vectors, got {len(names)}")
        with self._database.transaction(write=True) as db:
            self._prepare_to_add(db, embedder)
            rows.insert(db, names, vectors)

    def identify(self, image: ImageLike, faces: Faces | None = None) -> list[Match]:
        """Name the faces in a photo.

        Parameters
        ----------
        image : path, bytes, file, PIL image or array
            The photo.
        faces : Faces, optional
            Its faces, if they have been found already.

        Returns
        -------
        list of Match
            One for each face. A stranger's name is None.

        Raises
        ------
        ValueError
            If the embedder has no calibration and the gallery no fixed threshold.
        """
        return self.roster().identify(image, faces)

    def search(self, vectors: ArrayLike) -> list[Match]:
        """Name vectors, by exact search.

        Parameters
        ----------
        vectors : array of shape (N, dimensions) or (dimensions,)
            Vectors of this gallery's embedder, of any length.

        Returns
        -------
        list of Match
            One for each vector.
        """
        return self.roster().search(vectors)

    def roster(self) -> Snapshot:
        """Take a read-only snapshot, for other threads and processes.

        Returns
        -------
        Snapshot
            The gallery as it is now. It is the same object until the gallery changes.
        """
        with self._database.transaction() as db:
            cache, embedder = self._rows(db)
            if cache.snapshot is None:
                threshold = self._rule.threshold(embedder, cache.table.vectors)
                cache.snapshot = Snapshot(cache.names, embedder, cache.table, threshold)
            return cache.snapshot

    def review(self, names: Iterable[str] | None = None) -> list[str]:
        """Look for one person under several names, and for several people under one.

        Parameters
        ----------
        names : iterable of str, optional
            The people to look at; everyone by default. Each of their faces is compared with all others.

        Returns
        -------
        list of str
            A sentence for each likely mistake. There are none if the embedder has no calibration.
        """
        with self._database.transaction() as db:
            cache, embedder = self._rows(db)
            ids, enrolled, vectors = cache.ids, cache.names, cache.table.vectors
        among = set(enrolled if names is None else map(as_name, [names] if isinstance(names, str) else names))
        return (
            likely_mistakes(embedder.calibration, ids, enrolled, vectors, among)
            if embedder.calibration
            else []
        )

    def rename(self, old: str, new: str, *, merge: bool = False) -> None:
        """Give a person another name.

        Parameters
        ----------
        old, new : str
            The names.
        merge : bool, default False
            Allow a new name that is in use, which makes the two people one.

        Raises
        ------
        ValueError
            If nobody has the old name, or the new one is in use.
        """
        old, new = as_name(old), as_name(new)
        with self._database.transaction(write=True) as db:
            if old != new and not merge and _is_enrolled(db, new):
                raise ValueError(f"{self.path}: '{new}' is enrolled already; ask for a merge to join the two")
            rows.change(db, self.path, rows.ids_of(db, self.path, [old]), new)
        self._scrub()

    def remove(self, *names: str) -> int:
        """Erase people from the file, all or none.

        Parameters
        ----------
        *names : str
            The people.

        Returns
        -------
        int
            The number of their faces.

        Raises
        ------
        ValueError
            If nobody has one of the names.
        """
        with self._database.transaction(write=True) as db:
            ids = rows.ids_of(db, self.path, map(as_name, names))
            rows.change(db, self.path, ids, None)
        self._scrub()
        return len(ids)

    def remove_faces(self, ids: Iterable[int]) -> None:
        """Erase faces from the file, all or none.

        Parameters
        ----------
        ids : iterable of int
            Their ids, as `faces` gives them.

        Raises
        ------
        ValueError
            If there is no face with one of the ids.
        """
        self._change_faces(ids, None)

    def move_faces(self, ids: Iterable[int], name: str) -> None:
        """Give faces to another person, all or none.

        Parameters
        ----------
        ids : iterable of int
            Their ids, as `faces` gives them.
        name : str
            The person, who may be new.

        Raises
        ------
        ValueError
            If there is no face with one of the ids.
        """
        self._change_faces(ids, as_name(name))

    def reembed(self, embedder: Embedder | StrPath, progress: Progress = silent) -> None:
        """Move the gallery to another model, from the crops that it keeps, in one transaction.

        Parameters
        ----------
        embedder : Embedder, str or path
            The new model.
        progress : callable, optional
            Called with the step's name, the faces done and their total.

        Raises
        ------
        ValueError
            If the gallery holds bare vectors. Nothing is changed then.
        """
        embedder = as_embedder(embedder)
        with self._database.transaction(write=True) as db:
            self._reembed(db, embedder, progress)
        self._in_use, self._asked = embedder, self._asked and embedder

    def _state(self, db: sqlite3.Connection) -> tuple[Record, Embedder]:
        record = Record.read(db, self.path)
        if self._in_use is None or self._in_use.fingerprint != record.fingerprint:
            self._in_use = record.choose_embedder(db, self.path, self._asked)
        return record, self._in_use

    def _rows(self, db: sqlite3.Connection) -> tuple[RowCache, Embedder]:
        record, embedder = self._state(db)
        if (version := (self._database.generation, record.revision)) != self._cache.version:
            self._cache = RowCache(version, embedder.dimensions)
        if most := rows.most_after(db, self._cache.last_id, record.dimensions):
            read = rows.embedded if record.is_outdated(embedder) else rows.stored
            self._cache.extend(read(db, self.path, embedder, self._cache.last_id), most)
        return self._cache, embedder

    def _reembed(self, db: sqlite3.Connection, embedder: Embedder, progress: Progress = silent) -> None:
        for (face,), _, vectors in list(rows.embedded(db, self.path, embedder, 0, progress)):
            db.execute("UPDATE faces SET vector = ? WHERE id = ?", (rows.as_blob(vectors), face))
        Record.write(db, embedder)

    def _prepare_to_add(self, db: sqlite3.Connection, embedder: Embedder) -> None:
        """New vectors must not lie beside those of another model."""
        record, current = self._state(db)
        if current.fingerprint != embedder.fingerprint:
            raise ValueError(f"{self.path}: it has just been moved to another embedder; nothing was added")
        if record.is_outdated(embedder):
            self._reembed(db, embedder)

    def _correct(
        self, db: sqlite3.Connection, embedder: Embedder, digest: bytes, name: str, vector: Float32
    ) -> tuple[bool, list[str]]:
        """Make this photo's earlier faces agree with a new one. Gives: is it among them, and what changed."""
        query = (
            "SELECT id, CAST(name AS TEXT), vector FROM portraits JOIN faces ON face = id WHERE digest = ?"
        )
        earlier = db.execute(query, [digest]).fetchall()
        vectors = rows.from_blobs([blob for *_, blob in earlier], self.path, embedder.dimensions)
        copies, corrections = are_copies(embedder, vectors, vector), []
        for (face, owner, _), same_face in zip(earlier, copies, strict=True):
            if same_face != (owner == name):
                rows.change(db, self.path, [face], name if same_face else None)
                moved = f"This face was enrolled as {owner!r}, and is now {name!r}"
                corrections.append(
                    moved if same_face else f"This face replaces another of its photo as {name!r}"
                )
        return bool(copies.any()), corrections

    def _change_faces(self, ids: Iterable[int], name: str | None) -> None:
        try:
            faces = set(map(operator.index, ids))
        except TypeError:
            raise TypeError("ids: expected a list of the whole numbers that `faces` gives as `id`") from None
        with self._database.transaction(write=True) as db:
            rows.change(db, self.path, faces, name)
        self._scrub()

    def _scrub(self) -> None:
        self._cache = RowCache()
        self._database.scrub()


def _is_enrolled(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("SELECT 1 FROM faces WHERE name = ?", [name]).fetchone() is not None
