"""The places where a run's pictures go."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath
from fernface._support.signature import is_signed, require_replaceable, signing
from fernface.bulk.photos import Photo, Photos
from fernface.image import IMAGE_SUFFIXES, write_image

_FILE_ENDING = re.compile(r"\.([a-z][a-z0-9]{2,3}|jsonl|parquet)", re.IGNORECASE)
# Users delete single crops, so the search for stale ones goes on past this many missing numbers.
_LONGEST_GAP = 16


class Pictures:
    """The place for the pictures that a job makes of each photo.

    Parameters
    ----------
    target : str or path
        A folder, which is made and repeats the inputs' tree. For one photo it may be an image's name.
    photos : Photos
        The run's inputs, which no picture may replace.
    overwrite : bool, default False
        Whether a picture may also replace a file that is not an earlier output of fernface.

    Raises
    ------
    ValueError
        If `target` lies among the inputs, or names a file although there may be several photos.
    FileExistsError
        If it names a file that may not be replaced.
    """

    def __init__(self, target: StrPath, photos: Photos, overwrite: bool = False) -> None:
        self._target, self._photos, self._overwrite = Path(target), photos, overwrite
        self._is_file = self._target.suffix.lower() in IMAGE_SUFFIXES and not self._target.is_dir()
        if not self._is_file:
            if _FILE_ENDING.fullmatch(self._target.suffix) and not self._target.is_dir():
                raise ValueError(
                    f"{target}: expected a folder for the pictures, or an ending such as .png or .jpg"
                )
            photos.reserve(target)
        elif not photos.is_one_file:
            raise ValueError(f"{target}: expected a folder, since there may be several photos")
        else:
            photos.protect(target)
            if not overwrite:
                require_replaceable(self._target)

    def path(self, photo: Photo, ending: str, index: int = 0) -> Path:
        """Name one picture of a photo.

        Parameters
        ----------
        photo : Photo
            The photo that it is made from.
        ending : str
            In a folder, this follows the photo's whole name, so that a.jpg and a.png stay apart.
        index : int, default 0
            If the target is a file, pictures after the first get this number, as in face-1.png.

        Returns
        -------
        Path
            Where to write it.

        Raises
        ------
        ValueError
            If that path lies among the inputs.
        """
        path = self._place(photo, ending, index)
        self._photos.protect(path)
        return path

    def save(self, photo: Photo, ending: str, pictures: Iterable[UInt8]) -> list[Path]:
        """Save a photo's pictures, and remove those beyond them that an earlier run made of it.

        Parameters
        ----------
        photo : Photo
            The photo that they are made from.
        ending : str
            As for `path`. If there may be several pictures, ``{}`` stands for their number.
        pictures : iterable of ndarray
            The pictures, perhaps none.

        Returns
        -------
        list of Path
            Where they were saved.

        Raises
        ------
        FileExistsError
            If one would replace a file that is not an earlier output. None is saved then.
        OSError
            If one cannot be written.
        """
        planned = {self.path(photo, ending.format(n), n): picture for n, picture in enumerate(pictures)}
        for index, path in enumerate(planned):
            if not (self._overwrite or is_signed(path, self._kind(index))):
                require_replaceable(path)
        for index, (path, picture) in enumerate(planned.items()):
            with signing(self._kind(index)):
                write_image(path, picture)
        if "{}" in ending:
            self._remove_stale(photo, ending, len(planned))
        return list(planned)

    def _place(self, photo: Photo, ending: str, index: int) -> Path:
        if not self._is_file:
            return self._target / f"{photo.name}-{ending}"
        return self._target.with_stem(f"{self._target.stem}-{index}") if index else self._target

    def _kind(self, index: int) -> str:
        """Tells the second picture of face.png from a face-1.png that another run was asked for."""
        return "numbered" if self._is_file and index else ""

    def _remove_stale(self, photo: Photo, ending: str, start: int) -> None:
        gap = 0
        for index in itertools.count(start):
            path = self._place(photo, ending.format(index), index)
            gap = 0 if path.is_file() else gap + 1
            if gap > _LONGEST_GAP:
                return
            if not gap and (is_signed(path, self._kind(index)) or (self._overwrite and not self._is_file)):
                self._photos.protect(path)
                path.unlink()
