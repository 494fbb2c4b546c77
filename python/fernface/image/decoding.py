"""Photos in and out. Every `image` parameter of the package passes through `as_image`."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fernface.arrays import UInt8
from fernface.files import StrPath, natural_key, written_whole
from fernface.runtime import import_extra

if TYPE_CHECKING:
    import PIL.Image

ImageLike: TypeAlias = "StrPath | PIL.Image.Image | NDArray[Any]"

# Just under the size at which Pillow itself gives up.
MAX_PIXELS = 178_000_000
IMAGE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpe", ".jpeg", ".jpg"}
    | {".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"}
)
# Pillow reads more, but some of those formats run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def read_image(source: StrPath | IO[bytes]) -> UInt8:
    """A photo from a path or a binary file, as an upright (H, W, 3) RGB array."""
    return as_rgb(_decode(source), copy=True)


def as_image(image: ImageLike) -> UInt8:
    """Any accepted image as upright uint8, (H, W) or (H, W, 3), without a copy where possible."""
    if isinstance(image, np.ndarray):
        return _from_array(image)
    if isinstance(image, (str, os.PathLike)):
        return _decode(image)
    import PIL.Image

    if isinstance(image, PIL.Image.Image):
        return _from_pil(image)
    raise TypeError(f"image: expected a path, a PIL image or an array, got {type(image).__name__}")


def as_rgb(image: ImageLike, *, copy: bool = False) -> UInt8:
    """Like `as_image`, but always (H, W, 3); with `copy`, a new C-ordered array."""
    pixels = as_image(image)
    if pixels.ndim == 2:
        return np.repeat(pixels[:, :, None], 3, axis=2)
    return pixels.copy() if copy else pixels


def write_image(path: StrPath, image: ImageLike) -> None:
    """Save an image in the format that the path's ending names."""
    import PIL.Image

    picture = PIL.Image.fromarray(as_image(image))
    with written_whole(path) as draft:
        try:
            picture.save(draft, quality=95, compress_level=3)
        except (KeyError, ValueError):
            raise ValueError(f"{path}: expected an image ending such as .png or .jpg") from None


def walk_images(folder: StrPath, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """The images below a folder, known by their endings, in a stable order. Skips hidden files."""
    for parent, folders, names in os.walk(folder, onerror=on_error or _raise):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=_order)
        for name in sorted(names, key=_order):
            if not name.startswith(".") and Path(name).suffix.lower() in IMAGE_SUFFIXES:
                yield Path(parent, name)


def _order(name: str) -> tuple[list[str | int], str]:
    return natural_key(name), name


def _raise(error: OSError) -> None:
    raise error


def _decode(source: StrPath | IO[bytes]) -> UInt8:
    if not isinstance(source, (str, os.PathLike)):
        return _decode_file(source, getattr(source, "name", "image"))
    with Path(source).open("rb") as file:
        return _decode_file(file, os.fspath(source))


def _decode_file(file: IO[bytes], name: str) -> UInt8:
    import PIL.Image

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
            return _from_pil(picture)
    except PIL.UnidentifiedImageError:
        raise ValueError(f"{name}: not an image, or its header is damaged") from None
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


def _from_pil(picture: PIL.Image.Image) -> UInt8:
    import PIL.ExifTags
    import PIL.ImageOps

    _check_size(picture.height, picture.width)
    picture.load()
    if picture.getexif().get(PIL.ExifTags.Base.Orientation, 1) != 1:
        picture = PIL.ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # Pillow's own conversion would clip these to white
        return _from_array(np.asarray(picture).clip(0, 65535).astype(np.uint16))
    if picture.mode not in ("L", "RGB", "RGBA", "F"):
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return _from_array(np.asarray(picture))


def _from_array(array: NDArray[Any]) -> UInt8:
    if array.ndim == 3 and 1 <= array.shape[2] <= 4:
        if array.shape[2] != 3:
            array = array[:, :, :3] if array.shape[2] == 4 else array[:, :, 0]
    elif array.ndim != 2:
        raise ValueError(f"image: expected shape (H, W), (H, W, 3) or (H, W, 4), got {array.shape}")
    _check_size(*array.shape[:2])
    if array.dtype == np.uint8:
        return array
    if array.dtype.kind == "u" and array.dtype.itemsize == 2:
        return (array >> 8).astype(np.uint8)
    if array.dtype.kind != "f":
        raise ValueError(f"image: expected uint8, uint16, or floats in 0..1, got {array.dtype}")
    low, high = array.min(), array.max()
    # Filters overshoot a little; values far outside mean another scale.
    if not (low >= -0.25 and high <= 1.25):
        raise ValueError(f"image: expected floats in 0..1, got {low:g} to {high:g}")
    return (array.clip(0, 1) * np.float32(255) + np.float32(0.5)).astype(np.uint8)


def _check_size(height: int, width: int) -> None:
    if not 0 < height * width <= MAX_PIXELS:
        raise ValueError(f"image: expected 1 to {MAX_PIXELS:,} pixels, got {width} x {height}")
