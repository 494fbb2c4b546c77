"""The images below a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from fernface._support.files import StrPath, natural_key

IMAGE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpe", ".jpeg", ".jpg"}
    | {".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"}
)
VIDEO_SUFFIXES = frozenset({".avi", ".m4v", ".mkv", ".mov", ".mp4", ".webm"})


def walk_images(folder: StrPath, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """The images below a folder, known by their endings, in a stable order. Skips hidden files."""
    for parent, folders, names in os.walk(folder, onerror=on_error or _raise):
        folders[:] = list(_in_order(folders))
        base = Path(parent)
        yield from (
            path for name in _in_order(names) if (path := base / name).suffix.lower() in IMAGE_SUFFIXES
        )


def _in_order(names: list[str]) -> Iterator[str]:
    """The names that are not hidden, in natural order. Overwrites `names`, to save memory."""
    for index, name in enumerate(names):
        names[index] = f"{natural_key(name)}\0{name}"
    names.sort()
    return (key.partition("\0")[2] for key in names if not key.startswith("."))


def _raise(error: OSError) -> None:
    raise error
