"""The default detector: a fern scan, a proposal net and a refinement net, all in the C++ core."""

import math
from typing import Any

import numpy as np

from fernface._core.fern_detector import FernDetector
from fernface._support.arrays import Float32, UInt8
from fernface._support.modelfile import ModelFile
from fernface.detectors.base import FULL_SCAN, Detections, ScanSlice

KIND = "fern-detector"
# What model files call the two networks, and the logit below which a proposal is rejected.
PROPOSAL_KEY, REFINEMENT_KEY, MIN_PROPOSAL_LOGIT_KEY = "sifter", "judge", "least_first_odds"
# From x, y, width, height to x0 y0 x1 y1.
_UPRIGHT_CORNERS = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-0.5, 0, 0.5, 0], [0, -0.5, 0, 0.5]], np.float32)


class Ferns:
    """The back end for models of this kind. cpp/detect/fern_detector.hpp describes the method."""

    def __init__(self, model: ModelFile) -> None:
        self._model = model
        networks = [model.group(PROPOSAL_KEY), model.group(REFINEMENT_KEY)]
        self._native = FernDetector(model.group("scan"), networks, model.metadata[MIN_PROPOSAL_LOGIT_KEY])
        self._threshold = float(model.metadata["threshold"])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._model,)

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        return self.search(pixels, min_size, threshold, threads)[:2]

    def search(
        self,
        pixels: UInt8,
        min_size: float,
        threshold: float | None,
        threads: int,
        scan_slice: ScanSlice = FULL_SCAN,
    ) -> Detections:
        min_score = min(max(self._threshold if threshold is None else threshold, 1e-12), 1 - 1e-12)
        min_logit = math.log(min_score / (1 - min_score))
        # A row is x, y, width, height, roll and logit.
        boxes, rows = self._native.detect(pixels, min_size, min_logit, threads, *scan_slice)
        if not len(boxes):
            return Detections(boxes, rows[:, 5], boxes, None)
        corners = rows[:, :4] @ _UPRIGHT_CORNERS
        scores = (1 / (1 + np.exp(-rows[:, 5]))).astype(np.float32)
        return Detections(boxes, scores, corners, np.degrees(rows[:, 4]))
