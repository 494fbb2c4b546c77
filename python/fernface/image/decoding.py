"""Files and PIL images as upright arrays."""

import functools
import io
import warnings
from pathlib import Path
from typing import IO, TYPE_CHECKING

import numpy as np

from fernface._core import pixels as _native
from fernface._support.arrays import UInt8
from fernface._support.runtime import import_extra
from fernface.image.folders import VIDEO_SUFFIXES
from fernface.image.pixels import MAX_PIXELS, check_size, from_array, packed

if TYPE_CHECKING:
    import PIL.Image

# Pillow reads more, but some of those formats run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM", "AVIF")
# Pillow holds two more copies of what it hands to NumPy, so a large picture goes in strips.
_STRIP_PIXELS = 1 << 19
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def decode(file: IO[bytes], name: str) -> UInt8:
    import PIL.Image

    if not file.seekable():
        file = io.BytesIO(file.read())
    file.seek(0)
    head = file.read(12)
    file.seek(0)
    if not head:
        raise ValueError(f"{name}: the file is empty")
    formats = _formats()
    if head[4:8] == b"ftyp" and head[8:] in _HEIC_BRANDS:
        import_extra("pillow_heif", "heic", f"{name}: HEIC").register_heif_opener()
        formats = (*formats, "HEIF")
    try:
        with PIL.Image.open(file, formats=formats) as picture:
            return from_pil(picture)
    except PIL.UnidentifiedImageError:
        hint = "; `fernface track` reads videos" if Path(name).suffix.lower() in VIDEO_SUFFIXES else ""
        raise ValueError(f"{name}: not an image, or its header is damaged{hint}") from None
    except PIL.Image.DecompressionBombError:
        raise ValueError(f"{name}: larger than the limit of {MAX_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, EOFError, ValueError, RuntimeError) as error:
        raise ValueError(f"{name}: cannot read the image ({error})") from None


@functools.cache
def _formats() -> tuple[str, ...]:
    import PIL.features
    import PIL.Image

    # Pillow warns from half of our limit.
    warnings.filterwarnings("ignore", category=PIL.Image.DecompressionBombWarning)
    return _FORMATS if "avif" in PIL.features.modules else _FORMATS[:-1]


def from_pil(picture: PIL.Image.Image) -> UInt8:
    check_size(picture.height, picture.width)
    picture.load()
    orientation, (width, height) = _orientation(picture), picture.size
    rows = max(1, _STRIP_PIXELS // width)
    if height <= rows:
        pixels = _converted(picture)
    else:
        pixels = np.empty((height, width, *_converted(picture.crop((0, 0, 1, 1))).shape[2:]), np.uint8)
        for top in range(0, height, rows):
            _native.pack(_converted(picture.crop((0, top, width, min(top + rows, height)))), pixels[top:])
    return pixels if orientation == 1 else packed(_upright(pixels, orientation))


def _orientation(picture: PIL.Image.Image) -> int:
    import PIL.ExifTags

    orientation = picture.getexif().get(PIL.ExifTags.Base.Orientation)
    return orientation if isinstance(orientation, int) and 2 <= orientation <= 8 else 1


def _upright(pixels: UInt8, orientation: int) -> UInt8:
    turned = pixels.swapaxes(0, 1) if orientation >= 5 else pixels
    return turned[:: -1 if orientation in (3, 4, 7, 8) else 1, :: -1 if orientation in (2, 3, 6, 7) else 1]


def _converted(picture: PIL.Image.Image) -> UInt8:
    if picture.mode.startswith("I"):  # Pillow's own conversion would clip these to white
        return from_array(np.asarray(picture).clip(0, 65535).astype(np.uint16))
    if picture.mode not in ("L", "RGB", "RGBA", "F"):
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return from_array(np.asarray(picture))
