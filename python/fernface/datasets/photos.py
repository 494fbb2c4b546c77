"""The pixels of data sets: photos in a folder or a zip archive, and AR's raw files."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import numpy as np

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath, natural_key
from fernface.image import IMAGE_SUFFIXES, as_image, read_image, walk_images
from fernface.image.folders import OUTPUT_MARKER, is_hidden

_MAX_ENTRY_BYTES = 1 << 28
_AR_RAW_SHAPE = (3, 576, 768)


def read_photos(
    source: StrPath, keep: Callable[[str], bool] = lambda name: True
) -> Iterator[tuple[str, UInt8]]:
    """Each photo's name below `source` and its pixels, for the names that `keep` accepts."""
    if Path(source).is_dir():
        for path in walk_images(source):
            if keep(name := path.relative_to(source).as_posix()):
                yield name, read_image(path)
        return
    with Path(source).open("rb") as file:
        with _unpacking(source):
            archive = zipfile.ZipFile(file)
        outputs = _output_folders(archive)
        for entry in sorted(archive.infolist(), key=lambda entry: natural_key(entry.filename)):
            member = PurePosixPath(entry.filename)
            skipped = any(map(is_hidden, member.parts)) or not outputs.isdisjoint(member.parents)
            if member.suffix.lower() in IMAGE_SUFFIXES and not skipped and keep(entry.filename):
                if entry.file_size > _MAX_ENTRY_BYTES:
                    raise ValueError(f"{source}: {member} is larger than {_MAX_ENTRY_BYTES >> 20} MiB")
                with _unpacking(source):
                    content = io.BytesIO(archive.read(entry))
                content.name = f"{source}: {member}"
                yield entry.filename, read_image(content)


def _output_folders(archive: zipfile.ZipFile) -> set[PurePosixPath]:
    """fernface's output folders in an archive, except one that is all that was packed."""
    members = list(map(PurePosixPath, archive.namelist()))
    marked = {member.parent for member in members if member.name == OUTPUT_MARKER}
    images = [m for m in members if m.suffix.lower() in IMAGE_SUFFIXES and not any(map(is_hidden, m.parts))]
    return {folder for folder in marked if not all(image.is_relative_to(folder) for image in images)}


@contextmanager
def _unpacking(source: StrPath) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each of zip's compressions has errors of its own
        raise ValueError(f"{source}: expected a folder or a zip archive of photos ({error})") from None


def is_held_out(name: str, every: int) -> bool:
    """Whether a file is named by a number that `every` divides, like 8.jpg for 4. Never for 0."""
    stem = PurePosixPath(name).stem
    return every > 0 and re.fullmatch("[0-9]+", stem) is not None and int(stem) % every == 0


def read_photo(path: StrPath) -> UInt8:
    """Like `as_image`, but also AR's .raw files, which have no header."""
    if Path(path).suffix.lower() != ".raw":
        return as_image(path)
    if (size := Path(path).stat().st_size) != np.prod(_AR_RAW_SHAPE):
        raise ValueError(f"{path}: expected AR's 768 x 576 RGB planes, got {size:,} bytes")
    return np.fromfile(path, np.uint8).reshape(_AR_RAW_SHAPE).transpose(1, 2, 0)
