"""Refusing to enrol a face that is of no use, and saying what is wrong with it."""

import numpy as np

from fernface._support.arrays import Float32, UInt8
from fernface.alignment import align
from fernface.embedding import Embedder
from fernface.faces import Faces

LEAST_QUALITY = 0.5


class PoorFaceError(ValueError):
    """The face is at fault, and not the gallery."""


def refuse_useless(embedder: Embedder, vector: Float32, pixels: UInt8, face: Faces) -> None:
    """Quality decides. The measures of the picture only put the cause into words."""
    if embedder.calibration and (quality := embedder.calibration.quality(vector[None])[0]) < LEAST_QUALITY:
        raise PoorFaceError(
            f"the face is {_flaw(pixels, face)} to be recognised "
            f"(its quality is {quality:.2f}, and {LEAST_QUALITY} is needed)"
        )


def _flaw(pixels: UInt8, face: Faces) -> str:
    grey = align(pixels, face, size=56)[0, 16:52, 12:44].mean(axis=2)
    detail = np.abs(np.diff(grey, 2, axis=0)).mean() / (grey.std() + 1)
    flaws = {
        "too small": face.boxes[0, 3] - face.boxes[0, 1] < 32,
        "too dark": grey.mean() < 40,
        "too bright": grey.mean() > 230,
        "too blurred": detail < 0.13,
        "too far turned": face.layout.gives_pose and np.abs(face.pose[0, :2]).max() > 40,
    }
    return " and ".join(name for name, found in flaws.items() if found) or "too far covered or turned"
