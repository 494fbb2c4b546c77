"""What the commands `find`, `align` and `identify` do to one photo."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from fernface._support.arrays import UInt8
from fernface.alignment import align
from fernface.bulk.photos import Photo
from fernface.bulk.pictures import Pictures
from fernface.detectors import Detector
from fernface.faces import Faces
from fernface.image import as_image, as_rgb
from fernface.landmarker import Landmarker
from fernface.pipeline import find_faces
from fernface.recognition import Match

if TYPE_CHECKING:
    from fernface.layouts import Layout
    from fernface.recognition import Snapshot


@dataclass(frozen=True)
class Find:
    """The job of ``fernface find``: each face's box, landmarks and pose, as `Faces.to_records` gives them.

    Parameters
    ----------
    detector : Detector, optional
        By default the bundled one.
    landmarker : Landmarker, optional
        By default the bundled one.
    min_size : float, optional
        The least face height in pixels; by default it suits each photo.
    pictures : Pictures, optional
        Where to save each photo with its faces drawn on it.
    """

    detector: Detector | None = None
    landmarker: Landmarker | None = None
    min_size: float | None = None
    pictures: Pictures | None = None

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.look(photo, threads)
        if self.pictures:
            self.pictures.save(photo, "faces.jpg", [_drawn(image, faces)])
        return faces.to_records()

    def look(self, photo: Photo, threads: int) -> tuple[UInt8, Faces]:
        """Read a photo and find its faces.

        Parameters
        ----------
        photo : Photo
            The photo to read.
        threads : int
            The threads to use.

        Returns
        -------
        image : ndarray of uint8, shape (H, W) or (H, W, 3)
            The upright photo.
        faces : Faces
            Its faces.
        """
        image = as_image(photo.path)
        return image, find_faces(
            image, min_size=self.min_size, detector=self.detector, landmarker=self.landmarker, threads=threads
        )

    def example(self) -> dict[str, Any]:
        """Give a made-up face's record, from which a table takes its columns.

        Returns
        -------
        dict
            It has every field that this job can give.
        """
        return example_record((self.landmarker or Landmarker()).layout)


@dataclass(frozen=True)
class Align:
    """The job of ``fernface align``: saves a crop of each face, and adds its path to the record as "crop".

    Parameters
    ----------
    find : Find
        Finds the faces.
    crops : Pictures
        Where to save the crops.
    method : str, default "similarity"
        One of `fernface.alignment.METHODS`.
    size : int, default 112
        The side of a crop in pixels.

    Raises
    ------
    ValueError
        If `align` would refuse the method or the size.

    Examples
    --------
    >>> import fernface as ff
    >>> photos = ff.bulk.Photos("photo.jpg")
    >>> job = ff.bulk.Align(ff.bulk.Find(), ff.bulk.Pictures("face.png", photos))
    >>> [face["crop"] for record in ff.bulk.run(job, photos) for face in record["faces"]]
    ['face.png']
    """

    find: Find
    crops: Pictures
    method: str = "similarity"
    size: int = 112

    def __post_init__(self) -> None:
        # Refuses a bad method or size once, instead of on every photo.
        align(np.zeros((1, 1), np.uint8), Faces.empty(), self.method, self.size)

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.find.look(photo, threads)
        paths = self.crops.save(photo, "{}.png", align(image, faces, self.method, self.size))
        return [{**record, "crop": str(path)} for record, path in zip(faces.to_records(), paths, strict=True)]

    def example(self) -> dict[str, Any]:
        """Give a made-up face's record, from which a table takes its columns.

        Returns
        -------
        dict
            It has every field that this job can give.
        """
        return {**self.find.example(), "crop": ""}


@dataclass(frozen=True)
class Identify:
    """The job of ``fernface identify``: each face's name, score, threshold, box and quality.

    Parameters
    ----------
    roster : Snapshot
        The gallery at one moment, as `Gallery.roster` gives it.
    find : Find, default Find()
        Finds the faces.
    pictures : Pictures, optional
        Where to save each photo with the names drawn on it.
    """

    roster: Snapshot
    find: Find = Find()
    pictures: Pictures | None = None

    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]:
        image, faces = self.find.look(photo, threads)
        matches = self.roster.identify(image, faces)
        if self.pictures:
            drawn = _drawn(image, faces, [match.name or "unknown" for match in matches])
            self.pictures.save(photo, "names.jpg", [drawn])
        return [match.to_record() for match in matches]

    def example(self) -> dict[str, Any]:
        """Give a made-up face's record, from which a table takes its columns.

        Returns
        -------
        dict
            It has every field that this job can give.
        """
        return Match("", 0.0, (0.0,) * 4, quality=0.0).to_record()


def _drawn(image: UInt8, faces: Faces, labels: list[str] | None = None) -> UInt8:
    """The photo with its faces, drawn in place if possible: a copy would double the peak memory."""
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
