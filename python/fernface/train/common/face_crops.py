"""Training faces cut out and shrunk, so that large photos cost no memory."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from fernface._support.arrays import Float32, UInt8
from fernface._support.boxes import tight_boxes
from fernface._support.progress import Progress
from fernface.datasets import LandmarkSet
from fernface.image import as_image
from fernface.layouts import IBUG_68
from fernface.train.common.turning import random_turned_view

# Faces keep up to this many pixels, and this many face sizes on each side of their centre.
_FACE_PIXELS, _REACH = 160, 1.2


def cut_faces(faces: LandmarkSet, mode: str, threads: int, progress: Progress) -> tuple[list[UInt8], Float32]:
    """Each face with a margin, in Pillow's mode "L" or "RGB", and its landmarks on that crop."""
    crops, shapes = [], []
    pool = ThreadPoolExecutor(threads)
    try:
        for crop, shape in pool.map(_cut, faces.paths, faces.landmarks, [mode] * len(faces)):
            crops.append(crop)
            shapes.append(shape)
            progress("Reading faces", len(crops), len(faces))
    finally:
        pool.shutdown(cancel_futures=True)
    return crops, np.array(shapes, np.float32)


def with_turned_views(
    crops: list[UInt8], shapes: Float32, per_face: float, seed: int, progress: Progress
) -> tuple[list[UInt8], Float32]:
    """The faces, and after them views of random ones turned further to the side."""
    if shapes.shape[1] != IBUG_68.size:
        raise ValueError(f"turned views need {IBUG_68.size} points a face, got {shapes.shape[1]}")
    random, views = np.random.default_rng(seed), []
    chosen = np.resize(random.permutation(len(crops)), math.ceil(per_face * len(crops)))
    for face in chosen:
        views.append(random_turned_view(crops[face], shapes[face], random))
        progress("Turning faces", len(views), len(chosen))
    return [*crops, *(view[0] for view in views)], np.concatenate([shapes, [view[1] for view in views]])


def _cut(path: Path, shape: Float32, mode: str) -> tuple[UInt8, Float32]:
    picture = Image.fromarray(as_image(path))
    low, high = tight_boxes(shape).reshape(2, 2)
    centre, size = (low + high) / 2, float((high - low).mean())
    corner = (centre - _REACH * size).clip(0, picture.size).astype(int)
    extent = np.ceil(centre + _REACH * size).clip(0, picture.size).astype(int) - corner
    if min(high - low) < 1 or extent.min() < 2:
        raise ValueError(f"{path}: its landmarks lie outside the image, or span less than a pixel")
    shrunk = np.ceil(extent * min(1, _FACE_PIXELS / size)).astype(int)
    picture = picture.crop((*corner.tolist(), *(corner + extent).tolist())).convert(mode)
    picture = picture.resize(shrunk.tolist(), Image.Resampling.BICUBIC)
    return np.asarray(picture), (shape - corner + 0.5) * shrunk / extent - 0.5
