"""Naruniec's bottom-up detector (2014), rebuilt from the paper's abstract."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fernface._core import area
from fernface._support.arrays import Bools, Float32, Ints, UInt8, finite_array
from fernface._support.modelfile import ModelFile
from fernface._support.runtime import thread_count
from fernface.detectors.detector import checked_min_size
from fernface.image import ImageLike, as_image

KIND = "area-filters"
LANES = 16  # the axes of a stage, and the outputs of a head
GATE_BLOCK = 4
PARTS = ("left_eye", "right_eye", "nose", "mouth")


class Point(NamedTuple):
    name: str
    part: int
    landmarks: tuple[int, ...]  # of iBUG's 68, whose mean it is
    classifier: int
    mirrored: bool = False


# Six mirror pairs and three points on the midline share nine classifiers.
POINTS = (
    Point("left_eye_outer", 0, (36,), 0),
    Point("left_eye_upper", 0, (37, 38), 1),
    Point("left_eye_inner", 0, (39,), 2),
    Point("left_eye_lower", 0, (40, 41), 3),
    Point("right_eye_outer", 1, (45,), 0, mirrored=True),
    Point("right_eye_upper", 1, (43, 44), 1, mirrored=True),
    Point("right_eye_inner", 1, (42,), 2, mirrored=True),
    Point("right_eye_lower", 1, (46, 47), 3, mirrored=True),
    Point("nose_left", 2, (31,), 4),
    Point("nose_base", 2, (33,), 5),
    Point("nose_right", 2, (35,), 4, mirrored=True),
    Point("mouth_left", 3, (48,), 6),
    Point("upper_lip", 3, (51,), 7),
    Point("mouth_right", 3, (54,), 6, mirrored=True),
    Point("lower_lip", 3, (57,), 8),
)
# A head gives x and y of the point, x and y of its part's centre, and the log of the scale.
HEAD_X = [0, 2]


@dataclass(frozen=True, eq=False)
class PartedFaces:
    """Faces with their `PARTS` and `POINTS`. What was not seen lies where the reference graph expects it."""

    boxes: Float32  # (N, 4)
    scores: Float32  # (N,)
    parts: Float32  # (N, 4, 2) centres
    parts_seen: Bools  # (N, 4)
    points: Float32  # (N, 15, 2)
    points_seen: Bools  # (N, 15)

    def __len__(self) -> int:
        return len(self.boxes)


class AreaFilters:
    def __init__(self, model: ModelFile) -> None:
        self._model = model
        arrays = model.arrays
        self._even_strength = float(model.metadata["even_strength"])
        if not 0 < self._even_strength < math.inf:
            raise ValueError("its even_strength is not positive")
        self._parts = finite_array(arrays["parts"], "parts", (len(PARTS), 2), np.float32)
        self._points = finite_array(arrays["points"], "points", (len(POINTS), 2), np.float32)
        squares = arrays["squares"]

        def per_point(name: str) -> Float32:
            """The nine classifiers' projections as fifteen; a mirrored one reads the mirrored squares."""
            stacked = np.stack([arrays[name][point.classifier] for point in POINTS]).astype(np.float32)
            stacked[mirrored, ..., : len(squares), :] = stacked[mirrored][..., mirror_order(squares), :]
            return stacked

        mirrored = [index for index, point in enumerate(POINTS) if point.mirrored]
        heads = per_point("heads")
        for column in HEAD_X:
            heads[mirrored, :, column] *= -1
        gate = np.pad(per_point("gates"), [(0, LANES - len(POINTS)), (0, 0), (0, 0)])
        self._native = area.Detector(
            squares,
            np.array([point.part for point in POINTS]),
            gate.reshape(LANES, gate.shape[1], -1, GATE_BLOCK).transpose(2, 1, 3, 0),
            per_point("cascades"),
            heads,
            float(model.metadata["eye_distance"]),
            self._parts,
            finite_array(arrays["box"], "box", (4,), np.float32),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._model,)

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        faces = self.find_parts(pixels, min_size, threshold, threads)
        return faces.boxes, faces.scores

    def find_parts(
        self,
        image: ImageLike,
        min_size: float | None = None,
        threshold: float | None = None,
        threads: int | None = None,
    ) -> PartedFaces:
        pixels = as_image(image)
        threshold = 0.5 if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold: expected 0 to 1, got {threshold}")
        least = self._even_strength * math.sqrt(threshold / max(1 - threshold, 1e-12))
        boxes, strengths, poses, parts, points = self._native.find(
            pixels, checked_min_size(min_size, pixels.shape), least, thread_count(threads)
        )
        scores = strengths**2 / (strengths**2 + np.float32(self._even_strength**2))
        return PartedFaces(
            boxes, scores, *_placed(parts, self._parts, poses), *_placed(points, self._points, poses)
        )


def mirror_order(squares: Ints) -> list[int]:
    """For each square (dx, dy, side), the index of its mirror image."""
    index = {(dx, dy, side): row for row, (dx, dy, side) in enumerate(squares.tolist())}
    return [index[-dx, dy, side] for dx, dy, side in squares.tolist()]


def _placed(sightings: Float32, reference: Float32, poses: Float32) -> tuple[Float32, Bools]:
    turn, shift = poses.view(np.complex64).T[:, :, None]
    expected = (turn * reference.view(np.complex64)[:, 0] + shift)[..., None].view(np.float32)
    seen = sightings[:, :, 2] > 0
    return np.where(seen[..., None], sightings[:, :, :2], expected), seen
