"""Landmark annotations: .pts files, HELEN's text files and dlib's XML."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from fernface._support.arrays import Bools, Float32, Ints
from fernface._support.files import StrPath, natural_key, read_bytes, read_lines
from fernface.datasets.fields import ImageIndex, coordinate
from fernface.image.folders import walk_files
from fernface.layouts import Layout, convert, for_size
from fernface.layouts.layout import MAX_POINTS

# A zero byte follows in UTF-16, which dlib does not write.
_BARE_AMPERSAND = re.compile(rb"&(?!(amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);|\0)")
_DLIB_IMAGE = re.compile(rb"(?m)^(  <image file=')((?:(?!='|'>).)*)('(?: width='[0-9]+' height='[0-9]+')?>)")


@dataclass(frozen=True, eq=False)
class LandmarkSet:
    """Faces with annotated landmarks. Indexing gives a `LandmarkSet`.

    Parameters
    ----------
    paths : sequence of Path
        Each face's image.
    landmarks : ndarray of float32, shape (N, P, 2)
        x and y in pixels, from zero.
    layout : Layout
        What each of the P points means.
    """

    paths: Sequence[Path]
    landmarks: Float32
    layout: Layout

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, index: int | slice | Sequence[int] | Ints | Bools) -> LandmarkSet:
        rows = np.atleast_1d(np.arange(len(self))[index])
        return LandmarkSet([self.paths[row] for row in rows], self.landmarks[rows], self.layout)

    def converted(self, points: int) -> LandmarkSet:
        """Give the same faces in a standard layout of fewer points.

        Parameters
        ----------
        points : int
            That layout's number of points, as for `fernface.layouts.convert`.

        Returns
        -------
        LandmarkSet
            The converted faces.

        Raises
        ------
        ValueError
            If this layout cannot be converted to that one.
        """
        return LandmarkSet(self.paths, convert(self.landmarks, points, self.layout), for_size(points))

    def split(self, fraction: float, seed: int = 0) -> tuple[LandmarkSet, LandmarkSet]:
        """Hold out a random share of the faces.

        Parameters
        ----------
        fraction : float
            The share to hold out, in 0..1.
        seed : int, default 0
            The same seed gives the same split.

        Returns
        -------
        rest : LandmarkSet
            The other faces.
        held_out : LandmarkSet
            The chosen ones.
        """
        held = np.random.default_rng(seed).permutation(len(self)) < round(fraction * len(self))
        return self[~held], self[held]


class _Face(NamedTuple):
    image: Path
    points: Float32
    origin: str


def read_landmarks(
    *sources: StrPath, helen: StrPath | None = None, layout: Layout | None = None
) -> LandmarkSet:
    r"""Read the annotated faces of folders and dlib XML files.

    Parameters
    ----------
    *sources : str or path
        dlib XML files, and folders to search for .pts files, each beside the image of the same stem.
    helen : str or path, optional
        The folder of HELEN's annotation files. The images in the folders then take their points from there.
    layout : Layout, optional
        What the points mean; by default `fernface.layouts.for_size` of their number.

    Returns
    -------
    LandmarkSet
        The faces of all sources. Boxes that dlib's XML ignores, or gives no parts, are left out.

    Raises
    ------
    ValueError
        If a source has no faces, a file is malformed, an image is missing, or the numbers of points differ.
    OSError
        If a file cannot be opened.

    Examples
    --------
    >>> import pathlib
    >>> import fernface as ff
    >>> _ = pathlib.Path("photo.pts").write_text("n_points: 2\n205 102\n247 104")
    >>> ff.datasets.read_landmarks(".").landmarks.tolist()
    [[[204.0, 101.0], [246.0, 103.0]]]
    """
    annotations = _read_helen_folder(Path(helen)) if helen is not None else None
    faces: list[_Face] = []
    for source in map(Path, sources):
        if not source.is_dir():
            found = list(_read_dlib_xml(source))
        elif annotations is None:
            found = list(_read_pts_folder(source))
        else:
            found = list(_match_helen(source, annotations))
        if not found:
            hint = " (for HELEN's own files, name their folder with --helen)" if helen is None else ""
            raise ValueError(f"{source}: no annotated faces found{hint}")
        faces += found
    if not faces:
        raise ValueError("expected at least one folder or XML file of annotations")
    size = layout.size if layout else Counter(len(face.points) for face in faces).most_common(1)[0][0]
    for face in faces:
        if not 2 <= len(face.points) <= MAX_POINTS:
            raise ValueError(f"{face.origin}: expected 2 to {MAX_POINTS} points, got {len(face.points)}")
        if len(face.points) != size:
            raise ValueError(f"{face.origin}: expected {size} points, got {len(face.points)}")
    landmarks = np.stack([face.points for face in faces])
    return LandmarkSet([face.image for face in faces], landmarks, layout or for_size(size))


def read_pts(path: StrPath) -> Float32:
    """Read one shape from a .pts file, whose coordinates start at 1.

    Parameters
    ----------
    path : str or path
        A text file with a line ``n_points: P``, then a line ``x y`` per point.

    Returns
    -------
    ndarray of float32, shape (P, 2)
        x and y in pixels, from zero.

    Raises
    ------
    ValueError
        If the file is malformed, or holds another number of points than it declares.
    OSError
        If it cannot be opened.
    """
    lines = read_lines(path)
    text = "\n".join(line for _, line in lines)
    declared = re.search(r"n_points\s*:?\s*([0-9]{1,9})\b", text, re.IGNORECASE)
    if declared is None:
        raise ValueError(f"{path}: expected a .pts file with a line 'n_points: N'")
    frame = re.compile(r"version|n_points|[{}]$|//|#", re.IGNORECASE)
    points = _parse_points(path, [(number, line) for number, line in lines if not frame.match(line)])
    if len(points) != int(declared[1]):
        raise ValueError(f"{path}: declares {declared[1]} points and holds {len(points)}")
    return points - 1


def _parse_points(path: StrPath, lines: list[tuple[int, str]]) -> Float32:
    points = []
    for number, line in lines:
        try:
            x, y = map(coordinate, line.strip("{}").replace(",", " ").split())
        except ValueError:
            raise ValueError(f"{path}, line {number}: expected two numbers, got {line[:60]!r}") from None
        points.append((x, y))
    return np.array(points, np.float32).reshape(-1, 2)


def _files(folder: Path, suffix: str) -> list[Path]:
    paths = (path for path in walk_files(folder) if path.suffix.lower() == suffix)
    return sorted(paths, key=lambda path: natural_key(path.as_posix()))


def _read_pts_folder(folder: Path) -> Iterator[_Face]:
    index = ImageIndex(folder)
    for path in _files(folder, ".pts"):
        # 300-W numbers the faces of one photo: 123_2.pts may belong to 123.jpg.
        image = index.find(path.stem, path.parent) or index.find(path.stem.rpartition("_")[0], path.parent)
        if image is None:
            raise ValueError(f"{path}: no image named '{path.stem}' beside it")
        yield _Face(image, read_pts(path), str(path))


def _read_helen_folder(folder: Path) -> dict[str, tuple[Float32, str]]:
    annotations = {}
    for path in _files(folder, ".txt"):
        lines = read_lines(path)
        if len(lines) < 2:
            raise ValueError(f"{path}: expected an image's name, then a line 'x , y' per point")
        annotations[lines[0][1]] = _parse_points(path, lines[1:]) - 1, str(path)
    if not annotations:
        raise ValueError(f"{folder}: no HELEN annotation files (.txt) found")
    return annotations


def _match_helen(folder: Path, annotations: dict[str, tuple[Float32, str]]) -> Iterator[_Face]:
    index = ImageIndex(folder)
    for stem, (points, origin) in annotations.items():
        if image := index.find(stem):
            yield _Face(image, points, origin)


def _escaped(xml: bytes) -> bytes:
    """dlib escapes nothing, so a&b.jpg or O'Brien.jpg makes its XML malformed."""
    xml = _BARE_AMPERSAND.sub(b"&amp;", xml)
    return _DLIB_IMAGE.sub(
        lambda tag: tag[1] + tag[2].replace(b"'", b"&apos;").replace(b"<", b"&lt;") + tag[3], xml
    )


def _read_dlib_xml(path: Path) -> Iterator[_Face]:
    content = _escaped(read_bytes(path).lstrip())
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ValueError(f"{path}: expected a folder or dlib's XML ({error})") from None
    index = ImageIndex(path.parent)
    for entry in root.iter("image"):
        name = entry.get("file", "").strip()
        # dlib declares Latin-1, but writes a name's bytes as they are.
        with suppress(UnicodeError):
            name = name.encode("latin-1").decode()
        if (image := index.named(name)) is None:
            raise ValueError(f"{path}: the image '{name}' is missing")
        origin = f"{path}, image '{name}'"
        for box in entry.iter("box"):
            parts = sorted(box.iter("part"), key=lambda part: natural_key(part.get("name", "").strip()))
            if box.get("ignore") == "1" or not parts:
                continue
            try:
                points = [[coordinate(part.get(axis, "")) for axis in "xy"] for part in parts]
            except ValueError:
                raise ValueError(f"{origin}: expected numbers as each part's x and y") from None
            yield _Face(image, np.array(points, np.float32), origin)
