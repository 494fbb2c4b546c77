"""Names for tracks."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fernface.faces import Faces
from fernface.image import ImageLike

if TYPE_CHECKING:
    from fernface.recognition import Roster

_VOTES, _LEAST_VOTES = 7, 2
# Seconds between looks at a track: while its votes fill up, and after that.
_EARLY_PAUSE, _PAUSE = 0.1, 0.5
_FORGET_AFTER = 10


@dataclass
class _Ballot:
    votes: deque[str | None] = field(default_factory=lambda: deque(maxlen=_VOTES))
    due: float = -math.inf
    seen: float = 0

    def winner(self) -> str | None:
        name, count = Counter(self.votes).most_common(1)[0] if self.votes else (None, 0)
        return name if count >= _LEAST_VOTES and 2 * count > len(self.votes) else None


class TrackNames:
    """Names each track by the majority of its last few matches. Embeds at most one face a frame."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._ballots: dict[int, _Ballot] = {}

    def update(self, image: ImageLike, faces: Faces, time: float) -> list[str | None]:
        """A name or None for each of a `Tracker`'s faces, on the frame at `time` seconds."""
        if faces.ids is None:
            raise ValueError("faces: expected those of a Tracker, which have ids")
        ballots = [self._ballots.setdefault(track, _Ballot()) for track in faces.ids.tolist()]
        for ballot in ballots:
            ballot.seen = time
        self._ballots = {
            key: ballot for key, ballot in self._ballots.items() if time - ballot.seen < _FORGET_AFTER
        }
        index = min(range(len(ballots)), key=lambda row: ballots[row].due, default=None)
        if index is not None and (ballot := ballots[index]).due <= time:
            name = self._roster.identify(image, faces[index])[0].name
            settled = len(ballot.votes) == _VOTES and name == ballot.winner()
            ballot.votes.append(name)
            ballot.due = time + (_PAUSE if settled else _EARLY_PAUSE)
        return [ballot.winner() for ballot in ballots]
