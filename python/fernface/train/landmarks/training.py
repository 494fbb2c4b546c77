"""Training a shape cascade, one stage after another."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from fernface._core.landmark import TrainingSet
from fernface._support.arrays import Float32
from fernface._support.boxes import tight_boxes
from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile
from fernface._support.progress import Progress, silent
from fernface._support.runtime import thread_count
from fernface.datasets import LandmarkSet
from fernface.geometry import procrustes
from fernface.image import ImageLike, as_image
from fernface.landmarker import CONFIDENCE_KEY, Landmarker, cascade_from
from fernface.layouts import Layout
from fernface.layouts.outline import outlined_layout, with_outline
from fernface.train.common.checkpoints import fingerprint, resume
from fernface.train.common.face_crops import cut_faces, with_turned_views
from fernface.train.landmarks.correction import fit_correction
from fernface.train.landmarks.recipes import Recipe, default_recipe

_STORED_STARTS = 16
_TICKS = 100


def train_landmarker(
    faces: LandmarkSet,
    recipe: Recipe | None = None,
    *,
    backgrounds: Sequence[ImageLike] = (),
    seed: int = 0,
    threads: int | None = None,
    checkpoint: StrPath | None = None,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Landmarker:
    """Train a fern cascade (Cao et al. 2014) for the faces' layout.

    Parameters
    ----------
    faces : LandmarkSet
        Annotated faces, with any number of points.
    recipe : Recipe, optional
        By default, ``default_recipe()``.
    backgrounds : sequence of ImageLike, optional
        Pictures without faces. Without them, the confidence model learns almost only from starts that miss
        the face.
    seed : int, default 0
        Seeds every random choice.
    threads : int, optional
        By default, all cores. The model does not depend on it.
    checkpoint : str or path, optional
        A file that is written after each stage. A run with the same data, recipe and seed resumes from it.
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
        If there are no faces, a face's landmarks lie outside its image, a setting is out of range, or
        `checkpoint` comes from another run.

    Examples
    --------
    A toy model, from one face:

    >>> from pathlib import Path
    >>> import fernface as ff
    >>> found = ff.find_faces("photo.jpg")
    >>> faces = ff.datasets.LandmarkSet([Path("photo.jpg")], found.landmarks, found.layout)
    >>> landmarker = ff.train.train_landmarker(faces, ff.train.default_recipe(512, 64, 3))
    >>> landmarker.predict("photo.jpg", found.boxes)[0].shape
    (1, 68, 2)
    >>> landmarker.save("model.npz")
    """
    recipe = recipe or default_recipe()
    threads = thread_count(threads)
    if not len(faces) or not recipe.stages:
        raise ValueError("training needs at least one face and one stage")
    outlined = LandmarkSet(
        faces.paths, with_outline(faces.landmarks, faces.layout), outlined_layout(faces.layout)
    )
    crops, shapes = cut_faces(outlined, "RGB" if recipe.features == "msr" else "L", threads, progress)
    background_pixels = [as_image(picture) for picture in backgrounds]
    model = _untrained(shapes, faces.layout, recipe, seed, metadata or {})
    run = fingerprint([*crops, shapes, *background_pixels], (recipe, seed, model.metadata["layout"]))
    model = resume(checkpoint, replace(model, metadata={**model.metadata, "run": run}))
    mirror = outlined_layout(Layout(**model.metadata["layout"])).mirror
    real = with_turned = TrainingSet(crops, shapes, mirror, background_pixels, astuple(recipe.augmentation))
    if recipe.turned_views:
        more = with_turned_views(list(crops), shapes, recipe.turned_views, seed, progress)
        with_turned = TrainingSet(*more, mirror, background_pixels, astuple(recipe.augmentation))
    plans = [*recipe.stages, recipe.confidence]
    for index in range(model.metadata["stages"], len(plans)):
        is_confidence = index == len(recipe.stages)
        step = "Confidence" if is_confidence else f"Stage {index + 1} of {len(recipe.stages)}"

        def report(done: float, step: str = step, index: int = index) -> None:
            progress(step, int((index + done) * _TICKS), len(plans) * _TICKS)

        # Turned views teach where a face lies, but their points are too rough for the fine stages.
        examples = with_turned if is_confidence or index < len(recipe.stages) / 2 else real
        stage_seed = int(np.random.SeedSequence([seed, index]).generate_state(1)[0])
        stage, error = examples.train(
            cascade_from(model), plans[index], is_confidence, stage_seed, threads, report
        )
        stage["basis"] = stage["basis"].astype(np.float16)
        updated = dict(model.metadata)
        if not is_confidence:
            updated.update(stages=index + 1, errors=[*updated["errors"], round(error, 5)])
        name = CONFIDENCE_KEY if is_confidence else f"stage{index}"
        model = ModelFile(model.kind, {**model.arrays, **ModelFile.grouped(name, stage)}, updated)
        if checkpoint is not None and not is_confidence:
            model.save(checkpoint)
    if recipe.corrected:
        correction = fit_correction(cascade_from(model), model.arrays["starts"][0], crops, shapes)
        model = replace(model, arrays={**model.arrays, "correction": correction.astype(np.float16)})
    return Landmarker(model)


def _untrained(
    shapes: Float32, layout: Layout, recipe: Recipe, seed: int, extra: Mapping[str, Any]
) -> ModelFile:
    if mirror := outlined_layout(layout).mirror:
        shapes = np.concatenate([shapes, shapes[:, mirror] * np.array([-1, 1], np.float32)])
    mean, aligned = procrustes(shapes)
    others = aligned[np.random.default_rng(seed).integers(len(aligned), size=_STORED_STARTS - 1)]
    low, high = tight_boxes(mean).reshape(2, 2)
    starts = (np.concatenate([mean[None], others]) - (low + high) / 2) / (high - low).mean()
    metadata = {
        **extra,
        "layout": layout.to_dict(),
        "features": recipe.features,
        "weights": recipe.weights,
        "ring": recipe.ring,
        "starts": recipe.starts,
        "shape_entry": recipe.shape_entry,
        "stages": 0,
        "errors": [],  # of the training samples before each stage, in face sizes
    }
    return ModelFile("shape-cascade", {"starts": starts.astype(np.float32)}, metadata)
