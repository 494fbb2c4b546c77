"""Running a descriptor and a classifier over a data set of people."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fernface._support.arrays import Bools, Float32, Floats, unit_rows
from fernface._support.progress import Progress, silent
from fernface.datasets import PairSet
from fernface.detectors.detector import Detector
from fernface.landmarker import Landmarker
from fernface.train.evaluation.scores import Identification, Verification

if TYPE_CHECKING:
    from fernface.describe import Descriptor


class Described(NamedTuple):
    rows: Float32
    undetected: list[Path]  # described all the same, from the middle of the picture


def describe_photos(
    paths: Sequence[Path],
    descriptor: Descriptor,
    detector: Detector | None = None,
    landmarker: Landmarker | None = None,
    progress: Progress = silent,
) -> Described:
    """A row for every photo. None is left out, since that would flatter the result."""
    from fernface.describe import locate

    rows, undetected = [], []
    for done, path in enumerate(paths):
        progress("Describing faces", done, len(paths))
        sample = locate(path, detector, landmarker, guess=True) if descriptor.needs_face else None
        if sample is not None and sample.face.scores[0] == 0:
            undetected.append(path)
        rows.append(descriptor.describe(sample or path).astype(np.float32))
    return Described(np.array(rows), undetected)


def evaluate_identification(
    classifier: Any, rows: Floats, people: Sequence[str], training: Bools, probes: Bools | None = None
) -> Identification:
    """Fit a copy of `classifier` on the `training` rows, and rank the people for each of the others."""
    from sklearn.base import clone

    labels, probes = np.asarray(people), ~training if probes is None else probes & ~training
    if len(set(labels[training])) < 2 or not probes.any():
        raise ValueError("expected training photos of two people or more, and at least one other photo")
    fitted = clone(classifier).fit(rows[training], labels[training])
    scores = getattr(fitted, "class_scores", fitted.decision_function)(rows[probes])
    return Identification.of(scores, fitted.classes_, labels[probes])


def describe_takes(
    pairs: PairSet,
    descriptor: Descriptor,
    detector: Detector | None = None,
    landmarker: Landmarker | None = None,
    progress: Progress = silent,
    frames: int | None = None,
) -> Described:
    """A row for each photo or video of the pairs. A video's is the mean over its frames' unit rows.

    `frames` limits how many of each video are used, evenly spread.
    """
    rows, undetected = [], []
    for done, take in enumerate(pairs.takes):
        progress("Describing faces", done, len(pairs.takes))
        step = -(-len(take) // (frames or len(take)))
        described = describe_photos(take[::step], descriptor, detector, landmarker)
        rows.append(unit_rows(described.rows).mean(axis=0))
        undetected += described.undetected
    return Described(np.array(rows), undetected)


def evaluate_verification(pairs: PairSet, rows: Float32) -> Verification:
    """Score each pair by the cosine between its takes' rows."""
    unit = unit_rows(rows)
    return Verification(np.array([unit[a] @ unit[b] for a, b in pairs.pairs]), pairs.same, pairs.folds)
