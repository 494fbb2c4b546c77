"""Training the fern detector: the scan, then each network on what the steps before it let through."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fernface._core.fern_detector import FernDetector
from fernface._support.arrays import Float32
from fernface._support.boxes import overlaps
from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile
from fernface._support.progress import Progress, silent
from fernface._support.runtime import import_extra, thread_count
from fernface.datasets import BoxedImage
from fernface.detectors.ferns import KIND, Ferns
from fernface.image import as_image
from fernface.train.common.checkpoints import fingerprint, resume
from fernface.train.detector.crops import CropPlanner
from fernface.train.detector.photos import Photo
from fernface.train.detector.scan import train_scan
from fernface.train.evaluation.detector import DetectionScores

# The sifter passes on what has these log-odds; the judge trains on a wider net than that.
_LEAST_FIRST_ODDS, _MINING_ODDS = -1.0, -4.0
_BACKGROUND_OVERLAP = 0.25
# Of the faces drawn for each part. Ferns would learn to look for the edges of tight crops.
_TIGHT_SHARES = (0.06, 0.2, 0.25)


@dataclass(frozen=True)
class DetectorRecipe:
    ferns: int = 192
    windows: int = 100_000  # faces, and as many negatives, in each round of ferns
    sifter_steps: int = 20_000
    judge_steps: int = 60_000
    false_per_image: float = 0.07  # on the held-out photos, at the default threshold


def train_detector(
    photos: Sequence[Photo],
    held_out: Sequence[BoxedImage] = (),
    recipe: DetectorRecipe | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    checkpoint: StrPath | None = None,
    progress: Progress = silent,
    notes: Mapping[str, Any] | None = None,
) -> ModelFile:
    """Train on `photos`, and set the default threshold on `held_out`. Save the result for `Detector`.

    The file `checkpoint` is written after each of the three parts, and the same run resumes from it.
    """
    import_extra("torch", "train", "Training a detector")
    from fernface.train.detector.fitting import train_network
    from fernface.train.detector.networks import JUDGE, SIFTER

    recipe, threads = recipe or DetectorRecipe(), thread_count(threads)
    run = fingerprint([array for photo in photos for array in (photo.pixels, photo.faces)], (recipe, seed))
    metadata = {
        **(notes or {}),
        "run": run,
        "recipe": asdict(recipe),
        "least_first_odds": _LEAST_FIRST_ODDS,
        "threshold": 0.5,
    }
    model = resume(checkpoint, ModelFile(KIND, {}, metadata))
    photos = [*photos, *(turned for photo in photos for turned in photo.turned())]
    parts = [("scan", None, 0), ("sifter", SIFTER, recipe.sifter_steps), ("judge", JUDGE, recipe.judge_steps)]
    for index, (name, design, steps) in enumerate(parts):
        if any(key.startswith(name) for key in model.arrays):
            continue
        planner = CropPlanner(photos, np.random.default_rng([seed, index]), _TIGHT_SHARES[index])
        if design is None:
            arrays = train_scan(planner, recipe.ferns, recipe.windows, threads, progress)
        else:
            earlier = FernDetector(
                model.group("scan"), [model.group(part[0]) for part in parts[1:index]], _MINING_ODDS
            )
            negatives = false_candidates(earlier, planner, threads, progress)

            def report(step: int, name: str = name, steps: int = steps) -> None:
                progress(f"Training the {name}", step, steps)

            arrays = train_network(design, planner, negatives, steps, threads, report)
        model = ModelFile(KIND, {**model.arrays, **ModelFile.grouped(name, arrays)}, model.metadata)
        if checkpoint is not None:
            model.save(Path(checkpoint))
    return calibrated(model, held_out, recipe.false_per_image, threads)


def false_candidates(
    detector: FernDetector, planner: CropPlanner, threads: int, progress: Progress
) -> Float32:
    """Rows of photo, x, y, height, roll and belief for what `detector` passes on that is no face."""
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
            false = (overlaps(boxes, photo.avoid) < _BACKGROUND_OVERLAP).all(axis=1)
        return np.insert(rows[false][:, [0, 1, 3, 4, 5]], 0, index, axis=1)

    found = []
    with ThreadPoolExecutor(threads) as pool:
        for rows in pool.map(mine, range(len(photos))):
            found.append(rows)
            progress("Mining negatives", len(found), len(photos))
    if not any(len(rows) for rows in found):
        raise ValueError("the photos gave no hard negatives: add more scenes or backgrounds")
    negatives = np.concatenate(found)
    # By rank, since the scan's votes and a network's odds have different scales.
    negatives[:, 5] = ((negatives[:, 5].argsort().argsort() + 1) / len(negatives)) ** 4
    return negatives


def calibrated(
    model: ModelFile, images: Sequence[BoxedImage], false_per_image: float, threads: int
) -> ModelFile:
    """The model with the default threshold that gives this many false boxes on the images."""
    detector = Ferns(model)
    detections = [detector.detect(as_image(image.path), 40, 0.01, threads) for image in images]
    threshold = DetectionScores.between(detections, images, 40).threshold_for(false_per_image)
    if not 0 < threshold < 1:
        return model
    return ModelFile(KIND, model.arrays, {**model.metadata, "threshold": round(threshold, 4)})
