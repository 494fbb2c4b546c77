"""The SQLite file of a gallery: making it, recognising it, and transactions on it."""

import contextlib
import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

from fernface._support.files import StrPath

APPLICATION_ID = int.from_bytes(b"FERN", "big")
FORMAT_VERSION = 1
_WAIT_SECONDS = 60
# The page size applies to a new file. Large pages read and write many vectors in fewer calls.
_SETTINGS = ("foreign_keys = ON", "secure_delete = ON", "trusted_schema = OFF", "page_size = 16384")
# Every later release must open this format: tests/data keeps a file of it.
_SCHEMA = (
    # One row. `revision` counts the changes other than new faces.
    "CREATE TABLE embedder (name TEXT, preprocessing TEXT, fingerprint TEXT, dimensions INT, revision INT)",
    "CREATE TABLE faces (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, vector BLOB NOT NULL)",
    "CREATE TABLE portraits (face INTEGER PRIMARY KEY REFERENCES faces ON DELETE CASCADE,"
    " digest BLOB NOT NULL, jpeg BLOB NOT NULL, landmarks BLOB NOT NULL, layout TEXT NOT NULL)",
    "CREATE INDEX portraits_by_digest ON portraits (digest)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Database:
    """`first_row` gives the embedder's row if the gallery has to be made; None forbids making it.

    Each transaction is on the file that is at `path` then. `generation` counts the times that someone else
    was seen to have changed or replaced it.
    """

    def __init__(self, path: StrPath, first_row: Callable[[], tuple[object, ...]] | None) -> None:
        self._given, self.path = Path(path).absolute(), Path(os.path.realpath(path))
        self._name, self._lock, self._process = os.fspath(path), threading.RLock(), os.getpid()
        self._connection: sqlite3.Connection | None = None
        self._closed, self.generation, self._data_version = False, 0, 0
        if first_row is not None and not self.path.exists():
            if not self.path.parent.is_dir():
                raise FileNotFoundError(errno.ENOENT, "its folder does not exist", self._name)
            first_row()  # a bad embedder must leave no file behind
            with contextlib.suppress(FileExistsError):
                self.path.touch(0o600, exist_ok=False)
        self._open(first_row)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    @contextlib.contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. A writer waits for the one before it."""
        if os.getpid() != self._process:
            raise ValueError(f"{self._name}: opened before a fork; open it again, or pass on its roster()")
        with self._lock:
            db = self._current()
            with self._explained(), db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                # A commit can come too soon after the last for the file's times to show it.
                (version,) = db.execute("PRAGMA data_version").fetchone()
                self.generation += version != self._data_version
                self._data_version = version
                yield db
            if write:
                self._seen = self._signature()

    def scrub(self) -> None:
        """Rewrite the file. Deleted rows are zeroed already, but pages can hold stale copies."""
        with self._lock, self._explained("the change is made, but the file could not be rewritten: "):
            self._current().execute("VACUUM")

    def _current(self) -> sqlite3.Connection:
        """SQLite would keep to a file that was moved away, and to its cache of one that was copied over."""
        if self._closed:
            raise ValueError(f"{self._name}: the gallery is closed")
        if self._connection is None or self._signature() != self._seen:
            return self._open(None)
        return self._connection

    def _signature(self) -> tuple[int, ...]:
        try:
            status = self._given.stat()
        except FileNotFoundError:
            raise FileNotFoundError(
                errno.ENOENT, "no such gallery; `fernface enroll` makes one", self._name
            ) from None
        return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _open(self, first_row: Callable[[], tuple[object, ...]] | None) -> sqlite3.Connection:
        self._disconnect()
        self._seen, self.path = self._signature(), Path(os.path.realpath(self._given))
        self.generation += 1
        if not self.path.is_file():
            raise self._not_a_gallery()
        self._refuse_other_databases()
        with self._explained(), contextlib.ExitStack() as on_failure:
            db = on_failure.enter_context(contextlib.closing(self._connect("rw")))
            self._prepare(db, first_row)
            on_failure.pop_all()
        self._connection = db
        return db

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _connect(self, mode: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{file_uri(self.path)}?mode={mode}",
            timeout=_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )

    def _refuse_other_databases(self) -> None:
        """Read-only, since closing a writable connection can fold another program's log into its file."""
        with contextlib.suppress(sqlite3.Error), contextlib.closing(self._connect("ro")) as db:
            query = "SELECT * FROM pragma_application_id, pragma_page_count"
            owner, pages = db.execute(query).fetchone()
            if pages and owner != APPLICATION_ID:
                raise self._not_a_gallery()

    def _prepare(self, db: sqlite3.Connection, first_row: Callable[[], tuple[object, ...]] | None) -> None:
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        if first_row is not None and _format(db) is None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                if self.path.stat().st_size == 0:  # else another process was quicker, or it is no database
                    self.path.chmod(0o600)
                    for statement in _SCHEMA:
                        db.execute(statement)
                    db.execute("INSERT INTO embedder VALUES (?, ?, ?, ?, 0)", first_row())
                else:
                    db.rollback()
        version = _format(db)
        if version is None:
            raise self._not_a_gallery()
        if version != FORMAT_VERSION:
            raise ValueError(
                f"{self._name}: has format {version}; this release reads format {FORMAT_VERSION}"
            )

    def _not_a_gallery(self) -> ValueError:
        return ValueError(f"{self._name}: not a fernface gallery")

    @contextlib.contextmanager
    def _explained(self, context: str = "") -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:  # full, locked or read-only
            raise OSError(f"{self._name}: {context}{error}") from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise ValueError(f"{self._name}: not a fernface gallery, or damaged ({error})") from None


def file_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a Windows share's server stays part of the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}"


def _format(db: sqlite3.Connection) -> int | None:
    owner, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    return version if owner == APPLICATION_ID else None
