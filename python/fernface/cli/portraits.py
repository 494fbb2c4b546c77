"""What the commands that work on one face of a photo share."""

from pathlib import Path

from fernface._support.arrays import UInt8
from fernface.cli.recognition import face_choice
from fernface.faces import Faces
from fernface.image import as_image
from fernface.pipeline import choose_face


def read_portrait(path: Path, face: str | None) -> tuple[UInt8, Faces]:
    choice, image = face_choice(face), as_image(path)
    return image, choose_face(image, choice, path)
