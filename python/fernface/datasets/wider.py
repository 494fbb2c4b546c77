"""Face boxes in WIDER FACE's list format."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fernface._support.arrays import Bools, Float32
from fernface._support.files import StrPath, read_lines
from fernface.datasets.fields import ImageIndex, coordinate

_INVALID_COLUMN = 7


@dataclass(frozen=True, eq=False)
class BoxedImage:
    """A photo with a box round every face.

    Parameters
    ----------
    path : Path
        The photo.
    boxes : ndarray of float32, shape (N, 4)
        x0, y0, x1, y1 in pixels.
    valid : ndarray of bool, shape (N,)
        False where the labellers could not make out a face.
    """

    path: Path
    boxes: Float32
    valid: Bools


def read_wider(listing: StrPath, images: StrPath | None = None) -> list[BoxedImage]:
    r"""Read face boxes in WIDER FACE's list format.

    Parameters
    ----------
    listing : str or path
        A text file with each image's name, its number of faces, then ``x y width height ...`` per face.
    images : str or path, optional
        The folder to search for the images; by default the list's own.

    Returns
    -------
    list of BoxedImage
        The photos in the list's order.

    Raises
    ------
    ValueError
        If the list is empty or malformed, or an image is missing.
    OSError
        If the list cannot be opened.

    Examples
    --------
    >>> import pathlib
    >>> import fernface as ff
    >>> _ = pathlib.Path("boxes.txt").write_text("photo.jpg\n1\n177 62 94 118")
    >>> ff.datasets.read_wider("boxes.txt")[0].boxes.tolist()
    [[177.0, 62.0, 271.0, 180.0]]
    """
    folder = Path(listing).parent if images is None else Path(images)
    index = ImageIndex(folder)
    lines = read_lines(listing)[::-1]
    if not lines:
        raise ValueError(f"{listing}: the file is empty")
    photos = []
    names: dict[Path, str] = {}
    while lines:
        number, name = lines.pop()
        path = index.named(name, anywhere=True)
        # A missing image must not borrow its namesake in another folder.
        if path is None or names.setdefault(path, name) != name:
            missing = name if path is None else f"{names[path]}' or '{name}"
            raise ValueError(f"{listing}, line {number}: no image '{missing[:200]}' below {folder}")
        try:
            number, count = lines.pop()
            rows = np.zeros((min(int(count), len(lines) + 1), _INVALID_COLUMN + 1), np.float32)
            for row in rows:
                number, line = lines.pop()
                x, y, width, height, *flags = map(coordinate, line.split()[: len(row)])
                row[: 4 + len(flags)] = x, y, x + width, y + height, *flags
        except IndexError, ValueError:
            raise ValueError(
                f"{listing}, line {number}: expected a count, then that many lines of x y width height"
            ) from None
        # The makers' lists follow a count of 0 with one line of zeros.
        if not len(rows) and lines and set(lines[-1][1].split()) == {"0"}:
            lines.pop()
        photos.append(BoxedImage(path, rows[:, :4].copy(), rows[:, _INVALID_COLUMN] == 0))
    return photos
