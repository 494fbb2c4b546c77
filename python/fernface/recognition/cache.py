"""A gallery's rows, kept in memory between searches."""

from collections.abc import Iterable

from fernface._support.arrays import Float32
from fernface.recognition.rows import Block
from fernface.recognition.table import VectorTable
from fernface.recognition.thresholds import Limit

_SAMPLE_ROWS = 256


class RowCache:
    """The rows read so far. Within a revision rows are only added, so only new ones are read."""

    def __init__(self, revision: int = -1, dimensions: int = 0) -> None:
        self.revision = revision
        self.last_id = 0
        self.names: list[str] = []
        self.limit: Limit | None = None  # the one for these rows, once it is known
        self._table = VectorTable.empty(0, dimensions)

    @property
    def table(self) -> VectorTable:
        return self._table.first(len(self.names))

    def extend(self, blocks: Iterable[Block], most: int) -> None:
        """Add at most `most` rows, or none if reading fails. Earlier `names` and tables stay as they were."""
        names, last_id = list(self.names), self.last_id
        if (needed := len(names) + most) > len(self._table.vectors):
            # With room to spare, so that enrolling one by one copies little.
            self._table = self.table.with_room(needed + needed // 4)
        for ids, new_names, vectors in blocks:
            self._table.fill(len(names), vectors)
            names += new_names
            last_id = ids[-1]
        self.names, self.last_id, self.limit = names, last_id, None

    def people(self) -> Float32:
        """A vector each of a sample of the people."""
        spread = range(0, len(self.names), 1 + len(self.names) // _SAMPLE_ROWS)
        return self._table.vectors[list({self.names[row]: row for row in spread}.values())]
