"""Training the area-filter detector."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fernface._support.arrays import Float32, UInt8
from fernface._support.modelfile import ModelFile
from fernface._support.progress import Progress, silent
from fernface.datasets import LandmarkSet
from fernface.detectors import Detector
from fernface.detectors.area_filters import KIND, AreaFilters
from fernface.train.area_filters.cascade import fit_classifier
from fernface.train.area_filters.samples import (
    CLASSIFIERS,
    EYE_DISTANCE,
    SQUARES,
    near_frontal,
    points_and_parts,
    sample_backgrounds,
    sample_faces,
    upright_shapes,
)

_MIN_FACES, _MIN_BACKGROUNDS = 20, 4
_BACKGROUND_SAMPLES = 2_000_000
_HELD_OUT = 4  # every fourth background sets the threshold
_FALSE_FACES_PER_MEGAPIXEL = 0.2
_MIN_HALF_SCORE_STRENGTH = 4.0
# WIDER FACE's box against the landmarks' tight one: its height, and how far its centre is raised.
_TALLER, _RAISED = 1.34, 0.18


def train_area_filters(
    faces: LandmarkSet,
    backgrounds: Sequence[UInt8],
    *,
    refine: bool = True,
    seed: int = 0,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Detector:
    """Train the area-filter detector (Naruniec 2014).

    Parameters
    ----------
    faces : LandmarkSet
        Faces with iBUG's 68 points. Only the nearly frontal ones are used, and there must be 20.
    backgrounds : sequence of uint8 arrays
        At least 4 pictures without faces. Every fourth is held out to set the scale of the scores.
    refine : bool, default True
        Fit the classifiers' axes too. With False, they stay as the paper's modified LDA gives them.
    seed : int, default 0
        Seeds every random choice.
    metadata : mapping, optional
        Values that JSON can hold, to store in the model's metadata.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    Detector
        The trained detector.

    Raises
    ------
    ValueError
        If the faces have another layout, or there are too few faces, backgrounds or edges.
    """
    if faces.layout.size != 68:
        raise ValueError(f"faces: expected 68 points, got {faces.layout.size}")
    faces = near_frontal(faces)
    if len(faces) < _MIN_FACES or len(backgrounds) < _MIN_BACKGROUNDS:
        raise ValueError(
            f"expected at least {_MIN_FACES} nearly frontal faces and {_MIN_BACKGROUNDS} backgrounds, "
            f"got {len(faces)} and {len(backgrounds)}"
        )
    random = np.random.default_rng(seed)
    samples = sample_faces(faces, random, progress)
    if min(map(len, samples.positives)) < _MIN_FACES:
        raise ValueError("faces: the images have too few edges at the annotated points")
    learned = [picture for index, picture in enumerate(backgrounds) if index % _HELD_OUT]
    pool = np.vstack([samples.others, sample_backgrounds(learned, _BACKGROUND_SAMPLES, random, progress)])
    classifiers = []
    for index, (positives, targets) in enumerate(zip(samples.positives, samples.targets, strict=True)):
        usable = np.pad(
            samples.clear_of[:, index], (0, len(pool) - len(samples.others)), constant_values=True
        )
        classifiers.append(fit_classifier(positives, targets, pool, np.flatnonzero(usable), refine, random))
        progress("Fitting classifiers", index + 1, CLASSIFIERS)
    names = "gates", "cascades", "heads"
    arrays = {
        name: np.stack(values) for name, values in zip(names, zip(*classifiers, strict=True), strict=True)
    }
    arrays |= {"squares": SQUARES, **_reference_graph(faces)}
    metadata = {**(metadata or {}), "faces": len(faces), "seed": seed, "eye_distance": EYE_DISTANCE}
    draft = AreaFilters(ModelFile(KIND, arrays, {**metadata, "even_strength": 1}))
    strength = _half_score_strength(draft, backgrounds[::_HELD_OUT])
    return Detector(ModelFile(KIND, arrays, {**metadata, "even_strength": strength}))


def _reference_graph(faces: LandmarkSet) -> dict[str, Float32]:
    """The mean face's points, parts and box, with its eyes one unit apart."""
    shapes = upright_shapes(faces.landmarks)[0]
    shapes = np.vstack([shapes, -shapes[:, list(faces.layout.mirror)].conj()])
    points, parts = (positions.mean(axis=0) for positions in points_and_parts(shapes))
    top, bottom, right = (
        np.mean(ends) for ends in (shapes.imag.min(1), shapes.imag.max(1), shapes.real.max(1))
    )
    middle, half = (top + bottom) / 2 - _RAISED * (bottom - top), _TALLER * (bottom - top) / 2
    return {
        "points": np.column_stack([points.real, points.imag]).astype(np.float32),
        "parts": np.column_stack([parts.real, parts.imag]).astype(np.float32),
        "box": np.array([-right, middle - half, right, middle + half], np.float32),
    }


def _half_score_strength(draft: AreaFilters, backgrounds: Sequence[UInt8]) -> float:
    """The strength that will score 0.5, chosen to give the set rate of false faces."""
    scores = np.hstack([draft.find_parts(picture, 1, 0).scores for picture in backgrounds]).astype(np.float64)
    strengths = np.sqrt(np.sort(scores / (1 - scores)))[::-1]
    allowed = int(_FALSE_FACES_PER_MEGAPIXEL * sum(p.shape[0] * p.shape[1] for p in backgrounds) / 1e6)
    return round(max([_MIN_HALF_SCORE_STRENGTH, *strengths[allowed : allowed + 1].tolist()]), 2)
