"""A gallery's rows, kept in memory between searches."""

import sqlite3

import numpy as np

from fernface.arrays import Float32

_READ_ROWS = 4096


class RowCache:
    """The rows read so far. Within a revision rows are only added, so only new ones are read."""

    def __init__(self, revision: int = -1, dimensions: int = 0) -> None:
        self.revision = revision
        self._names: list[str] = []
        self._vectors = np.empty((0, dimensions), np.float32)
        self._last_id = 0

    def updated(self, db: sqlite3.Connection) -> tuple[list[str], Float32]:
        count = len(self._names)
        needed = count + db.execute("SELECT count(*) FROM faces WHERE id > ?", [self._last_id]).fetchone()[0]
        if needed > len(self._vectors):  # with room to spare, so that enrolling one by one copies little
            grown = np.empty((needed + needed // 4, self._vectors.shape[1]), np.float32)
            grown[:count] = self._vectors[:count]
            self._vectors = grown
        if needed > count:
            names, last_id = list(self._names), self._last_id
            query = "SELECT id, CAST(name AS TEXT), vector FROM faces WHERE id > ? ORDER BY id"
            cursor = db.execute(query, [last_id])
            while rows := cursor.fetchmany(_READ_ROWS):
                ids, new_names, blobs = zip(*rows, strict=True)
                block = self._vectors[len(names) : len(names) + len(rows)]
                block[:] = np.frombuffer(b"".join(blobs), "<f4").reshape(block.shape)
                if not -1.01 < block.min() <= block.max() < 1.01:
                    raise ValueError("not unit vectors")
                names += new_names
                last_id = ids[-1]
            self._names, self._last_id = names, last_id
        return self._names, self._vectors[: len(self._names)]
