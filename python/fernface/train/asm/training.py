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
from fernface.landmarker import ACTIVE_SHAPE_KIND, Landmarker
from fernface.train.asm.profiles import learn_level
from fernface.train.common.face_crops import cut_faces
from fernface.train.evaluation.landmarks import noisy_boxes

# Each level's face size in pixels, its share of the modes, and its most iterations.
LEVELS = ((24, 0.2, 5), (36, 0.4, 3), (60, 0.75, 3), (104, 1.0, 3))
_POSE_MODES, _STARTS = 4, 3
_POSE_SPREAD = 0.15  # how far a level expects to move the face, in face sizes
_JUDGED_FACES, _GOOD_FIT = 200, 0.06


def train_asm(
    faces: LandmarkSet,
    modes: int = 45,
    *,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = silent,
    notes: Mapping[str, Any] | None = None,
) -> Landmarker:
    """Train for the faces' layout, with at most `modes` modes of shape. `notes` go into the metadata."""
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
    mean, basis, variances = _distribution(shapes, modes)
    arrays = {"mean": mean.astype(np.float32), "basis": basis.astype(np.float32)}
    arrays.update(_settings(len(basis) - _POSE_MODES), variances=variances.astype(np.float32))
    rng = np.random.default_rng(seed)
    for index, (size, _, _) in enumerate(LEVELS):
        progress("Learning profiles", index, len(LEVELS))
        level = learn_level(crops, shapes, mean, faces.layout, size, rng)
        arrays.update(ModelFile.grouped(f"level{index}", level))
    metadata = {**(notes or {}), "layout": faces.layout.to_dict(), "levels": len(LEVELS), "judge": [-1, 0]}
    metadata["starts"] = _STARTS
    model = ModelFile(ACTIVE_SHAPE_KIND, arrays, metadata)
    judged = rng.integers(len(crops), size=_JUDGED_FACES)
    judge = _judge(Landmarker(model), [crops[row] for row in judged], shapes[judged], seed)
    return Landmarker(replace(model, metadata={**metadata, "judge": judge}))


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


def _distribution(shapes: Float32, modes: int) -> tuple[Float64, Float64, Float64]:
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


def _judge(raw: Landmarker, crops: Sequence[UInt8], shapes: Float32, seed: int) -> list[float]:
    """The slope and bias from mean profile cost to the log-odds of a good fit."""
    from scipy.special import logit
    from sklearn.linear_model import LogisticRegression

    costs, good = [], []
    for noise in (0.04, 0.3):
        for crop, truth, box in zip(crops, shapes, noisy_boxes(shapes, noise, seed), strict=True):
            (found,), (belief,) = raw.predict(crop, box)
            costs.append([-logit(np.clip(belief, 1e-6, 1 - 1e-6))])
            good.append(
                np.linalg.norm(found - truth, axis=1).mean() < _GOOD_FIT * np.ptp(truth, axis=0).mean()
            )
    if len(set(good)) < 2:
        return [-1, 0]
    # Tenfold costs weaken the penalty, whose own parameter has different names in scikit-learn's releases.
    fit = LogisticRegression().fit(10 * np.array(costs), good)
    return [10 * float(fit.coef_[0, 0]), float(fit.intercept_[0])]
