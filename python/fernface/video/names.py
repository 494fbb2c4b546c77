"""Names for tracks."""

import logging
import math
from collections import Counter, deque
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING

from fernface.faces import Faces
from fernface.image import ImageLike

if TYPE_CHECKING:
    from fernface.recognition import Gallery, Snapshot

_VOTES, _LEAST_VOTES = 7, 2
# Seconds between looks at a track: while its votes fill up, and after that.
_EARLY_PAUSE, _PAUSE = 0.1, 0.5
_FORGET_AFTER = 10
_REREAD_AFTER = 0.5


@dataclass
class _Ballot:
    votes: deque[str | None] = field(default_factory=lambda: deque(maxlen=_VOTES))
    due: float = -math.inf
    seen: float = 0

    def winner(self) -> str | None:
        name, count = Counter(self.votes).most_common(1)[0] if self.votes else (None, 0)
        return name if count >= _LEAST_VOTES and 2 * count > len(self.votes) else None


class TrackNames:
    """Names each track by the majority of its last few matches. Embeds at most one face a frame.

    Parameters
    ----------
    roster : Gallery or Snapshot
        Who can be named. An open gallery is read again twice a second, and any change of it starts the
        votes anew. While its file cannot be read, nobody is named.
    """

    def __init__(self, roster: Gallery | Snapshot) -> None:
        from fernface.recognition import Gallery  # video without names does not load it

        self._gallery = roster if isinstance(roster, Gallery) else None
        self._snapshot: Snapshot | None = roster.roster() if isinstance(roster, Gallery) else roster
        self._read_at = monotonic()
        self._ballots: dict[int, _Ballot] = {}

    def update(self, image: ImageLike, faces: Faces, time: float) -> list[str | None]:
        """Name the faces of the next frame.

        Parameters
        ----------
        image : path, bytes, file, PIL image or array
            The frame.
        faces : Faces
            What a `Tracker` gave for it.
        time : float
            The frame's time, in seconds.

        Returns
        -------
        list of str or None
            A name for each face, or None.

        Raises
        ------
        ValueError
            If the faces have no ids.
        """
        self._follow_gallery()
        if faces.ids is None:
            raise ValueError("faces: expected those of a Tracker, which have ids")
        ballots = [self._ballots.setdefault(track, _Ballot()) for track in faces.ids.tolist()]
        for ballot in ballots:
            ballot.seen = time
        self._ballots = {
            key: ballot for key, ballot in self._ballots.items() if time - ballot.seen < _FORGET_AFTER
        }
        index = min(range(len(ballots)), key=lambda row: ballots[row].due, default=None)
        if self._snapshot is not None and index is not None and (ballot := ballots[index]).due <= time:
            name = self._snapshot.identify(image, faces[index])[0].name
            settled = len(ballot.votes) == _VOTES and name == ballot.winner()
            ballot.votes.append(name)
            ballot.due = time + (_PAUSE if settled else _EARLY_PAUSE)
        return [ballot.winner() for ballot in ballots]

    def _follow_gallery(self) -> None:
        if self._gallery is None or monotonic() - self._read_at < _REREAD_AFTER:
            return
        try:
            snapshot = self._gallery.roster()
        except (OSError, ValueError) as error:  # as while a backup is copied over it
            snapshot = None
            if self._snapshot is not None:
                logging.getLogger("fernface").warning(
                    "Nobody is named until the gallery can be read: %s", error
                )
        if snapshot is not self._snapshot:
            self._snapshot, self._ballots = snapshot, {}
        self._read_at = monotonic()
