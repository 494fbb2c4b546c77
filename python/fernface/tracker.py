"""Faces followed from frame to frame."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fernface._core.track import Motion
from fernface.arrays import Float32, UInt8
from fernface.detector import Detector, default_detector
from fernface.detectors import Share
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import Landmarker

_Box = tuple[float, float, float, float]

# Without `time`, frames count as this many a second.
_FRAME_RATE = 30
# The search for new faces is spread over this many frames.
_SEARCH_FRAMES = 3
# The landmark confidence that keeps a track going, and that starts or revives one.
_KEEP, _START = 0.1, 0.5
# Faces whose centres lie this many face heights apart are one face; up to the second, one can hide the other.
_SAME_PLACE, _BESIDE = 0.3, 1.2
# Correlations of two looks: below the first, a track has slid onto something else; a face that
# turns up elsewhere needs the second to get a lost track's id.
_STILL_ALIKE, _ALIKE = 0.35, 0.55


class _Sighting(NamedTuple):
    landmarks: Float32
    confidence: float
    box: _Box
    look: Float32


@dataclass(eq=False)
class _Track:
    id: int
    score: float
    motion: Motion
    seen: _Sighting
    seen_at: float  # in frames
    usual_look: Float32  # a slow average, which a passing face spoils little


class Tracker:
    """Follows the faces of one video; each keeps its id through crossings and short losses.

    New faces must be `min_size` pixels high, by default a sixth of the frame. A lost face keeps
    its id for `memory` seconds. `smooth=False` gives each frame's own fit.
    """

    def __init__(
        self,
        *,
        detector: Detector | None = None,
        landmarker: Landmarker | None = None,
        min_size: float | None = None,
        memory: float = 1.0,
        smooth: bool = True,
    ) -> None:
        if not 0 <= memory < math.inf:
            raise ValueError(f"memory: expected 0 or more seconds, got {memory}")
        self._detector = detector or default_detector()
        self._landmarker = landmarker or Landmarker()
        self._min_size, self._memory, self._smooth = min_size, memory * _FRAME_RATE, smooth
        self._next_id = 0
        self.reset()

    def reset(self) -> None:
        """Forget all faces, as for another video. Ids are never used twice."""
        self._tracks: list[_Track] = []
        self._now = -math.inf
        self._frames = 0
        self._frame_size: tuple[int, ...] = ()

    def update(self, frame: ImageLike, time: float | None = None) -> Faces:
        """The faces on the next frame, by id. `time` is its time in seconds, for uneven frame rates."""
        pixels = as_image(frame)
        before = self._advance(pixels.shape[:2], time)
        followed = sum(track.seen_at == before for track in self._tracks)
        sightings = self._follow(pixels, before)
        # A face that has just gone may have jumped, so the whole frame is searched at once.
        whole = self._frames == 1 or sum(track.seen_at == before for track in sightings) < followed
        for track, sighting in sightings.items():
            self._accept(track, sighting, track.seen_at == before)
        self._search(pixels, 1 if whole else _SEARCH_FRAMES)

        live = [track for track in self._tracks if track.seen_at == self._now]
        layout = self._landmarker.layout
        return Faces(
            np.array([track.seen.box for track in live], np.float32).reshape(-1, 4),
            np.array([track.score for track in live], np.float32),
            np.array([track.seen.landmarks for track in live], np.float32).reshape(-1, layout.size, 2),
            np.array([track.seen.confidence for track in live], np.float32),
            layout,
            np.array([track.id for track in live], np.int64),
        )

    def _advance(self, frame_size: tuple[int, ...], time: float | None) -> float:
        """Move the clock on, and give the time of the frame before."""
        if time is not None and not math.isfinite(time):
            raise ValueError(f"time: expected a number of seconds, got {time}")
        now = max(self._now + 1, 0) if time is None else time * _FRAME_RATE
        if frame_size != self._frame_size or now < self._now - 1:
            self.reset()
            self._frame_size = frame_size
        before, self._now = self._now, max(now, self._now + 0.01)
        self._frames += 1
        self._tracks = [
            t for t in self._tracks if t.seen_at == before or self._now - t.seen_at <= self._memory
        ]
        return before

    def _expected(self, track: _Track) -> Float32:
        return track.motion.predict(min(self._now - track.seen_at, _FRAME_RATE))

    def _follow(self, pixels: UInt8, before: float) -> dict[_Track, _Sighting]:
        """Fit each track from where it should be. Of tracks that land on one face, the likest gets it."""
        if not self._tracks:
            return {}
        fits = self._landmarker.refine(pixels, [self._expected(track) for track in self._tracks], threads=1)
        claims = []
        for track, points, confidence in zip(self._tracks, fits[0], fits[1].tolist(), strict=True):
            unbroken = track.seen_at == before
            if confidence >= (_KEEP if unbroken else _START):
                sighting = _Sighting(
                    points, confidence, track.motion.box(points), track.motion.look(pixels, points)
                )
                likeness = float(sighting.look @ track.usual_look)
                if max(likeness, float(sighting.look @ track.seen.look)) >= (
                    _STILL_ALIKE if unbroken else _ALIKE
                ):
                    claims.append((likeness + 0.05 * unbroken, track, sighting))
        sightings: dict[_Track, _Sighting] = {}
        for _, track, sighting in sorted(claims, key=lambda claim: -claim[0]):
            if _in_frame(sighting.box, pixels) and all(
                _gap(sighting.box, other.box) > _SAME_PLACE for other in sightings.values()
            ):
                sightings[track] = sighting
        return sightings

    def _accept(self, track: _Track, sighting: _Sighting, unbroken: bool) -> None:
        frames = self._now - track.seen_at
        if not unbroken:
            track.motion.jump(frames, sighting.landmarks)
        else:
            smoothed = track.motion.update(frames, sighting.landmarks)
            if self._smooth:
                sighting = _Sighting(smoothed, sighting.confidence, track.motion.box(smoothed), sighting.look)
        track.usual_look += 0.05 * sighting.look
        track.usual_look /= math.sqrt(float(track.usual_look @ track.usual_look) + 1e-9)
        track.seen, track.seen_at = sighting, self._now

    def _search(self, pixels: UInt8, parts: int) -> None:
        known = [track.seen.box for track in self._tracks if track.seen_at == self._now]
        min_size = max(len(pixels) / 6, 16) if self._min_size is None else self._min_size
        found = self._detector.search(pixels, min_size, 1, Share(self._frames % parts, parts, known))
        if not len(found.boxes):
            return
        shapes, confidence = self._landmarker.predict(pixels, found.upright, roll=found.roll, threads=1)
        newcomers = []
        for index in np.flatnonzero(confidence >= _START):
            points = shapes[index]
            motion = Motion(
                points, found.upright[index].tolist(), 0 if found.roll is None else float(found.roll[index])
            )
            seen = _Sighting(
                points, float(confidence[index]), motion.box(points), motion.look(pixels, points)
            )
            if all(_gap(seen.box, box) > _SAME_PLACE for box in known):
                known.append(seen.box)
                newcomers.append(
                    _Track(-1, float(found.scores[index]), motion, seen, self._now, seen.look.copy())
                )
        self._admit(pixels, newcomers)

    def _admit(self, pixels: UInt8, newcomers: list[_Track]) -> None:
        """Give each new face to the lost track that suits it best, or a new id."""
        pairs, live = [], [track.seen.box for track in self._tracks if track.seen_at == self._now]
        for lost in (track for track in self._tracks if track.seen_at != self._now):
            expected = lost.motion.box(self._expected(lost))
            for new in newcomers:
                look = lost.motion.look(pixels, new.seen.landmarks)
                likeness = max(float(look @ lost.usual_look), float(look @ lost.seen.look))
                gap = min(_gap(new.seen.box, expected), _gap(new.seen.box, lost.seen.box))
                # The further a face is from where it was lost, the more alike it must look.
                margin = likeness - _ALIKE - 0.1 * min(gap, 3)
                # One that comes out from behind another face does not look like itself yet.
                if margin >= 0 or (gap < _BESIDE and any(_gap(new.seen.box, box) < _BESIDE for box in live)):
                    pairs.append((margin, lost, new, look))
        for _, lost, new, look in sorted(pairs, key=lambda pair: -pair[0]):
            if lost.seen_at != self._now and new in newcomers:
                newcomers.remove(new)
                self._accept(lost, new.seen._replace(look=look), unbroken=False)
                lost.score = new.score
        for new in newcomers:
            new.id, self._next_id = self._next_id, self._next_id + 1
            self._tracks.append(new)


def _gap(first: _Box, second: _Box) -> float:
    """The distance between two boxes' centres, in heights of the larger."""
    across, down = first[0] + first[2] - second[0] - second[2], first[1] + first[3] - second[1] - second[3]
    return math.hypot(across, down) / (2 * max(first[3] - first[1], second[3] - second[1]))


def _in_frame(box: _Box, pixels: UInt8) -> bool:
    return 0 <= box[0] + box[2] <= 2 * pixels.shape[1] and 0 <= box[1] + box[3] <= 2 * len(pixels)
