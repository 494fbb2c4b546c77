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
    """Faces to train an embedder on.

    Attributes
    ----------
    crops : ndarray of shape (N, 112, 112, 3)
        RGB crops on ArcFace's template, as uint8.
    people : sequence of str
        The folder that each photo lay in; "" at the top of its source.
    """

    crops: UInt8
    people: Sequence[str]


def read_face_crops(
    source: StrPath,
    *,
    aligned: bool = False,
    template: str = "dlib",
    every_face: bool = True,
    held_out: int = 0,
    progress: Progress = silent,
) -> FaceCrops:
    """Read the faces in a folder or zip archive of photos.

    Parameters
    ----------
    source : str or path
        The folder or archive.
    aligned : bool, default False
        The pictures are crops on `template` already.
    template : {"dlib", "arcface"}, default "dlib"
        That of aligned pictures: FairFace's are on dlib's, and those of `align` on ArcFace's.
    every_face : bool, default True
        Take all faces of 32 pixels or more. Otherwise each photo's main one.
    held_out : int, default 0
        Leave out the files named by a multiple of this number, such as 8.jpg for 4.
    progress : callable, optional
        Called with the step's name, the work done and the total.

    Returns
    -------
    FaceCrops
        The crops, with each one's folder.

    Raises
    ------
    ValueError
        If no face is found.
    """
    crops: list[UInt8] = []
    people: list[str] = []
    photos = read_photos(source, lambda name: not is_held_out(name, held_out))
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
