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
# Marks a folder that fernface fills with pictures.
OUTPUT_MARKER = ".fernface-output"
# Bins, thumbnails and snapshots whose names do not start with a dot, in lower case.
_SYSTEM_FOLDERS = frozenset(
    {"$recycle.bin", "recycler", "recycled", "system volume information"}  # Windows
    | {"__macosx", "network trash folder", "temporary items", "backups.backupdb"}  # macOS
    | {"lost+found", "@snapshots", "~snapshot"}  # Linux, NetApp
    | {"@eadir", "#recycle", "#snapshot", "@sharebin", "@sharesnap", "@tmp"}  # Synology
    | {"@recycle", "@recently-snapshot", "@__thumb", "@transcode"}  # QNAP
)

type OnLink = Callable[[Path], None]


def is_hidden(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or a system's bin, thumbnails or snapshots."""
    return name.startswith(".") or name.lower() in _SYSTEM_FOLDERS


def is_skipped(path: Path) -> bool:
    """Whether a walk that meets this file or folder passes it over."""
    return is_hidden(path.name) or (path / OUTPUT_MARKER).exists()


def walk_files(
    folder: StrPath, on_error: Callable[[OSError], None] | None = None, on_link: OnLink | None = None
) -> Iterator[Path]:
    """The files below a folder in a stable order, without hidden ones or fernface's output folders.

    Links to folders are not followed; `on_link` is told of each.
    """
    for parent, folders, names in os.walk(folder, onerror=on_error or _raise):
        base = Path(parent)
        folders[:] = [name for name in _in_order(folders) if not is_skipped(base / name)]
        for name in folders:
            if on_link and (base / name).is_symlink():
                on_link(base / name)
        yield from (base / name for name in _in_order(names) if not is_hidden(name))


def walk_images(
    folder: StrPath, on_error: Callable[[OSError], None] | None = None, on_link: OnLink | None = None
) -> Iterator[Path]:
    """Those of `walk_files` that have an image's ending."""
    return (path for path in walk_files(folder, on_error, on_link) if path.suffix.lower() in IMAGE_SUFFIXES)


def _in_order(names: list[str]) -> Iterator[str]:
    """The names in natural order. Overwrites `names`, to save memory."""
    for index, name in enumerate(names):
        names[index] = f"{natural_key(name)}\0{name}"
    names.sort()
    return (key.partition("\0")[2] for key in names)


def _raise(error: OSError) -> None:
    raise error
