"""Which face a portrait is of."""

import os
from typing import TypeAlias

import numpy as np

import fernface
from fernface.arrays import UInt8
from fernface.boxes import areas
from fernface.faces import Faces

# An index in the order of `find_faces`, "largest", a `Faces` of one, or None for the only face.
FaceChoice: TypeAlias = int | str | Faces | None


def main_face(faces: Faces, pixels: UInt8) -> Faces:
    """The face that is largest, surest and nearest the middle, or none if there is none."""
    if len(faces) < 2:
        return faces
    size = np.array(pixels.shape[1::-1])
    offsets = (faces.boxes[:, :2] + faces.boxes[:, 2:]) / size - 1
    prominence = np.sqrt(areas(faces.boxes)) * np.exp(-2 * (offsets**2).sum(axis=1))
    return faces[int(np.argmax(prominence * faces.scores * faces.confidence))]


def choose_face(pixels: UInt8, choice: FaceChoice, source: object = None) -> Faces:
    """One face, or an error that says why there is none. It names `source` if that is a path."""
    where = os.fspath(source) if isinstance(source, (str, os.PathLike)) else "image"
    if isinstance(choice, Faces):
        if len(choice) != 1:
            raise ValueError(f"face: expected one face, got {len(choice)}")
        return choice
    if not (isinstance(choice, (int, np.integer)) or choice is None or choice == "largest"):
        raise ValueError(f"face: expected an index, 'largest' or one face, got {choice!r}")
    faces = fernface.find_faces(pixels)
    if not len(faces):
        raise ValueError(f"{where}: no face found")
    if isinstance(choice, str):
        return faces[int(areas(faces.boxes).argmax())]
    if choice is None and len(faces) > 1:
        raise ValueError(f"{where}: {len(faces)} faces found; choose one by its index, or the largest")
    if not 0 <= (choice or 0) < len(faces):
        raise ValueError(f"{where}: there is no face {choice}; the faces are 0 to {len(faces) - 1}")
    return faces[int(choice or 0)]
