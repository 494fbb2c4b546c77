"""Which face on this frame is which face of the last."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fernface._core.track import Sighting, Track
from fernface._support.arrays import UInt8
from fernface.detectors.base import Share
from fernface.detectors.detector import DetectorLike, as_detector, checked_min_size
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import LandmarkerLike, as_landmarker
from fernface.tracking.schedule import SearchSchedule

_Box = tuple[float, float, float, float]

# Without `time`, frames count as this many a second.
_FRAME_RATE = 30
# The landmark confidence that keeps a track going; that starts or revives one; and that is beyond doubt.
_KEEP, _START, _SURE = 0.1, 0.5, 0.95
# Faces whose centres lie this many face heights apart are one face; overlap; can hide each other.
_SAME_PLACE, _OVERLAPPING, _BESIDE = 0.3, 0.6, 1.2
# Correlations of two looks: below the first, a track has slid onto something else; a face that
# turns up elsewhere needs the second to get a lost track's id.
_STILL_ALIKE, _ALIKE = 0.35, 0.55


@dataclass(eq=False)
class _Face:
    id: int
    score: float
    confidence: float
    track: Track
    seen_at: float  # in frames


class Tracker:
    """Follows the faces of one video; each keeps its id through crossings and short losses.

    New faces must be `min_size` pixels high, by default a sixth of the frame. A lost face keeps
    its id for `memory` seconds. `smooth=False` gives each frame's own fit.
    """

    def __init__(
        self,
        *,
        detector: DetectorLike = None,
        landmarker: LandmarkerLike = None,
        min_size: float | None = None,
        memory: float = 1.0,
        smooth: bool = True,
    ) -> None:
        if not 0 <= memory < math.inf:
            raise ValueError(f"memory: expected 0 or more seconds, got {memory}")
        self._detector = as_detector(detector)
        self._landmarker = as_landmarker(landmarker)
        self._min_size, self._memory, self._smooth = min_size, memory * _FRAME_RATE, smooth
        self._next_id = 0
        checked_min_size(min_size, (1, 1))
        self.reset()

    def reset(self) -> None:
        """Forget all faces, as for another video. Ids are never used twice."""
        self._faces: list[_Face] = []
        self._now = -math.inf
        self._frame_size: tuple[int, ...] = ()

    def update(self, frame: ImageLike, time: float | None = None) -> Faces:
        """The faces on the next frame, by id. `time` is its time in seconds, for uneven frame rates."""
        pixels = as_image(frame)
        before = self._advance(pixels.shape[:2], time)
        trusted = [face for face in self._faces if face.seen_at == before and face.confidence >= _SURE]
        if self._faces:
            self._follow(pixels, before)
        # A face that has just gone or turned doubtful may have jumped, so the whole frame is searched.
        urgent = any(face.seen_at == before or face.confidence < _SURE for face in trusted)
        known = [face.track.box for face in self._live() if face.confidence >= _SURE]
        if share := self._schedule.share(pixels, known, urgent):
            self._admit(pixels, self._search(pixels, share))

        live, layout = self._live(), self._landmarker.layout
        if not live:
            return replace(Faces.empty(layout), ids=np.empty(0, np.int64))
        return Faces(
            np.array([face.track.box for face in live], np.float32),
            np.array([face.score for face in live], np.float32),
            np.array([face.track.landmarks for face in live]),
            np.array([face.confidence for face in live], np.float32),
            layout,
            np.array([face.id for face in live], np.int64),
        )

    def _live(self) -> list[_Face]:
        return [face for face in self._faces if face.seen_at == self._now]

    def _advance(self, frame_size: tuple[int, ...], time: float | None) -> float:
        """Move the clock on, and give the time of the frame before."""
        if time is not None and not math.isfinite(time):
            raise ValueError(f"time: expected a number of seconds, got {time}")
        now = max(self._now + 1, 0) if time is None else time * _FRAME_RATE
        if frame_size != self._frame_size or now < self._now - 1:
            self.reset()
            self._frame_size = frame_size
            self._schedule = SearchSchedule(self._min_size or max(frame_size[0] / 6, 16))
        before, self._now = self._now, max(now, self._now + 0.01)
        self._faces = [f for f in self._faces if f.seen_at == before or self._now - f.seen_at <= self._memory]
        return before

    def _ahead(self, face: _Face) -> float:
        """The frames for which a face's motion is taken to go on."""
        return min(self._now - face.seen_at, _FRAME_RATE)

    def _follow(self, pixels: UInt8, before: float) -> None:
        """Fit each face from where it should be. Of tracks that land on one face, the likest gets it."""
        starts = np.array([face.track.expected(self._ahead(face)) for face in self._faces])
        shapes, beliefs = self._landmarker.follow(pixels, starts)
        claims: list[tuple[float, float, _Face, Sighting]] = []
        for index, confidence in enumerate(beliefs.tolist()):
            face = self._faces[index]
            unbroken, weak = face.seen_at == before, confidence < _START
            if confidence >= (_KEEP if unbroken else _START):
                seen = face.track.sight(pixels, shapes[index])
                # A weak track may be creeping onto something else, a little each frame.
                likeness = seen.like_usual if weak else max(seen.like_usual, seen.like_last)
                if likeness >= (_STILL_ALIKE if unbroken else _ALIKE) and _in_frame(seen.box, pixels):
                    claims.append(
                        (seen.like_usual + 0.05 * unbroken + (confidence >= _SURE), confidence, face, seen)
                    )
        taken: list[_Box] = []
        for _, confidence, face, seen in sorted(claims, key=lambda claim: -claim[0]):
            if _has_room(seen.box, confidence, taken):
                taken.append(seen.box)
                if face.seen_at == before:
                    face.track.follow(self._now - before, seen, self._smooth)
                else:
                    face.track.resume(self._now - face.seen_at, seen)
                face.confidence, face.seen_at = confidence, self._now

    def _search(self, pixels: UInt8, share: Share) -> list[_Face]:
        """The faces that no track has, still without ids."""
        found = self._detector.search(pixels, self._schedule.min_size, 1, share)
        if not len(found.boxes):
            return []
        shapes, confidence = self._landmarker.predict(pixels, found.upright, roll=found.roll, threads=1)
        newcomers: list[_Face] = []
        for index in np.flatnonzero(confidence >= _START):
            roll = 0 if found.roll is None else float(found.roll[index])
            track = Track(pixels, shapes[index], found.upright[index].tolist(), roll)
            new = _Face(-1, float(found.scores[index]), float(confidence[index]), track, self._now)
            others = [face for face in self._live() if not _yields(face, new)] + newcomers
            if _has_room(track.box, new.confidence, [face.track.box for face in others]):
                newcomers.append(new)
        return newcomers

    def _admit(self, pixels: UInt8, newcomers: list[_Face]) -> None:
        """Give each new face to the lost or doubtful track that suits it best, or a new id."""
        pairs = []
        for new in newcomers:
            box = new.track.box
            emerging = any(_gap(box, face.track.box) < _BESIDE for face in self._live())
            for old in (face for face in self._faces if face.seen_at != self._now or _yields(face, new)):
                seen = old.track.sight(pixels, new.track.landmarks)
                gap = min(_gap(box, old.track.expected_box(self._ahead(old))), _gap(box, old.track.box))
                # The further a face is from where it was lost, the more alike it must look.
                margin = max(seen.like_usual, seen.like_last) - _ALIKE - 0.1 * min(gap, 3)
                # One that comes out from behind another face does not look like itself yet.
                if margin >= 0 or (emerging and gap < _BESIDE):
                    pairs.append((margin, old, new, seen))
        matched: set[_Face] = set()
        for _, old, new, seen in sorted(pairs, key=lambda pair: -pair[0]):
            if matched.isdisjoint((old, new)):
                matched.update((old, new))
                old.track.resume(max(self._now - old.seen_at, 1), seen)
                old.score, old.confidence, old.seen_at = new.score, new.confidence, self._now
        for new in (face for face in newcomers if face not in matched):
            new.id, self._next_id = self._next_id, self._next_id + 1
            self._faces.append(new)


def _has_room(box: _Box, confidence: float, others: list[_Box]) -> bool:
    """A doubtful fit needs more, since it would cling to the edge of a face that overlaps it."""
    return all(_gap(box, other) > (_SAME_PLACE if confidence >= _SURE else _OVERLAPPING) for other in others)


def _yields(followed: _Face, new: _Face) -> bool:
    """Whether a face that was just found is the one that a track is losing hold of."""
    return (
        followed.confidence < _SURE <= new.confidence
        and _gap(followed.track.box, new.track.box) < _OVERLAPPING
    )


def _gap(first: _Box, second: _Box) -> float:
    """The distance between two boxes' centres, in heights of the larger."""
    across, down = first[0] + first[2] - second[0] - second[2], first[1] + first[3] - second[1] - second[3]
    return math.hypot(across, down) / (2 * max(first[3] - first[1], second[3] - second[1]))


def _in_frame(box: _Box, pixels: UInt8) -> bool:
    return 0 <= box[0] + box[2] <= 2 * pixels.shape[1] and 0 <= box[1] + box[3] <= 2 * len(pixels)
