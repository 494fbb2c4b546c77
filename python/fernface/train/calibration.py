"""Measuring how often strangers look alike to an embedder."""

from collections.abc import Iterator

import numpy as np

import fernface
from fernface.arrays import Float32, UInt8
from fernface.datasets.photos import is_held_out, read_photos
from fernface.embedding.calibration import MAX_FACES, Calibration
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.faces import Faces
from fernface.files import StrPath
from fernface.progress import Progress, silent
from fernface.subject import main_face


def calibrate(
    embedder: Embedder | StrPath, photos: StrPath, *, held_out: int = 0, progress: Progress = silent
) -> Calibration:
    """From a folder or zip archive with one photo each of many people that the model has not seen.

    `held_out=4` takes only 4.jpg, 8.jpg and so on: the files that training leaves out.
    """
    embedder = as_embedder(embedder)
    vectors: list[Float32] = []
    for _, pixels, face in stranger_faces(photos, held_out):
        progress("Embedding", len(vectors), None)
        vectors.append(embedder.embed(pixels, face)[0])
        if len(vectors) == MAX_FACES:
            break
    return Calibration.measure(np.array(vectors), embedder.fingerprint)


def stranger_faces(photos: StrPath, held_out: int = 0) -> Iterator[tuple[str, UInt8, Faces]]:
    """The name, pixels and main face of each photo in which a face is found."""
    for name, pixels in read_photos(photos, lambda name: not held_out or is_held_out(name, held_out)):
        faces = fernface.find_faces(pixels, threads=1)
        if len(faces):
            yield name, pixels, main_face(faces, pixels)
