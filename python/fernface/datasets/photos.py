"""Unlabelled photos in a folder or a zip archive."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from fernface.arrays import UInt8
from fernface.files import StrPath, natural_key
from fernface.image import IMAGE_SUFFIXES, read_image, walk_images

_MAX_ENTRY_BYTES = 1 << 28


def read_photos(
    source: StrPath, keep: Callable[[str], bool] = lambda name: True
) -> Iterator[tuple[str, UInt8]]:
    """Each photo's name below `source` and its pixels, for the names that `keep` accepts."""
    if Path(source).is_dir():
        for path in walk_images(source):
            if keep(name := path.relative_to(source).as_posix()):
                yield name, read_image(path)
        return
    try:
        with zipfile.ZipFile(source) as archive:
            for entry in sorted(archive.infolist(), key=lambda entry: natural_key(entry.filename)):
                member = PurePosixPath(entry.filename)
                if member.suffix.lower() in IMAGE_SUFFIXES and member.name[0] != "." and keep(entry.filename):
                    if entry.file_size > _MAX_ENTRY_BYTES:
                        raise ValueError(f"{source}: {member} is larger than {_MAX_ENTRY_BYTES >> 20} MiB")
                    file = io.BytesIO(archive.read(entry))
                    file.name = f"{source}: {member}"
                    yield entry.filename, read_image(file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"{source}: expected a folder or a zip archive of photos ({error})") from None


def is_held_out(name: str, every: int) -> bool:
    """Whether a file is named by a number that `every` divides, like 8.jpg for 4. Never for 0."""
    stem = PurePosixPath(name).stem
    return every > 0 and re.fullmatch("[0-9]+", stem) is not None and int(stem) % every == 0
