"""The default detector: a fern cascade and two tiny networks, all in the C++ core."""

import math
from typing import Any

import numpy as np

from fernface._core.fern_detector import FernDetector
from fernface._support.arrays import Float32, UInt8
from fernface._support.modelfile import ModelFile
from fernface.detectors.base import WHOLE, Detections, Share

KIND = "fern-detector"
# From x, y, width, height to x0 y0 x1 y1.
_UPRIGHT_CORNERS = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-0.5, 0, 0.5, 0], [0, -0.5, 0, 0.5]], np.float32)


class Ferns:
    def __init__(self, model: ModelFile) -> None:
        self._model = model
        networks = [model.group("sifter"), model.group("judge")]
        self._native = FernDetector(model.group("scan"), networks, model.metadata["least_first_odds"])
        self._threshold = float(model.metadata["threshold"])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._model,)

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        return self.search(pixels, min_size, threshold, threads)[:2]

    def search(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int, share: Share = WHOLE
    ) -> Detections:
        least = min(max(self._threshold if threshold is None else threshold, 1e-12), 1 - 1e-12)
        boxes, rows = self._native.detect(pixels, min_size, math.log(least / (1 - least)), threads, *share)
        if not len(boxes):
            return Detections(boxes, rows[:, 5], boxes, None)
        corners = rows[:, :4] @ _UPRIGHT_CORNERS
        scores = (1 / (1 + np.exp(-rows[:, 5]))).astype(np.float32)
        return Detections(boxes, scores, corners, np.degrees(rows[:, 4]))
