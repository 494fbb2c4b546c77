"""Files and PIL images as upright arrays."""

import errno
import io
import re
import warnings
from contextlib import suppress
from typing import IO, TYPE_CHECKING

import numpy as np

from fernface._core import pixels as _native
from fernface._support.arrays import UInt8
from fernface.image.pixels import MAX_PIXELS, check_size, eight_bits, from_array, on_white, packed

if TYPE_CHECKING:
    import PIL.Image

# Pillow holds two more copies of what it hands to NumPy, so a large picture goes in strips.
_STRIP_PIXELS = 1 << 19
# A file that ends early is read if it lacks at most this share of its rows.
_MOST_MISSING_ROWS = 0.2


def decode(file: IO[bytes], name: str) -> UInt8:
    """A file's first frame, upright. Errors give `name`."""
    import PIL.Image

    try:
        if not file.seekable():
            file = io.BytesIO(file.read())
        picture, whole = _load(file, name)
        pixels = from_pil(picture)
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning) as error:
        limits = f"the limit of {MAX_PIXELS:,} pixels, or than PIL.Image.MAX_IMAGE_PIXELS allows"
        raise ValueError(f"{name}: larger than {limits} ({error})") from None
    except ValueError as error:
        raise ValueError(f"{name}: {str(error).removeprefix('image: ')}") from None
    except (OSError, SyntaxError, EOFError, RuntimeError) as error:
        # The drive's fault and not the file's, unless a damaged header led to a seek before the start.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise OSError(error.errno, error.strerror, name) from None
        raise ValueError(f"{name}: cannot read the image ({error})") from None
    if not whole:
        warnings.warn(f"{name}: the file ends early; part of the picture may be missing", stacklevel=2)
    return pixels


def _load(file: IO[bytes], name: str) -> tuple[PIL.Image.Image, bool]:
    """The decoded picture, and whether the file was whole."""
    from fernface.image.opening import open_picture

    try:
        picture = open_picture(file, name)
        check_size(picture.height, picture.width)
        deep = any(re.search(r";16[BLN]|65535", str(tile.args)) for tile in getattr(picture, "tile", ()))
        picture.load()
    except OSError as error:
        if "truncated" not in str(error).lower():
            raise
        return _load_truncated(file, name), False
    # Of 16-bit colour, Pillow keeps only the upper byte.
    if deep and picture.mode in ("RGB", "RGBA") and np.asarray(picture.getextrema())[:3].max() <= 16:
        raise ValueError("its 16-bit colours use only 12 bits or fewer; scale them to the full range")
    return picture, True


def _load_truncated(file: IO[bytes], name: str) -> PIL.Image.Image:
    """What a viewer shows of a file that ends early. Pillow's own switch for this is a global one."""
    import PIL.ImageFile

    from fernface.image.opening import open_picture

    file.seek(0)
    content = file.read()
    # Given its end marker, a JPEG's missing blocks come out grey. Other formats leave zeros.
    end, filler = (b"\xff\xd9", (127, 128)) if content.startswith(b"\xff\xd8") else (b"", (0, 0))
    picture = open_picture(io.BytesIO(content + end), name)
    if picture.format == "GIF":  # its decoder cannot be prepared twice
        raise ValueError("the file is truncated")
    if isinstance(picture, PIL.ImageFile.ImageFile) and not end:
        picture.load_prepare()  # so that the rows decoded so far outlast the error
        with suppress(OSError):
            picture.load()
        picture.tile = []
    rows = np.asarray(picture).reshape(picture.height, -1)
    missing = np.mean((rows.min(axis=1) >= filler[0]) & (rows.max(axis=1) <= filler[1]))
    if missing > _MOST_MISSING_ROWS:
        raise ValueError(f"the file is truncated, and {missing:.0%} of the picture is missing")
    return picture


def from_pil(picture: PIL.Image.Image) -> UInt8:
    check_size(picture.height, picture.width)
    picture.load()
    orientation, (width, height) = _orientation(picture), picture.size
    rows = max(1, _STRIP_PIXELS // width)
    if picture.mode.startswith("I"):  # Pillow's own conversion would clip these to white
        pixels = eight_bits(np.asarray(picture).clip(0))
    elif height <= rows:
        pixels = _converted(picture)
    else:
        pixels = np.empty((height, width, *_converted(picture.crop((0, 0, 1, 1))).shape[2:]), np.uint8)
        for top in range(0, height, rows):
            _native.pack(_converted(picture.crop((0, top, width, min(top + rows, height)))), pixels[top:])
    return pixels if orientation == 1 else packed(_upright(pixels, orientation))


def _orientation(picture: PIL.Image.Image) -> int:
    """From EXIF, or else XMP. Viewers show a photo whose EXIF is damaged as it is stored."""
    import PIL.ExifTags

    try:
        orientation = picture.getexif().get(PIL.ExifTags.Base.Orientation)
    except Exception:  # Pillow's parser raises many kinds
        return 1
    return orientation if isinstance(orientation, int) and 2 <= orientation <= 8 else 1


def _upright(pixels: UInt8, orientation: int) -> UInt8:
    turned = pixels.swapaxes(0, 1) if orientation >= 5 else pixels
    return turned[:: -1 if orientation in (3, 4, 7, 8) else 1, :: -1 if orientation in (2, 3, 6, 7) else 1]


def _converted(picture: PIL.Image.Image) -> UInt8:
    if picture.has_transparency_data:
        return np.asarray(on_white(picture))
    return from_array(np.asarray(picture if picture.mode in ("L", "RGB", "F") else picture.convert("RGB")))
