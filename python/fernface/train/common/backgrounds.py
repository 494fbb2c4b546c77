"""Grey pictures that hold no face."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from fernface._support.arrays import Float32, UInt8
from fernface._support.boxes import iou
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.datasets import read_wider
from fernface.image import ImageLike, as_pil, walk_images

_MAX_SIDE = 640


def read_grey(image: ImageLike) -> Image.Image:
    return as_pil(image).convert("L")


def read_backgrounds(sources: Iterable[StrPath], progress: Progress = silent) -> list[UInt8]:
    """The pictures of folders, and pieces between the faces of the photos in WIDER lists."""
    backgrounds: list[UInt8] = []
    for source in map(Path, sources):
        before = len(backgrounds)
        for picture in map(read_grey, walk_images(source)) if source.is_dir() else _between_faces(source):
            picture.thumbnail((_MAX_SIDE, _MAX_SIDE))
            backgrounds.append(np.asarray(picture))
            progress("Reading backgrounds", len(backgrounds), None)
        if len(backgrounds) == before:
            raise ValueError(f"{source}: no pictures without faces found")
    return backgrounds


def _between_faces(listing: Path) -> Iterator[Image.Image]:
    random = np.random.default_rng(0)
    for photo in read_wider(listing):
        picture = read_grey(photo.path)
        sides = min(picture.size) * random.uniform(0.3, 0.7, (12, 1))
        corners = random.random((12, 2)) * (picture.size - sides)
        squares: Float32 = np.hstack([corners, corners + sides]).astype(np.float32)
        for square in squares[~iou(squares, photo.boxes).any(axis=1)][:2]:
            yield picture.crop(square.round().tolist())
