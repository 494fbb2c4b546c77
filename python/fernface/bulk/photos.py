"""The inputs of a run, and the places where its pictures may go."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from fernface._support.files import StrPath
from fernface.image import IMAGE_SUFFIXES, walk_images
from fernface.image.folders import OUTPUT_MARKER, is_skipped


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

    Iterating gives a `Photo` for each, and lists one folder at a time. Below a source, hidden files,
    systems' bins, thumbnails and snapshots, fernface's output folders and linked folders are skipped.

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
        homes = {place if place in self._folders else place.parent for place in self._sources}
        self._root = _shared_folder(homes)
        self._devices = {home: device for home in homes if (device := _device(home)) is not None}
        self._real = {_real(source) for source in (*places.values(), *protected)}
        self._skipped: Path | None = None

    def __iter__(self) -> Iterator[Photo]:
        for place, source in self._sources.items():
            name = _name_below(self._root, place)
            if place in self._folders:
                yield from self._walk(source, name)
            else:
                yield Photo(source, str(name))

    @property
    def is_one_file(self) -> bool:
        """Whether the only source is a file."""
        return len(self._sources) == 1 and not self._folders

    @property
    def available(self) -> tuple[int, int]:
        """How many sources were folders at the start, and how many of the sources' folders held anything."""
        return len(self._folders), len(self._devices)

    def require_folder(self, path: StrPath) -> None:
        """Check that a photo which failed did not do so because its folder or drive has gone.

        Parameters
        ----------
        path : str or path
            The photo.

        Raises
        ------
        OSError
            If a folder that it was found in is now missing, empty, or unmounted.
        """
        place = _absolute(path)
        homes = [home for home in (place, *place.parents) if home in self._devices]
        gone = [home for home in homes if _device(home) != self._devices[home]]
        if place not in self._sources and _device(place.parent) is None:
            gone.append(place.parent)
        if gone:
            raise OSError(f"{gone[0]}: the folder has gone; is its drive still connected?")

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
        """Make a folder for output, and mark it so that walks skip it, unless it holds other files.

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
        foreign = real.is_dir() and not (real / OUTPUT_MARKER).exists() and any(real.iterdir())
        if real in self._real or (inside and foreign):
            raise ValueError(f"{folder}: lies among the inputs; choose a new folder for the output")
        Path(folder).mkdir(parents=True, exist_ok=True)
        if not foreign:
            (real / OUTPUT_MARKER).touch()
        if inside:
            self._skipped = real

    def _is_walked(self, place: Path) -> bool:
        """Whether walking another source reaches this one."""
        if not (place in self._folders or (place.suffix.lower() in IMAGE_SUFFIXES and place.is_file())):
            return False
        for step in (place, *place.parents[:-1]):
            if is_skipped(step) or (step.is_symlink() and step.is_dir()):
                return False
            if step.parent in self._folders:
                return True
        return False

    def _walk(self, folder: str, name: PurePath) -> Iterator[Photo]:
        # A folder that cannot be listed is passed on as a photo, so that it gets a row with its error.
        unlisted: list[OSError] = []
        start = len(Path(folder).parts)
        for path in walk_images(folder, on_error=unlisted.append):
            yield Photo(str(path), os.sep.join((*name.parts, *path.parts[start:])))  # noqa: PTH118
        yield from (Photo(error.filename, "") for error in unlisted)


def _shared_folder(folders: Collection[PurePath]) -> PurePath | None:
    """The deepest folder that holds them all, or None if they lie on several drives."""
    first = next(iter(folders))
    candidates = (first, *first.parents)
    return next((root for root in candidates if all(f.is_relative_to(root) for f in folders)), None)


def _name_below(root: PurePath | None, place: PurePath) -> PurePath:
    """Without a shared folder, the drive comes first: C:/a gives C/a, and //nas/share/a nas/share/a."""
    if root is not None:
        return place.relative_to(root)
    return type(place)(*re.findall(r"[^\\/:?]+", place.drive), *place.parts[1:])


def _device(folder: Path) -> int | None:
    """The drive that a folder is on. None if it is missing, or empty as an unused mount point is."""
    try:
        with os.scandir(folder) as entries:
            return folder.stat().st_dev if any(entries) else None
    except OSError:
        return None


def _absolute(path: StrPath) -> Path:
    # Through a link, .. leads elsewhere than it reads.
    return _real(path) if ".." in Path(path).parts else Path(path).absolute()


def _real(path: StrPath) -> Path:
    return Path(os.path.realpath(path))
