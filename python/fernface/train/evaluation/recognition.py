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
    """The descriptors of some photos or videos.

    Attributes
    ----------
    rows : (N, D) float32 array
        A descriptor for each.
    undetected : list of Path
        The photos in which no face was found. They were described all the same, from the middle of the
        picture.
    """

    rows: Float32
    undetected: list[Path]


def describe_photos(
    paths: Sequence[Path],
    descriptor: Descriptor,
    detector: Detector | None = None,
    landmarker: Landmarker | None = None,
    progress: Progress = silent,
) -> Described:
    """Describe the main face of every photo. None is left out, since that would flatter the result.

    Parameters
    ----------
    paths : sequence of Path
        The photos.
    descriptor : Descriptor
        One from `fernface.describe`.
    detector : Detector, optional
        By default "ferns".
    landmarker : Landmarker, optional
        By default, the bundled one.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    Described
        A row for each photo, and the photos in which no face was found.
    """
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
    """Fit a copy of a classifier on some rows, and rank the people for each of the others.

    Parameters
    ----------
    classifier : scikit-learn classifier
        It must have ``decision_function``; ``class_scores`` is used instead if it has that too.
    rows : (N, D) float array
        The descriptors.
    people : sequence of str
        The person in each row.
    training : (N,) bool array
        The rows to fit on.
    probes : (N,) bool array, optional
        The rows to test, less the training ones. By default, all the others.

    Returns
    -------
    Identification
        The rank of each probe's true person.

    Raises
    ------
    ValueError
        If training has fewer than two people, there is no probe, or a probe's person has no training row.
    """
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
    """Describe each track that a list of pairs names: a photo, or the frames of a video.

    A track's row is the mean of its frames' rows, each scaled to unit length.

    Parameters
    ----------
    pairs : PairSet
        As `fernface.datasets.read_pairs` gives it.
    descriptor : Descriptor
        One from `fernface.describe`.
    detector : Detector, optional
        By default "ferns".
    landmarker : Landmarker, optional
        By default, the bundled one.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.
    frames : int, optional
        The most frames to use of each video, evenly spread. By default, all.

    Returns
    -------
    Described
        A row for each of ``pairs.tracks``, and the frames in which no face was found.
    """
    rows, undetected = [], []
    for done, track in enumerate(pairs.tracks):
        progress("Describing faces", done, len(pairs.tracks))
        step = -(-len(track) // (frames or len(track)))
        described = describe_photos(track[::step], descriptor, detector, landmarker)
        rows.append(unit_rows(described.rows).mean(axis=0))
        undetected += described.undetected
    return Described(np.array(rows), undetected)


def evaluate_verification(pairs: PairSet, rows: Float32) -> Verification:
    """Score each pair by the cosine between the rows of its two tracks.

    Parameters
    ----------
    pairs : PairSet
        As `fernface.datasets.read_pairs` gives it.
    rows : (N, D) float32 array
        A descriptor for each of ``pairs.tracks``, as from `describe_takes`.

    Returns
    -------
    Verification
        The scores, with their labels and folds.

    Raises
    ------
    ValueError
        Unless there are two folds or more, and pairs both of one person and of two.
    """
    unit = unit_rows(rows)
    return Verification(np.array([unit[a] @ unit[b] for a, b in pairs.pairs]), pairs.same, pairs.folds)
