"""Opening a file with Pillow. Its settings and its list of formats are the host program's, and stay so."""

import functools
import io
import re
import struct
from pathlib import Path
from typing import IO

import PIL.features
import PIL.Image

from fernface._support.runtime import import_extra
from fernface.image.folders import VIDEO_SUFFIXES
from fernface.image.pixels import check_size

# Pillow reads more, but some of those formats run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM", "AVIF")
_HEIC = re.compile(rb".{4}ftyp(hei[cxms]|hevc|m[is]f1)(?!.*avi[fs])", re.DOTALL)
# Canon's two formats, Fujifilm's, Olympus's and Panasonic's. The others are TIFF files.
_RAW = re.compile(rb"II\*\0.{4}CR\x02|.{4}ftypcrx |FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0", re.DOTALL)
_RAW_SUFFIXES = frozenset(
    {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng", ".erf", ".iiq", ".kdc", ".mef", ".mrw"}
    | {".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".rwl", ".sr2", ".srf", ".srw", ".x3f"}
)
_RAW_REFUSAL = "it is a camera's RAW file; export it as JPEG or TIFF"
_NEW_SUBFILE_TYPE, _DNG_VERSION = 254, 50706
_PILLOWS_DEFAULT_LIMIT = 89_478_485  # a program that has lowered it means it
_JPEG_START = b"\xff\xd8"
_JFIF = struct.pack(">HH5sHBHHH", 0xFFE0, 16, b"JFIF", 0x0101, 1, 72, 72, 0)  # a header that says 72 dpi
_JPEG_FRAME_MARKERS = (0xFFC0, 0xFFC1, 0xFFC2)  # baseline, extended and progressive


def open_picture(file: IO[bytes], name: str) -> PIL.Image.Image:
    """The file's picture. Unless it is a very large JPEG, only its header has been read."""
    file.seek(0)
    head = file.read(32)
    file.seek(0)
    suffix = Path(name).suffix.lower()
    if not head:
        raise ValueError("the file is empty")
    if _RAW.match(head):
        raise ValueError(_RAW_REFUSAL)
    if _HEIC.match(head):
        return import_extra("pillow_heif", "heic", f"{name}: HEIC").HeifImageFile(file)
    try:
        picture = _large_jpeg(file) or PIL.Image.open(file, formats=_formats())
    except PIL.UnidentifiedImageError:
        if head.startswith(_JPEG_START + b"\xff") and _JFIF not in head:
            # Told the resolution, Pillow does not look for it in EXIF, where damage makes it give up.
            file.seek(len(_JPEG_START))
            return open_picture(io.BytesIO(_JPEG_START + _JFIF + file.read()), name)
        hint = "; `fernface track` reads videos" if suffix in VIDEO_SUFFIXES else ""
        reason = _RAW_REFUSAL if suffix in _RAW_SUFFIXES else f"not an image, or its header is damaged{hint}"
        raise ValueError(reason) from None
    tags = getattr(picture, "tag_v2", None)
    if tags is not None and (suffix in _RAW_SUFFIXES or _DNG_VERSION in tags):
        raise ValueError(_RAW_REFUSAL)
    if tags is not None and tags.get(_NEW_SUBFILE_TYPE) == 1:
        raise ValueError("it starts with a thumbnail, as a camera's RAW file does; export it as JPEG or TIFF")
    return picture


@functools.cache
def _formats() -> tuple[str, ...]:
    return _FORMATS if PIL.features.check_module("avif") else _FORMATS[:-1]


def _large_jpeg(file: IO[bytes]) -> PIL.Image.Image | None:
    """A JPEG of more pixels than `PIL.Image.open` takes, as phones make them; None for any other file.

    That limit can only be lifted for the whole program, but `frombytes` has none.
    """
    if (found := _jpeg_size(file)) is None:
        return None
    offset, width, height = found
    if not _PILLOWS_DEFAULT_LIMIT <= (PIL.Image.MAX_IMAGE_PIXELS or 0) < width * height:
        return None
    check_size(height, width)
    file.seek(0)
    content = file.read()
    shrunk = io.BytesIO(content[:offset] + struct.pack(">HH", 1, 1) + content[offset + 4 :])
    with PIL.Image.open(shrunk, formats=["JPEG"]) as header:
        try:
            picture = PIL.Image.frombytes(header.mode, (width, height), content, "jpeg", header.tile[0].args)
        except ValueError as error:
            raise OSError("image file is truncated" if "not enough" in str(error) else error) from None
        picture.info = header.info
    return picture


def _jpeg_size(file: IO[bytes]) -> tuple[int, int, int] | None:
    """Where in a JPEG its size stands, its width and its height."""
    offset = 2 if file.read(2) == _JPEG_START else None
    while offset and len(segment := file.read(9)) == 9 and segment[0] == 0xFF:
        marker, length, _, height, width = struct.unpack(">HHBHH", segment)
        if marker in _JPEG_FRAME_MARKERS:
            return offset + 5, width, height
        offset = file.seek(offset + 2 + length)
    return None
