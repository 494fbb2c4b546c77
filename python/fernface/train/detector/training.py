"""Training the fern detector: the scan, then each network on what the steps before it let through."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fernface._core.fern_detector import FernDetector
from fernface._support.arrays import Float32
from fernface._support.boxes import iou
from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile
from fernface._support.progress import Progress, silent
from fernface._support.runtime import import_extra, thread_count
from fernface.datasets import BoxedImage
from fernface.detectors import Detector
from fernface.detectors.ferns import KIND, MIN_PROPOSAL_LOGIT_KEY, PROPOSAL_KEY, REFINEMENT_KEY, Ferns
from fernface.image import as_image
from fernface.train.common.checkpoints import fingerprint, resume
from fernface.train.detector.crops import CropPlanner
from fernface.train.detector.photos import Photo
from fernface.train.detector.scan import train_scan
from fernface.train.evaluation.detector import DetectionScores

# Proposals below the first logit are rejected. The refinement net is trained on negatives down to the second.
_MIN_PROPOSAL_LOGIT, _MINING_LOGIT = -1.0, -4.0
_BACKGROUND_IOU = 0.25
# The share of tight crops among the faces drawn for the scan and for each network. The scan gets few, since
# ferns would learn to look for their borders.
_TIGHT_SHARES = (0.06, 0.2, 0.25)


@dataclass(frozen=True)
class DetectorRecipe:
    """The settings of `train_detector`.

    Parameters
    ----------
    ferns : int, default 192
        The ferns in the scan, rounded down to a multiple of 8, and at least 8.
    windows : int, default 100_000
        The faces, and at most as many negatives, in each round of boosting.
    proposal_steps : int, default 20_000
        The batches of 256 crops on which the proposal net is trained.
    refinement_steps : int, default 60_000
        The same for the refinement net.
    false_per_image : float, default 0.07
        The false boxes per held-out photo at which the default threshold is set.
    """

    ferns: int = 192
    windows: int = 100_000
    proposal_steps: int = 20_000
    refinement_steps: int = 60_000
    false_per_image: float = 0.07


def train_detector(
    photos: Sequence[Photo],
    held_out: Sequence[BoxedImage] = (),
    recipe: DetectorRecipe | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    checkpoint: StrPath | None = None,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Detector:
    """Train the fern detector: the scan, then each network on the false positives of the steps before it.

    With the default recipe this takes about an hour of one core.

    Parameters
    ----------
    photos : sequence of Photo
        From `boxed_photos`, `background_photos`, `landmark_photos` and `crop_photos`. Some must come from the
        first two, which supply the negatives.
    held_out : sequence of BoxedImage, optional
        Other photos, on which the default threshold is set. Without them, or if they give too few false
        boxes, it is 0.5.
    recipe : DetectorRecipe, optional
        By default, that of the bundled model.
    seed : int, default 0
        Seeds every random choice.
    threads : int, optional
        By default, all cores.
    checkpoint : str or path, optional
        A file that is written after each of the three parts. A run with the same photos, recipe and seed
        resumes from it.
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
    ImportError
        Without the ``train`` extra.
    ValueError
        If the photos hold no faces or no negatives, or `checkpoint` comes from another run.
    """
    import_extra("torch", "train", "Training a detector")
    from fernface.train.detector.fitting import train_network
    from fernface.train.detector.networks import PROPOSAL_NET, REFINEMENT_NET

    recipe, threads = recipe or DetectorRecipe(), thread_count(threads)
    run = fingerprint([array for photo in photos for array in (photo.pixels, photo.faces)], (recipe, seed))
    metadata = {
        **(metadata or {}),
        "run": run,
        "recipe": {
            "ferns": recipe.ferns,
            "windows": recipe.windows,
            f"{PROPOSAL_KEY}_steps": recipe.proposal_steps,
            f"{REFINEMENT_KEY}_steps": recipe.refinement_steps,
            "false_per_image": recipe.false_per_image,
        },
        MIN_PROPOSAL_LOGIT_KEY: _MIN_PROPOSAL_LOGIT,
        "threshold": 0.5,
    }
    model = resume(checkpoint, ModelFile(KIND, {}, metadata))
    photos = [*photos, *(turned for photo in photos for turned in photo.turned())]
    parts = [
        ("scan", "scan", None, 0),
        (PROPOSAL_KEY, "proposal net", PROPOSAL_NET, recipe.proposal_steps),
        (REFINEMENT_KEY, "refinement net", REFINEMENT_NET, recipe.refinement_steps),
    ]
    for index, (key, name, architecture, steps) in enumerate(parts):
        if any(stored.startswith(key) for stored in model.arrays):
            continue
        planner = CropPlanner(photos, np.random.default_rng([seed, index]), _TIGHT_SHARES[index])
        if architecture is None:
            arrays = train_scan(planner, recipe.ferns, recipe.windows, threads, progress)
        else:
            earlier = FernDetector(
                model.group("scan"), [model.group(part[0]) for part in parts[1:index]], _MINING_LOGIT
            )
            negatives = mine_hard_negatives(earlier, planner, threads, progress)

            def report(step: int, name: str = name, steps: int = steps) -> None:
                progress(f"Training the {name}", step, steps)

            arrays = train_network(architecture, planner, negatives, steps, threads, report)
        model = ModelFile(KIND, {**model.arrays, **ModelFile.grouped(key, arrays)}, model.metadata)
        if checkpoint is not None:
            model.save(Path(checkpoint))
    return Detector(_with_threshold(model, held_out, recipe.false_per_image, threads))


def mine_hard_negatives(
    detector: FernDetector, planner: CropPlanner, threads: int, progress: Progress
) -> Float32:
    """Rows of photo, x, y, height, roll and hardness (0 to 1) for the false positives of `detector`."""
    photos = planner.photos
    sizes = planner.random.uniform(20, 32, len(photos))

    def mine(index: int) -> Float32:
        photo = photos[index]
        if photo.avoid is None and not np.isfinite(photo.faces[:, 4]).all():
            return np.empty((0, 6), np.float32)
        boxes, rows = detector.detect(photo.pixels, sizes[index], 0, 1)
        if photo.avoid is None:
            # Only parts of the one labelled face, and its whole head, are known not to be faces.
            x, y, _, height, _ = photo.faces[0]
            misfit = (rows[:, 3] < 0.45 * height) | (rows[:, 3] > 1.9 * height)
            false = misfit & (np.hypot(rows[:, 0] - x, rows[:, 1] - y) < 0.45 * height)
        else:
            false = (iou(boxes, photo.avoid) < _BACKGROUND_IOU).all(axis=1)
        return np.insert(rows[false][:, [0, 1, 3, 4, 5]], 0, index, axis=1)

    found = []
    with ThreadPoolExecutor(threads) as pool:
        for rows in pool.map(mine, range(len(photos))):
            found.append(rows)
            progress("Mining negatives", len(found), len(photos))
    if not any(len(rows) for rows in found):
        raise ValueError("the photos gave no hard negatives: add more scenes or backgrounds")
    negatives = np.concatenate(found)
    # Hardness goes by rank, since the scan's scores and a network's logits have different scales.
    negatives[:, 5] = ((negatives[:, 5].argsort().argsort() + 1) / len(negatives)) ** 4
    return negatives


def _with_threshold(
    model: ModelFile, images: Sequence[BoxedImage], false_per_image: float, threads: int
) -> ModelFile:
    """The model with the default threshold that gives this many false boxes on the images."""
    detector = Ferns(model)
    detections = [detector.detect(as_image(image.path), 40, 0.01, threads) for image in images]
    threshold = DetectionScores.between(detections, images, 40).threshold_for(false_per_image)
    if not 0 < threshold < 1:
        return model
    return ModelFile(KIND, model.arrays, {**model.metadata, "threshold": round(threshold, 4)})
