"""Training an Active Shape Model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fernface._support.arrays import Float32, Float64, UInt8
from fernface._support.boxes import tight_boxes
from fernface._support.modelfile import ModelFile
from fernface._support.progress import Progress, silent
from fernface._support.runtime import thread_count
from fernface.datasets import LandmarkSet
from fernface.geometry import procrustes
from fernface.landmarker import ACTIVE_SHAPE_KIND, CONFIDENCE_KEY, Landmarker
from fernface.train.asm.profiles import learn_level
from fernface.train.common.face_crops import cut_faces
from fernface.train.evaluation.landmarks import noisy_boxes

# Each level's face size in pixels, its share of the modes, and its most iterations.
LEVELS = ((24, 0.2, 5), (36, 0.4, 3), (60, 0.75, 3), (104, 1.0, 3))
_POSE_MODES, _STARTS = 4, 3
_POSE_SPREAD = 0.15  # how far a level expects to move the face, in face sizes
_CONFIDENCE_FACES = 200
_GOOD_FIT = 0.06  # the largest mean error of a good fit, in face sizes


def train_asm(
    faces: LandmarkSet,
    modes: int = 45,
    *,
    seed: int = 0,
    threads: int | None = None,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Landmarker:
    """Train an Active Shape Model (Cootes et al. 1995) for the faces' layout.

    Parameters
    ----------
    faces : LandmarkSet
        At least two faces. They are also mirrored if the layout has mirror pairs.
    modes : int, default 45
        The most modes of shape that the point distribution model keeps.
    seed : int, default 0
        Seeds every random choice.
    threads : int, optional
        For reading the faces. By default, all cores.
    metadata : mapping, optional
        Values that JSON can hold, to store in the model's metadata.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    Landmarker
        The trained model.

    Raises
    ------
    ValueError
        If there are fewer than two faces, `modes` is below 1, or a face's landmarks lie outside its image.
    """
    if modes < 1:
        raise ValueError(f"modes: expected 1 or more, got {modes}")
    if len(faces) < 2:
        raise ValueError(f"training needs at least two faces, got {len(faces)}")
    crops, shapes = cut_faces(faces, "L", thread_count(threads), progress)
    if faces.layout.mirror:
        mirrored = shapes[:, faces.layout.mirror]
        mirrored[:, :, 0] = np.array([[crop.shape[1] - 1] for crop in crops]) - mirrored[:, :, 0]
        crops, shapes = (
            [*crops, *(crop[:, ::-1].copy() for crop in crops)],
            np.concatenate([shapes, mirrored]),
        )
    mean, basis, variances = _point_distribution_model(shapes, modes)
    arrays = {"mean": mean.astype(np.float32), "basis": basis.astype(np.float32)}
    arrays.update(_settings(len(basis) - _POSE_MODES), variances=variances.astype(np.float32))
    rng = np.random.default_rng(seed)
    for index, (size, _, _) in enumerate(LEVELS):
        progress("Learning profiles", index, len(LEVELS))
        level = learn_level(crops, shapes, mean, faces.layout, size, rng)
        arrays.update(ModelFile.grouped(f"level{index}", level))
    metadata = {
        **(metadata or {}),
        "layout": faces.layout.to_dict(),
        "levels": len(LEVELS),
        CONFIDENCE_KEY: [-1, 0],
        "starts": _STARTS,
    }
    model = ModelFile(ACTIVE_SHAPE_KIND, arrays, metadata)
    chosen = rng.integers(len(crops), size=_CONFIDENCE_FACES)
    confidence = _fit_confidence(Landmarker(model), [crops[row] for row in chosen], shapes[chosen], seed)
    return Landmarker(replace(model, metadata={**metadata, CONFIDENCE_KEY: confidence}))


def with_modes(asm: Landmarker, modes: int) -> Landmarker:
    """The same model held to its first `modes` modes of shape, with no training."""
    if asm._file.kind != ACTIVE_SHAPE_KIND:
        raise ValueError(f"asm: expected an Active Shape Model, got {asm}")
    arrays = dict(asm._file.arrays)
    if not 1 <= modes <= len(arrays["basis"]) - _POSE_MODES:
        raise ValueError(f"modes: expected 1 to {len(arrays['basis']) - _POSE_MODES}, got {modes}")
    arrays.update(_settings(modes))
    return Landmarker(replace(asm._file, arrays=arrays))


def _settings(modes: int) -> dict[str, Any]:
    return {
        f"level{index}.settings": np.array([size, np.ceil(share * modes), iterations], np.int32)
        for index, (size, share, iterations) in enumerate(LEVELS)
    }


def _point_distribution_model(shapes: Float32, modes: int) -> tuple[Float64, Float64, Float64]:
    """The mean shape of unit size, and orthonormal modes with their variances: pose first."""
    centred, aligned = procrustes(shapes)
    low, high = tight_boxes(centred).reshape(2, 2)
    size = (high - low).mean()
    moves = [np.broadcast_to(axis, centred.shape) for axis in np.eye(2)] + [
        centred,
        centred[:, ::-1] * [-1, 1],
    ]
    pose = np.array([move.ravel() / np.linalg.norm(move) for move in moves])
    residuals = (aligned - centred).reshape(len(shapes), -1) / size
    residuals -= residuals @ pose.T @ pose
    _, spreads, axes = np.linalg.svd(residuals / np.sqrt(len(shapes)), full_matrices=False)
    kept = min(modes, int((spreads > 1e-5).sum()))
    variances = np.concatenate([[_POSE_SPREAD**2 * len(centred)] * _POSE_MODES, spreads[:kept] ** 2])
    return (centred - (low + high) / 2) / size, np.vstack([pose, axes[:kept]]), variances


def _fit_confidence(raw: Landmarker, crops: Sequence[UInt8], shapes: Float32, seed: int) -> list[float]:
    """The slope and bias from mean profile cost to the logit of a good fit."""
    from scipy.special import logit
    from sklearn.linear_model import LogisticRegression

    costs, good = [], []
    for noise in (0.04, 0.3):
        for crop, truth, box in zip(crops, shapes, noisy_boxes(shapes, noise, seed), strict=True):
            (found,), (probability,) = raw.predict(crop, box)
            costs.append([-logit(np.clip(probability, 1e-6, 1 - 1e-6))])
            good.append(
                np.linalg.norm(found - truth, axis=1).mean() < _GOOD_FIT * np.ptp(truth, axis=0).mean()
            )
    if len(set(good)) < 2:
        return [-1, 0]
    # Tenfold costs weaken the penalty, whose own parameter has different names in scikit-learn's releases.
    fit = LogisticRegression().fit(10 * np.array(costs), good)
    return [10 * float(fit.coef_[0, 0]), float(fit.intercept_[0])]
