"""How many labelled faces a detector finds, and how many false boxes it gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32, Floats
from fernface._support.boxes import overlaps
from fernface._support.progress import Progress, silent
from fernface.datasets import BoxedImage
from fernface.detectors.detector import Detector

_MATCH = 0.3


@dataclass(frozen=True, eq=False)
class DetectionScores:
    """A face counts if it is valid and at least `min_size` high, and is found by a box with an
    intersection over union of 0.3. A box on any other labelled face counts neither way.
    """

    found: Floats  # the score of each face that was found
    false: Floats  # the score of each false box
    faces: int
    images: int

    @classmethod
    def between(
        cls, detections: Sequence[tuple[Float32, Float32]], images: Sequence[BoxedImage], min_size: float
    ) -> DetectionScores:
        found, false, faces = [], [], 0
        for (boxes, scores), image in zip(detections, images, strict=True):
            counted = image.valid & (image.boxes[:, 3] - image.boxes[:, 1] >= min_size)
            faces += int(counted.sum())
            unclaimed = counted.copy()
            order = np.argsort(-scores, kind="stable")
            for fits, score in zip(overlaps(boxes[order], image.boxes), scores[order], strict=True):
                if (fits[unclaimed] >= _MATCH).any():
                    unclaimed[np.argmax(fits * unclaimed)] = False
                    found.append(score)
                elif not (fits[~counted] >= _MATCH).any():
                    false.append(score)
        return cls(np.array(found), np.array(false), faces, len(images))

    def recall(self, threshold: float = -np.inf) -> float:
        return float((self.found >= threshold).sum() / max(self.faces, 1))

    def false_per_image(self, threshold: float = -np.inf) -> float:
        return float((self.false >= threshold).sum() / max(self.images, 1))

    def threshold_for(self, false_per_image: float) -> float:
        """The lowest threshold that gives no more false boxes than this."""
        ranked = np.sort(self.false)[::-1]
        allowed = int(false_per_image * self.images)
        return float(np.nextafter(ranked[allowed], np.inf)) if allowed < len(ranked) else -np.inf


def evaluate_detector(
    detector: Detector, images: Sequence[BoxedImage], min_size: float = 40, progress: Progress = silent
) -> DetectionScores:
    detections = []
    for image in images:
        detections.append(detector.detect(image.path, min_size))
        progress("Detecting", len(detections), len(images))
    return DetectionScores.between(detections, images, min_size)
