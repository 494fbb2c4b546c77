"""The SQLite file of a gallery: making it, recognising it, and transactions on it."""

import contextlib
import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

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
    """`first_row` gives the embedder's row if the gallery has to be made; None forbids making it."""

    def __init__(self, path: StrPath, first_row: Callable[[], tuple[object, ...]] | None) -> None:
        self.path = Path(os.path.realpath(path))
        self._name, self._lock, self._process = os.fspath(path), threading.RLock(), os.getpid()
        if not self.path.exists():
            if first_row is None:
                raise FileNotFoundError(errno.ENOENT, "no such gallery; `fernface enroll` makes one", path)
            first_row()  # a bad embedder must leave no file behind
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileExistsError):
                self.path.touch(0o600, exist_ok=False)
        if not self.path.is_file():
            raise self._not_a_gallery()
        self._refuse_other_databases()
        with self._explained():
            self._connection = self._connect("rw")
        try:
            self._prepare(first_row)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextlib.contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. A writer waits for the one before it."""
        if os.getpid() != self._process:
            raise ValueError(f"{self._name}: opened before a fork; open it again, or pass on its roster()")
        with self._lock, self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self._connection

    def scrub(self) -> None:
        """Rewrite the file. Deleted rows are zeroed already, but pages can hold stale copies."""
        with self._lock, self._explained("the change is made, but the file could not be rewritten: "):
            self._connection.execute("VACUUM")

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{self.path.as_uri()}?mode={mode}"
        return sqlite3.connect(
            address, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )

    def _refuse_other_databases(self) -> None:
        """Read-only, since closing a writable connection can fold another program's log into its file."""
        with contextlib.suppress(sqlite3.Error), contextlib.closing(self._connect("ro")) as db:
            query = "SELECT * FROM pragma_application_id, pragma_page_count"
            owner, pages = db.execute(query).fetchone()
            if pages and owner != APPLICATION_ID:
                raise self._not_a_gallery()

    def _prepare(self, first_row: Callable[[], tuple[object, ...]] | None) -> None:
        with self._explained():
            for setting in _SETTINGS:
                self._connection.execute(f"PRAGMA {setting}")
        if first_row is not None and self._format() is None:
            with self.transaction(write=True) as db:
                if self.path.stat().st_size == 0:  # else another process was quicker, or it is no database
                    self.path.chmod(0o600)
                    for statement in _SCHEMA:
                        db.execute(statement)
                    db.execute("INSERT INTO embedder VALUES (?, ?, ?, ?, 0)", first_row())
                else:
                    db.rollback()
        version = self._format()
        if version is None:
            raise self._not_a_gallery()
        if version != FORMAT_VERSION:
            raise ValueError(
                f"{self._name}: has format {version}; this release reads format {FORMAT_VERSION}"
            )

    def _format(self) -> int | None:
        with self.transaction() as db:
            owner, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        return version if owner == APPLICATION_ID else None

    def _not_a_gallery(self) -> ValueError:
        return ValueError(f"{self._name}: not a fernface gallery")

    @contextlib.contextmanager
    def _explained(self, context: str = "") -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:  # full, locked or read-only
            raise OSError(f"{self._name}: {context}{error}") from None
        except sqlite3.ProgrammingError:
            raise ValueError(f"{self._name}: the gallery is closed") from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise ValueError(f"{self._name}: not a fernface gallery, or damaged ({error})") from None
