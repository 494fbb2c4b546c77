"""What the commands `find`, `align` and `identify` do to one photo."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from fernface._support.arrays import UInt8
from fernface.alignment import align
from fernface.bulk.photos import Photo, Pictures
from fernface.detectors import Detector
from fernface.faces import Faces
from fernface.image import as_image, as_rgb, write_image
from fernface.landmarker import Landmarker
from fernface.pipeline import find_faces
from fernface.recognition import Match

if TYPE_CHECKING:
    from fernface.layouts import Layout
    from fernface.recognition import Roster


@dataclass(frozen=True)
class Find:
    """A record per face. With `pictures`, the photo is also saved with its faces drawn on it."""

    detector: Detector | None = None
    landmarker: Landmarker | None = None
    min_size: float | None = None
    pictures: Pictures | None = None

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.look(photo, threads)
        if self.pictures:
            write_image(self.pictures.path(photo, "faces.jpg"), _drawn(image, faces))
        return faces.to_records()

    def look(self, photo: Photo, threads: int) -> tuple[UInt8, Faces]:
        image = as_image(photo.path)
        return image, find_faces(
            image, min_size=self.min_size, detector=self.detector, landmarker=self.landmarker, threads=threads
        )

    def example(self) -> dict[str, Any]:
        return example_record((self.landmarker or Landmarker()).layout)


@dataclass(frozen=True)
class Align:
    """Saves a crop of each face that `find` gives, and adds its path to the face's record."""

    find: Find
    crops: Pictures
    method: str = "similarity"
    size: int = 112

    def __post_init__(self) -> None:
        # Refuses a bad method or size once, instead of on every photo.
        align(np.zeros((1, 1), np.uint8), Faces.empty(), self.method, self.size)

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.find.look(photo, threads)
        records = faces.to_records()
        for index, crop in enumerate(align(image, faces, self.method, self.size)):
            path = self.crops.path(photo, f"{index}.png", index)
            write_image(path, crop)
            records[index]["crop"] = str(path)
        return records

    def example(self) -> dict[str, Any]:
        return {**self.find.example(), "crop": ""}


@dataclass(frozen=True)
class Identify:
    """A name, a score and a box for each face that `find` gives."""

    roster: Roster
    find: Find = Find()
    pictures: Pictures | None = None

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.find.look(photo, threads)
        matches = self.roster.identify(image, faces)
        if self.pictures:
            drawn = _drawn(image, faces, [match.name or "unknown" for match in matches])
            write_image(self.pictures.path(photo, "names.jpg"), drawn)
        return [match.to_record() for match in matches]

    def example(self) -> dict[str, Any]:
        return Match("", 0.0, (0.0,) * 4).to_record()


def _drawn(image: UInt8, faces: Faces, labels: list[str] | None = None) -> UInt8:
    """Draws on the decoded photo itself where it can, since a copy of a large one is the run's peak."""
    from fernface.drawing import draw_faces

    picture = as_rgb(image, copy=not image.flags.carray)
    draw_faces(picture, faces, labels)
    return picture


def example_record(layout: Layout) -> dict[str, Any]:
    """The record of a made-up face, from which a table takes its columns."""
    turns = np.arange(layout.size, dtype=np.float32)
    points = np.column_stack([np.cos(turns), np.sin(turns)])[None] * 50
    one = np.ones(1, np.float32)
    record = Faces(np.zeros((1, 4), np.float32), one, points, one, layout).to_records()[0]
    return {**record, "pose": [0.0] * 3} if "pose" in record else record
