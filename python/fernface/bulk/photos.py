"""The inputs of a run, and the places where its pictures may go."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fernface._support.files import StrPath
from fernface.image import IMAGE_SUFFIXES, walk_images

# Marks a folder of ours inside an input folder, which a later run may skip and write to again.
_MARKER = ".fernface-output"
_FILE_ENDING = re.compile(r"\.([a-z][a-z0-9]{2,3}|jsonl|parquet)", re.IGNORECASE)


class Photo(NamedTuple):
    """One input of a run.

    Parameters
    ----------
    path : str
        The path as the user would write it.
    name : str
        The path below the folder that all inputs share, so that no two photos have the same.
    """

    path: str
    name: str


class Photos:
    """Files, and the images below folders, each once.

    Iterating gives a `Photo` for each, and lists one folder at a time.

    Parameters
    ----------
    *sources : str or path
        Photos, and folders to search to any depth.
    protected : iterable of str or path, default ()
        Further inputs, such as a gallery, that no output may replace.

    Raises
    ------
    ValueError
        If there is no source.

    Examples
    --------
    >>> import fernface as ff
    >>> [photo.name for photo in ff.bulk.Photos(".")]
    ['photo.jpg']
    """

    def __init__(self, *sources: StrPath, protected: Iterable[StrPath] = ()) -> None:
        if not sources:
            raise ValueError("expected at least one photo or folder")
        places = {_absolute(source): os.fspath(source) for source in sources}
        self._folders = {place for place in places if place.is_dir()}
        self._sources = {place: source for place, source in places.items() if not self._is_walked(place)}
        self._root = Path(os.path.commonpath([p if p in self._folders else p.parent for p in self._sources]))
        self._real = {_real(source) for source in (*places.values(), *protected)}
        self._skipped: Path | None = None

    def __iter__(self) -> Iterator[Photo]:
        for place, source in self._sources.items():
            name = place.relative_to(self._root)
            if place in self._folders:
                yield from self._walk(source, name)
            else:
                yield Photo(source, str(name))

    @property
    def is_one_file(self) -> bool:
        """Whether the only source is a file."""
        return len(self._sources) == 1 and not self._folders

    def protect(self, output: StrPath) -> None:
        """Check that writing a file would neither replace an input nor add one.

        Parameters
        ----------
        output : str or path
            The file to be written.

        Raises
        ------
        ValueError
            If it lies among the inputs.
        """
        real = _real(output)
        walked = real.suffix.lower() in IMAGE_SUFFIXES and not self._real.isdisjoint(real.parents)
        if real in self._real or (walked and self._skipped not in real.parents):
            raise ValueError(f"{output}: lies among the inputs, which are never overwritten")

    def reserve(self, folder: StrPath) -> None:
        """Make a folder for output, which is then left out of the inputs.

        Parameters
        ----------
        folder : str or path
            Inside an input folder, it must be new, empty, or an earlier run's.

        Raises
        ------
        ValueError
            If it is an input, or lies among the inputs and holds other files.
        """
        real = _real(folder)
        inside = not self._real.isdisjoint(real.parents)
        foreign = real.is_dir() and not (real / _MARKER).exists() and any(real.iterdir())
        if real in self._real or (inside and foreign):
            raise ValueError(f"{folder}: lies among the inputs; choose a new folder for the output")
        Path(folder).mkdir(parents=True, exist_ok=True)
        if inside:
            (real / _MARKER).touch()
            self._skipped = real

    def _is_walked(self, place: Path) -> bool:
        """Whether walking another source reaches this one."""
        if not (place in self._folders or (place.suffix.lower() in IMAGE_SUFFIXES and place.is_file())):
            return False
        for step in (place, *place.parents[:-1]):
            if step.name.startswith(".") or (step.is_symlink() and step.is_dir()):
                return False
            if step.parent in self._folders:
                return True
        return False

    def _walk(self, folder: str, name: Path) -> Iterator[Photo]:
        # A folder that cannot be listed is passed on as a photo, so that it gets a row with its error.
        unlisted: list[OSError] = []
        start, real = len(Path(folder).parts), _real(folder)
        skipped = (
            self._skipped.relative_to(real).parts if self._skipped and real in self._skipped.parents else None
        )
        for path in walk_images(folder, on_error=unlisted.append):
            below = path.parts[start:]
            if skipped is None or below[: len(skipped)] != skipped:
                yield Photo(str(path), os.sep.join((*name.parts, *below)))  # noqa: PTH118
        yield from (Photo(error.filename, "") for error in unlisted)


class Pictures:
    """The place for the pictures that a job makes of each photo.

    Parameters
    ----------
    target : str or path
        A folder, which is made and repeats the inputs' tree. For one photo it may be an image's name.
    photos : Photos
        The run's inputs, which no picture may replace.

    Raises
    ------
    ValueError
        If `target` lies among the inputs, or names a file although there may be several photos.
    """

    def __init__(self, target: StrPath, photos: Photos) -> None:
        self._target, self._photos = Path(target), photos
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
        if not self._is_file:
            path = self._target / f"{photo.name}-{ending}"
        else:
            path = self._target.with_stem(f"{self._target.stem}-{index}") if index else self._target
        self._photos.protect(path)
        return path


def _absolute(path: StrPath) -> Path:
    # Through a link, .. leads elsewhere than it reads.
    return _real(path) if ".." in Path(path).parts else Path(path).absolute()


def _real(path: StrPath) -> Path:
    return Path(os.path.realpath(path))
