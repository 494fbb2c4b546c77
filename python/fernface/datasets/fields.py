"""What the fields of an annotation stand for: a pixel position, or an image whatever its ending is now."""

import functools
import os
from pathlib import Path

from fernface._support.files import composed
from fernface.image import walk_images

_MAX_COORDINATE = 1e7


def coordinate(text: str) -> float:
    if not abs(value := float(text)) < _MAX_COORDINATE:
        raise ValueError(f"{text} is not a pixel position")
    return value


class ImageIndex:
    """The images below a folder, by stem."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, stem: str, folder: Path | None = None) -> Path | None:
        """The image with this stem, which must lie directly in `folder` if that is given."""
        paths = self._by_stem.get(composed(stem), [])
        if folder is not None:
            paths = [path for path in paths if composed(str(path.parent)) == composed(str(folder))]
        if len(paths) > 1:
            raise ValueError(f"{paths[0]} and {paths[1]} both fit the annotation of '{stem}': remove one")
        return paths[0] if paths else None

    def named(self, name: str, *, anywhere: bool = False) -> Path | None:
        """The image at this path, or with another ending there, or else perhaps in another folder."""
        path = self._folder / name.replace("\\", "/")
        if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises on a line too long for a name
            return path
        return self.find(path.stem, path.parent) or (self.find(path.stem) if anywhere else None)

    @functools.cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        by_stem: dict[str, list[Path]] = {}
        for path in walk_images(self._folder):
            by_stem.setdefault(composed(path.stem), []).append(path)
        return by_stem
