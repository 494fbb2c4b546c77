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
    path: str  # as the user would write it
    name: str  # the path below the folder that all inputs share, so no two photos have the same


class Photos:
    """Files, and the images below folders, each once. Iterating lists one folder at a time.

    `protected` names further inputs, such as a gallery, that no output may replace.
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
        return len(self._sources) == 1 and not self._folders

    def protect(self, output: StrPath) -> None:
        """Raise if writing to `output` would replace an input or add one."""
        real = _real(output)
        walked = real.suffix.lower() in IMAGE_SUFFIXES and not self._real.isdisjoint(real.parents)
        if real in self._real or (walked and self._skipped not in real.parents):
            raise ValueError(f"{output}: lies among the inputs, which are never overwritten")

    def reserve(self, folder: StrPath) -> None:
        """Make a folder for output, and leave it out of the inputs if it lies among them."""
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
    """Names the pictures made from each photo: `target` itself for one photo, else a tree below it."""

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
        """In a folder, the photo's whole name and `ending`, so that a.jpg and a.png stay apart."""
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
