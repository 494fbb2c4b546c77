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
LANES = 16  # the number of axes in a stage, and of outputs in a regression head
GATE_BLOCK = 4  # the core runs the first stage, the gate, on this many axes at a time
PARTS = ("left_eye", "right_eye", "nose", "mouth")


class Point(NamedTuple):
    """One of the 15 facial points that the detector looks for.

    Attributes
    ----------
    name : str
        Such as "left_eye_outer". Left and right are the image's.
    part : int
        The index in `PARTS` of the part that it votes for.
    landmarks : tuple of int
        The points of iBUG's 68 whose mean it is.
    classifier : int
        Which of the nine classifiers finds it.
    mirrored : bool
        Whether that classifier is applied to the mirror image.
    """

    name: str
    part: int
    landmarks: tuple[int, ...]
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
# A regression head gives x and y of the point, x and y of its part's centre, and the log of the scale.
# Mirroring negates these columns.
HEAD_X = [0, 2]


@dataclass(frozen=True, eq=False)
class PartedFaces:
    """Faces with their parts and points, best first. ``len`` gives their number, N.

    A part or point that was not seen lies where the reference graph expects it.

    Attributes
    ----------
    boxes : (N, 4) float32 array
        x0 y0 x1 y1 in pixels, from forehead to chin.
    scores : (N,) float32 array
        From 0 to 1.
    parts : (N, 4, 2) float32 array
        The centres of `PARTS`, in pixels.
    parts_seen : (N, 4) bool array
        Which parts were detected.
    points : (N, 15, 2) float32 array
        The positions of `POINTS`, in pixels.
    points_seen : (N, 15) bool array
        Which points were detected.
    """

    boxes: Float32
    scores: Float32
    parts: Float32
    parts_seen: Bools
    points: Float32
    points_seen: Bools

    def __len__(self) -> int:
        return len(self.boxes)


class AreaFilters:
    """The `Detector.backend` of an area-filter model.

    Parameters
    ----------
    model : ModelFile
        A model of the kind "area-filters".
    """

    def __init__(self, model: ModelFile) -> None:
        self._model = model
        arrays = model.arrays
        self._half_score_strength = float(model.metadata["even_strength"])
        if not 0 < self._half_score_strength < math.inf:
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
        """Boxes and scores for `Detector`."""
        faces = self.find_parts(pixels, min_size, threshold, threads)
        return faces.boxes, faces.scores

    def find_parts(
        self,
        image: ImageLike,
        min_size: float | None = None,
        threshold: float | None = None,
        threads: int | None = None,
    ) -> PartedFaces:
        """Find faces, with their eyes, noses and mouths.

        Parameters
        ----------
        image : ImageLike
            A path, a file's bytes, an open binary file, a PIL image or an array.
        min_size : float, optional
            The height of the smallest face, in pixels; the default is that of `Detector.detect`. Faces below
            about 60 pixels are never found.
        threshold : float, optional
            The lowest score to keep, 0 to 1. By default 0.5, whatever the `Detector` was given.
        threads : int, optional
            By default, all cores.

        Returns
        -------
        PartedFaces
            The faces, best first.

        Raises
        ------
        ValueError
            If `threshold` or `min_size` is out of range.

        Examples
        --------
        >>> import fernface as ff
        >>> found = ff.Detector("area-filters").backend.find_parts("photo.jpg")
        >>> found.parts[0].shape, found.points[0].shape
        ((4, 2), (15, 2))
        """
        pixels = as_image(image)
        threshold = 0.5 if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold: expected 0 to 1, got {threshold}")
        min_strength = self._half_score_strength * math.sqrt(threshold / max(1 - threshold, 1e-12))
        boxes, strengths, poses, parts, points = self._native.find(
            pixels, checked_min_size(min_size, pixels.shape), min_strength, thread_count(threads)
        )
        scores = strengths**2 / (strengths**2 + np.float32(self._half_score_strength**2))
        return PartedFaces(
            boxes, scores, *_placed(parts, self._parts, poses), *_placed(points, self._points, poses)
        )


def mirror_order(squares: Ints) -> list[int]:
    """For each square (dx, dy, side), the index of its mirror image."""
    index = {(dx, dy, side): row for row, (dx, dy, side) in enumerate(squares.tolist())}
    return [index[-dx, dy, side] for dx, dy, side in squares.tolist()]


def _placed(detected: Float32, reference: Float32, poses: Float32) -> tuple[Float32, Bools]:
    """Positions and whether each was seen, from x, y and weight; the graph's pose places the unseen."""
    turn, shift = poses.view(np.complex64).T[:, :, None]
    expected = (turn * reference.view(np.complex64)[:, 0] + shift)[..., None].view(np.float32)
    seen = detected[:, :, 2] > 0
    return np.where(seen[..., None], detected[:, :, :2], expected), seen
