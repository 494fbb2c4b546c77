"""What the commands that work on one face of a photo share."""

from collections.abc import Iterable
from pathlib import Path

import fernface as ff
from fernface.arrays import UInt8
from fernface.cli.recognition import face_choice
from fernface.subject import choose_face


def read_portrait(path: Path, face: str | None) -> tuple[UInt8, ff.Faces]:
    choice, image = face_choice(face), ff.read_image(path)
    return image, choose_face(image, choice, path)


def refuse_overwriting(outputs: Iterable[Path], *photos: Path) -> None:
    for output in outputs:
        if output.exists() and any(map(output.samefile, photos)):
            raise ValueError(f"{output}: is an input, and would be overwritten")
