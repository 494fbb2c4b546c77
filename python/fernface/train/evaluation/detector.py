"""How many labelled faces a detector finds, and how many false boxes it gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32, Floats
from fernface._support.boxes import iou
from fernface._support.progress import Progress, silent
from fernface.datasets import BoxedImage
from fernface.detectors.detector import Detector

_MATCH_IOU = 0.3


@dataclass(frozen=True, eq=False)
class DetectionScores:
    """A detector's results on labelled photos.

    A face counts if it is valid and at least the minimum size. It is found by a box with an intersection over
    union of 0.3 or more. A second box on it is false, and a box on any other labelled face counts neither
    way.

    Attributes
    ----------
    found : float array
        The score of each face that was found.
    false : float array
        The score of each false box.
    faces : int
        The number of faces that count.
    images : int
        The number of photos.
    """

    found: Floats
    false: Floats
    faces: int
    images: int

    @classmethod
    def between(
        cls, detections: Sequence[tuple[Float32, Float32]], images: Sequence[BoxedImage], min_size: float
    ) -> DetectionScores:
        """Match any detector's boxes to the labelled ones, best first.

        Parameters
        ----------
        detections : sequence of (boxes, scores)
            For each photo, what `Detector.detect` gives.
        images : sequence of BoxedImage
            The labels, in the same order.
        min_size : float
            The height in pixels of the smallest face that counts.

        Returns
        -------
        DetectionScores
            The matches.
        """
        found, false, faces = [], [], 0
        for (boxes, scores), image in zip(detections, images, strict=True):
            counted = image.valid & (image.boxes[:, 3] - image.boxes[:, 1] >= min_size)
            faces += int(counted.sum())
            unclaimed = counted.copy()
            order = np.argsort(-scores, kind="stable")
            for ious, score in zip(iou(boxes[order], image.boxes), scores[order], strict=True):
                if (ious[unclaimed] >= _MATCH_IOU).any():
                    unclaimed[np.argmax(ious * unclaimed)] = False
                    found.append(score)
                elif not (ious[~counted] >= _MATCH_IOU).any():
                    false.append(score)
        return cls(np.array(found), np.array(false), faces, len(images))

    def recall(self, threshold: float = -np.inf) -> float:
        """The share of the faces that were found.

        Parameters
        ----------
        threshold : float, optional
            Boxes that score less are ignored. By default, none is.

        Returns
        -------
        float
            From 0 to 1.
        """
        return float((self.found >= threshold).sum() / max(self.faces, 1))

    def false_per_image(self, threshold: float = -np.inf) -> float:
        """The rate of false boxes.

        Parameters
        ----------
        threshold : float, optional
            Boxes that score less are ignored. By default, none is.

        Returns
        -------
        float
            Their mean number on a photo.
        """
        return float((self.false >= threshold).sum() / max(self.images, 1))

    def threshold_for(self, false_per_image: float) -> float:
        """The lowest threshold that keeps the false boxes within a rate.

        Parameters
        ----------
        false_per_image : float
            The mean number of false boxes to allow on a photo.

        Returns
        -------
        float
            The threshold, or minus infinity if all the false boxes are within the rate.
        """
        ranked = np.sort(self.false)[::-1]
        allowed = int(false_per_image * self.images)
        return float(np.nextafter(ranked[allowed], np.inf)) if allowed < len(ranked) else -np.inf


def evaluate_detector(
    detector: Detector, images: Sequence[BoxedImage], min_size: float = 40, progress: Progress = silent
) -> DetectionScores:
    """Measure a detector's recall and false boxes on labelled photos.

    Parameters
    ----------
    detector : Detector
        The detector. Give it a low threshold to measure others afterwards.
    images : sequence of BoxedImage
        Photos with every face boxed, as `fernface.datasets.read_wider` gives them.
    min_size : float, default 40
        The height in pixels of the smallest face to look for and to count.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    DetectionScores
        The scores of the true and the false boxes.
    """
    detections = []
    for image in images:
        detections.append(detector.detect(image.path, min_size))
        progress("Detecting", len(detections), len(images))
    return DetectionScores.between(detections, images, min_size)
