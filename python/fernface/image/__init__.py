"""Photos in and out. Every `image` parameter of the package passes through `as_image`."""

import io
import os
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath, written_whole
from fernface.image.decoding import decode, from_pil
from fernface.image.folders import IMAGE_SUFFIXES as IMAGE_SUFFIXES
from fernface.image.folders import walk_images as walk_images
from fernface.image.pixels import MAX_PIXELS as MAX_PIXELS
from fernface.image.pixels import from_array, packed

if TYPE_CHECKING:
    import PIL.Image

type ImageLike = "StrPath | bytes | IO[bytes] | PIL.Image.Image | NDArray[Any]"
_WRITTEN_SUFFIXES = IMAGE_SUFFIXES - {".heic", ".heif"}


def read_image(source: ImageLike) -> UInt8:
    """Read a photo as an upright RGB array.

    Parameters
    ----------
    source : str, path, bytes, binary file, PIL image or ndarray
        A file is known by its content, not its ending. Of several frames, the first is read.
        An array is (H, W) or (H, W, 1 to 4), of uint8, uint16, booleans, or floats in 0..1.

    Returns
    -------
    ndarray of uint8, shape (H, W, 3)
        A new C-ordered array, turned as the EXIF or XMP orientation says. Transparent pixels are white.

    Raises
    ------
    ValueError
        If it is not an image, is a camera's RAW file, is damaged, or has too many pixels.
    OSError
        If the file cannot be opened.
    ImportError
        For HEIC without the ``heic`` extra.
    TypeError
        If `source` is of none of these types.

    Warns
    -----
    UserWarning
        If the file ends early, but at most a fifth of the picture is missing.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.read_image("photo.jpg").shape
    (512, 512, 3)
    """
    pixels = as_rgb(source)
    return pixels if pixels.flags.carray and not isinstance(source, np.ndarray) else packed(pixels)


def as_image(image: ImageLike) -> UInt8:
    """Any accepted image as upright uint8, (H, W) or (H, W, 3), without a copy where possible."""
    if isinstance(image, np.ndarray):
        return from_array(image)
    if isinstance(image, (str, os.PathLike)):
        with Path(image).open("rb") as file:
            return decode(file, os.fspath(image))
    if isinstance(image, bytes):
        return decode(io.BytesIO(image), "image")
    if hasattr(image, "read") and not isinstance(image, io.TextIOBase):
        return decode(cast("IO[bytes]", image), str(getattr(image, "name", "image")))
    import PIL.Image

    if isinstance(image, PIL.Image.Image):
        return from_pil(image)
    raise TypeError(
        f"image: expected a path, a binary file, a PIL image or an array, got {type(image).__name__}"
    )


def as_rgb(image: ImageLike, *, copy: bool = False) -> UInt8:
    """Like `as_image`, but always (H, W, 3); with `copy`, a new C-ordered array."""
    pixels = as_image(image)
    if pixels.ndim == 2:
        return np.repeat(pixels[:, :, None], 3, axis=2)
    return packed(pixels) if copy else pixels


def as_pil(image: ImageLike) -> PIL.Image.Image:
    """Like `as_image`, but as a PIL image."""
    import PIL.Image

    pixels = as_image(image)
    return PIL.Image.fromarray(pixels if pixels.flags.c_contiguous else packed(pixels))


def write_image(path: StrPath, image: ImageLike) -> None:
    """Save an image, whole or not at all.

    Parameters
    ----------
    path : str or path
        Its ending chooses the format, such as .png, .jpg or .webp. Lossy formats get quality 95.
        Missing folders are made, and an existing file is replaced.
    image : str, path, bytes, binary file, PIL image or ndarray
        Anything that `read_image` takes.

    Raises
    ------
    ValueError
        If the ending names no format that can be written, or the format cannot hold this size.
    OSError
        If the file cannot be written.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.write_image("top.png", ff.read_image("photo.jpg")[:100])
    >>> ff.read_image("top.png").shape
    (100, 512, 3)
    """
    if Path(path).suffix.lower() not in _WRITTEN_SUFFIXES:
        raise ValueError(f"{path}: expected an image ending such as .png or .jpg")
    picture = as_pil(image)
    # Given a real file, Pillow does not notice that a full disk took only part of its last write.
    encoded = io.BytesIO()
    encoded.name = os.fspath(path)
    try:
        picture.save(encoded, quality=95, compress_level=3)
    except (KeyError, ValueError, OSError) as error:
        size = f"{picture.width} x {picture.height}"
        raise ValueError(f"{path}: cannot write {size} pixels in that format ({error})") from None
    with written_whole(path) as draft:
        draft.write_bytes(encoded.getbuffer())
