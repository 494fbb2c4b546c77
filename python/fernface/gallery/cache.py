"""A gallery's rows, kept in memory between searches."""

import sqlite3

import numpy as np

from fernface.embedding.calibration import pair_scores
from fernface.gallery.table import VectorTable

_READ_ROWS = 4096
# How alike people are is measured on at most this many rows, if they hold enough people.
_SAMPLE_ROWS, _LEAST_PEOPLE = 256, 10


class RowCache:
    """The rows read so far. Within a revision rows are only added, so only new ones are read."""

    def __init__(self, revision: int = -1, dimensions: int = 0) -> None:
        self.revision = revision
        self._names: list[str] = []
        self._table = VectorTable.empty(0, dimensions)
        self._last_id = 0
        self.likeness: float | None = None  # the median score between different people

    def updated(self, db: sqlite3.Connection) -> tuple[list[str], VectorTable]:
        count = len(self._names)
        needed = count + db.execute("SELECT count(*) FROM faces WHERE id > ?", [self._last_id]).fetchone()[0]
        if needed > len(
            self._table.vectors
        ):  # with room to spare, so that enrolling one by one copies little
            known = self._table.vectors[:count]
            self._table = VectorTable.empty(needed + needed // 4, known.shape[1])
            self._table.fill(0, known)
        if needed > count:
            names, last_id = list(self._names), self._last_id
            query = "SELECT id, CAST(name AS TEXT), vector FROM faces WHERE id > ? ORDER BY id"
            cursor = db.execute(query, [last_id])
            while rows := cursor.fetchmany(_READ_ROWS):
                ids, new_names, blobs = zip(*rows, strict=True)
                self._table.fill(len(names), np.frombuffer(b"".join(blobs), "<f4").reshape(len(rows), -1))
                names += new_names
                last_id = ids[-1]
            self._names, self._last_id = names, last_id
            self.likeness = self._measure_likeness()
        return self._names, self._table.first(len(self._names))

    def _measure_likeness(self) -> float | None:
        spread = range(0, len(self._names), -(-len(self._names) // _SAMPLE_ROWS))
        rows = list({self._names[row]: row for row in spread}.values())
        if len(rows) < _LEAST_PEOPLE:
            return None
        return float(np.median(np.concatenate(list(pair_scores(self._table.vectors[rows])))))
