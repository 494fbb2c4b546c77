"""The faces that an embedder is trained on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.alignment import align
from fernface.datasets.photos import is_held_out, read_photos
from fernface.embedding import templates

TEMPLATE, CROP_SIZE = "arcface", 112
_MIN_FACE = 32


@dataclass(frozen=True, eq=False)
class FaceCrops:
    crops: UInt8  # (N, 112, 112, 3) on ArcFace's template
    people: Sequence[str]  # the folder that each photo lay in; "" at the top of its source


def read_face_crops(
    source: StrPath,
    *,
    aligned: bool = False,
    template: str = "dlib",
    every_face: bool = True,
    hold_out: int = 0,
    progress: Progress = silent,
) -> FaceCrops:
    """The faces in a folder or zip archive of photos: all of them, or each photo's main one.

    With `aligned`, the pictures are crops on `template` already: "dlib", as FairFace's are, or "arcface".
    `hold_out=4` leaves out 4.jpg, 8.jpg and so on.
    """
    crops: list[UInt8] = []
    people: list[str] = []
    photos = read_photos(source, lambda name: not is_held_out(name, hold_out))
    for done, (name, image) in enumerate(photos):
        progress(f"Reading {source}", done, None)
        found = [_recropped(image, template)] if aligned else _detected(image, every_face)
        crops += found
        people += ["/".join(PurePosixPath(name).parts[:-1])] * len(found)
    if not crops:
        raise ValueError(f"{source}: no faces found")
    return FaceCrops(np.stack(crops), people)


def _recropped(image: UInt8, template: str) -> UInt8:
    if template == TEMPLATE and image.shape[:2] == (CROP_SIZE, CROP_SIZE):
        return image
    points = templates.five_points(template) * image.shape[1::-1] - 0.5
    return align(image, points, size=CROP_SIZE, border="edge")[0]


def _detected(image: UInt8, every_face: bool) -> list[UInt8]:
    from fernface.pipeline import find_faces, main_face

    faces = find_faces(image, min_size=_MIN_FACE, threads=1)
    faces = faces if every_face else main_face(faces, image)
    return list(templates.cut(image, faces.landmarks, faces.layout, TEMPLATE, CROP_SIZE)[0])
