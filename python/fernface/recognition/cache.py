"""A gallery's rows, kept in memory between searches."""

from collections.abc import Iterable

from fernface.recognition.rows import Block
from fernface.recognition.snapshot import Snapshot
from fernface.recognition.table import VectorTable


class RowCache:
    """The rows read so far. Within a `version` of the file rows are only added, so only new ones are read."""

    def __init__(self, version: object = None, dimensions: int = 0) -> None:
        self.version = version
        self.ids: list[int] = []
        self.names: list[str] = []
        self.snapshot: Snapshot | None = None  # of these rows, once it is made
        self._table = VectorTable.empty(0, dimensions)

    @property
    def last_id(self) -> int:
        return self.ids[-1] if self.ids else 0

    @property
    def table(self) -> VectorTable:
        return self._table.first(len(self.names))

    def extend(self, blocks: Iterable[Block], most: int) -> None:
        """Add at most `most` rows, or none if reading fails. Earlier lists and tables stay as they were."""
        ids, names = list(self.ids), list(self.names)
        if (needed := len(names) + most) > len(self._table.vectors):
            # With room to spare, so that enrolling one by one copies little.
            self._table = self.table.with_room(needed + needed // 4)
        for new_ids, new_names, vectors in blocks:
            self._table.fill(len(names), vectors)
            ids += new_ids
            names += new_names
        if len(ids) > len(self.ids):
            self.ids, self.names, self.snapshot = ids, names, None
