"""Multi-face tracking: each track is refitted on every frame, and the detector only finds new faces."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fernface._core.track import Observation, Track
from fernface._support.arrays import UInt8
from fernface.detectors.base import ScanSlice
from fernface.detectors.detector import DetectorLike, as_detector, checked_min_size
from fernface.faces import Faces
from fernface.image import ImageLike, as_image
from fernface.landmarker import LandmarkerLike, as_landmarker
from fernface.tracking.schedule import ScanSchedule

_Box = tuple[float, float, float, float]

# Without `time`, frames count as this many a second.
_FRAME_RATE = 30
# The landmark confidence needed to keep a track, to start or recover one, and to trust it fully.
_KEEP_CONFIDENCE, _START_CONFIDENCE, _HIGH_CONFIDENCE = 0.1, 0.5, 0.95
# Distances between centres, in face heights, within which two boxes are one face, overlap, and may occlude
# each other.
_SAME_FACE_DISTANCE, _OVERLAP_DISTANCE, _OCCLUSION_DISTANCE = 0.3, 0.6, 1.2
# Correlations of appearance. Below the first, a track has drifted onto something else. A face needs the
# second to get a lost track's id.
_KEEP_SIMILARITY, _REIDENTIFY_SIMILARITY = 0.35, 0.55


@dataclass(eq=False)
class _TrackedFace:
    id: int
    score: float
    confidence: float
    track: Track
    seen_at: float  # in frames


class Tracker:
    """Follows the faces of one video, and gives each an id that lasts through crossings and short losses.

    Ids come from position and a small thumbnail, not from recognition. Use one tracker per video.

    Parameters
    ----------
    detector : Detector, str or path, optional
        A detector, or what `Detector` takes. By default "ferns".
    landmarker : Landmarker, str or path, optional
        A landmarker, or its file. By default, the bundled one of 68 points.
    min_size : float, optional
        The height of the smallest new face, in pixels. By default a sixth of the frame's height, and at least
        16.
    memory : float, default 1.0
        The seconds for which a lost face keeps its id.
    smooth : bool, default True
        Filter the landmarks and boxes over time. With False, each frame gives its own fit.

    Raises
    ------
    ValueError
        If `memory` is negative or infinite, `min_size` is not positive, or a model is not usable.

    Examples
    --------
    >>> import fernface as ff
    >>> image = ff.read_image("photo.jpg")
    >>> tracker = ff.Tracker()
    >>> for shift in range(0, 40, 4):
    ...     faces = tracker.update(image[:, shift : shift + 400])
    >>> faces.ids.tolist(), faces.landmarks.shape
    ([0], (1, 68, 2))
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
        self._faces: list[_TrackedFace] = []
        self._now = -math.inf
        self._frame_size: tuple[int, ...] = ()

    def update(self, frame: ImageLike, time: float | None = None) -> Faces:
        """Track the faces on the next frame.

        A frame of another size, or a time more than 1/30 second before the last, first calls `reset`.

        Parameters
        ----------
        frame : ImageLike
            An RGB or grey array, or any other form of image.
        time : float, optional
            The frame's time in seconds, for uneven frame rates. By default, frames count as 30 a second.

        Returns
        -------
        Faces
            The faces that are visible on this frame, in the order of their `ids`. A face's score is that of
            its last detection.

        Raises
        ------
        ValueError
            If `frame` is not an image, or `time` is not finite.
        """
        pixels = as_image(frame)
        before = self._advance(pixels.shape[:2], time)
        trusted = [
            face for face in self._faces if face.seen_at == before and face.confidence >= _HIGH_CONFIDENCE
        ]
        if self._faces:
            self._follow(pixels, before)
        # A trusted face that has just been lost or lost confidence may have jumped, so scan the whole frame.
        urgent = any(face.seen_at == before or face.confidence < _HIGH_CONFIDENCE for face in trusted)
        known = [face.track.box for face in self._live() if face.confidence >= _HIGH_CONFIDENCE]
        if scan_slice := self._schedule.next_slice(pixels, known, urgent):
            self._associate(pixels, self._detect(pixels, scan_slice))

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

    def _live(self) -> list[_TrackedFace]:
        return [face for face in self._faces if face.seen_at == self._now]

    def _advance(self, frame_size: tuple[int, ...], time: float | None) -> float:
        """Move the clock on, and give the time of the frame before."""
        if time is not None and not math.isfinite(time):
            raise ValueError(f"time: expected a number of seconds, got {time}")
        now = max(self._now + 1, 0) if time is None else time * _FRAME_RATE
        if frame_size != self._frame_size or now < self._now - 1:
            self.reset()
            self._frame_size = frame_size
            self._schedule = ScanSchedule(self._min_size or max(frame_size[0] / 6, 16))
        before, self._now = self._now, max(now, self._now + 0.01)
        self._faces = [f for f in self._faces if f.seen_at == before or self._now - f.seen_at <= self._memory]
        return before

    def _prediction_frames(self, face: _TrackedFace) -> float:
        """How far to extrapolate a face's motion: the frames since it was seen, up to a second's worth."""
        return min(self._now - face.seen_at, _FRAME_RATE)

    def _follow(self, pixels: UInt8, before: float) -> None:
        """Refit each track from its prediction. Of tracks that land on one face, the most similar wins."""
        starts = np.array([face.track.predict(self._prediction_frames(face)) for face in self._faces])
        shapes, confidences = self._landmarker.follow(pixels, starts)
        matches: list[tuple[float, float, _TrackedFace, Observation]] = []
        for index, confidence in enumerate(confidences.tolist()):
            face = self._faces[index]
            unbroken, weak = face.seen_at == before, confidence < _START_CONFIDENCE
            if not confidence >= (_KEEP_CONFIDENCE if unbroken else _START_CONFIDENCE):
                continue
            observation = face.track.observe(pixels, shapes[index])
            to_mean = observation.similarity_to_mean
            # A weak track may be drifting slowly, which comparing with the last frame would hide.
            similarity = to_mean if weak else max(to_mean, observation.similarity_to_last)
            needed = _KEEP_SIMILARITY if unbroken else _REIDENTIFY_SIMILARITY
            if similarity >= needed and _in_frame(observation.box, pixels):
                priority = to_mean + 0.05 * unbroken + (confidence >= _HIGH_CONFIDENCE)
                matches.append((priority, confidence, face, observation))
        taken: list[_Box] = []
        for _, confidence, face, observation in sorted(matches, key=lambda match: -match[0]):
            if _has_room(observation.box, confidence, taken):
                taken.append(observation.box)
                if face.seen_at == before:
                    face.track.follow(self._now - before, observation, self._smooth)
                else:
                    face.track.resume(self._now - face.seen_at, observation)
                face.confidence, face.seen_at = confidence, self._now

    def _detect(self, pixels: UInt8, scan_slice: ScanSlice) -> list[_TrackedFace]:
        """The faces that no track has, still without ids."""
        found = self._detector.search(pixels, self._schedule.min_size, 1, scan_slice)
        if not len(found.boxes):
            return []
        shapes, confidence = self._landmarker.predict(pixels, found.upright, roll=found.roll, threads=1)
        detections: list[_TrackedFace] = []
        for index in np.flatnonzero(confidence >= _START_CONFIDENCE):
            roll = 0 if found.roll is None else float(found.roll[index])
            track = Track(pixels, shapes[index], found.upright[index].tolist(), roll)
            new = _TrackedFace(-1, float(found.scores[index]), float(confidence[index]), track, self._now)
            others = [face for face in self._live() if not _is_replaced_by(face, new)] + detections
            if _has_room(track.box, new.confidence, [face.track.box for face in others]):
                detections.append(new)
        return detections

    def _associate(self, pixels: UInt8, detections: list[_TrackedFace]) -> None:
        """Give each detection to the lost or unsure track that matches it best, or else a new id."""
        pairs = []
        for new in detections:
            box = new.track.box
            emerging = any(_distance(box, face.track.box) < _OCCLUSION_DISTANCE for face in self._live())
            free = [face for face in self._faces if face.seen_at != self._now or _is_replaced_by(face, new)]
            for old in free:
                observation = old.track.observe(pixels, new.track.landmarks)
                predicted = old.track.predict_box(self._prediction_frames(old))
                distance = min(_distance(box, predicted), _distance(box, old.track.box))
                similarity = max(observation.similarity_to_mean, observation.similarity_to_last)
                # The further a face is from where it was lost, the more alike it must look.
                margin = similarity - _REIDENTIFY_SIMILARITY - 0.1 * min(distance, 3)
                # One that comes out from behind another face does not look like itself yet.
                if margin >= 0 or (emerging and distance < _OCCLUSION_DISTANCE):
                    pairs.append((margin, old, new, observation))
        matched: set[_TrackedFace] = set()
        for _, old, new, observation in sorted(pairs, key=lambda pair: -pair[0]):
            if matched.isdisjoint((old, new)):
                matched.update((old, new))
                old.track.resume(max(self._now - old.seen_at, 1), observation)
                old.score, old.confidence, old.seen_at = new.score, new.confidence, self._now
        for new in (face for face in detections if face not in matched):
            new.id, self._next_id = self._next_id, self._next_id + 1
            self._faces.append(new)


def _has_room(box: _Box, confidence: float, others: list[_Box]) -> bool:
    """Whether a box is clear of the others. An unsure fit needs more room, as it may cling to one."""
    needed = _SAME_FACE_DISTANCE if confidence >= _HIGH_CONFIDENCE else _OVERLAP_DISTANCE
    return all(_distance(box, other) > needed for other in others)


def _is_replaced_by(followed: _TrackedFace, new: _TrackedFace) -> bool:
    """Whether a confident new detection is the face that an unsure track is losing."""
    return (
        followed.confidence < _HIGH_CONFIDENCE <= new.confidence
        and _distance(followed.track.box, new.track.box) < _OVERLAP_DISTANCE
    )


def _distance(first: _Box, second: _Box) -> float:
    """The distance between two boxes' centres, in heights of the larger."""
    across, down = first[0] + first[2] - second[0] - second[2], first[1] + first[3] - second[1] - second[3]
    return math.hypot(across, down) / (2 * max(first[3] - first[1], second[3] - second[1]))


def _in_frame(box: _Box, pixels: UInt8) -> bool:
    return 0 <= box[0] + box[2] <= 2 * pixels.shape[1] and 0 <= box[1] + box[3] <= 2 * len(pixels)
