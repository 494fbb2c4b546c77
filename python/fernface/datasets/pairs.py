"""Pairs of photos or videos to verify: LFW's pairs.txt and YouTube Faces' splits.txt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fernface._support.arrays import Bools, Ints
from fernface._support.files import StrPath, composed, read_lines
from fernface.datasets.identities import read_identities

PAIR_FILES = {"lfw": "pairs.txt", "youtube": "splits.txt"}
# A line's number, its fold, and the person and the photo's or video's number on each side.
_Pair = tuple[int, int, tuple[str, int], tuple[str, int]]


@dataclass(frozen=True, eq=False)
class PairSet:
    """Pairs of photos or videos, each of one person or of two.

    Parameters
    ----------
    tracks : sequence of sequence of Path
        Each item that is compared: one photo, or the frames of a video.
    pairs : ndarray of int, shape (N, 2)
        Indices of `tracks`.
    same : ndarray of bool, shape (N,)
        Whether a pair shows one person.
    folds : ndarray of int, shape (N,)
        Each pair's fold of the cross-validation.
    """

    tracks: Sequence[Sequence[Path]]
    pairs: Ints
    same: Bools
    folds: Ints


def read_pairs(folder: StrPath, dataset: str = "lfw", listing: StrPath | None = None) -> PairSet:
    """Read the pairs of a verification benchmark, and find their photos.

    Parameters
    ----------
    folder : str or path
        The data set's photos or frames.
    dataset : {"lfw", "youtube"}, default "lfw"
        Labeled Faces in the Wild, or YouTube Faces.
    listing : str or path, optional
        The list of pairs; by default the folder's pairs.txt (LFW) or splits.txt (YouTube Faces).

    Returns
    -------
    PairSet
        The pairs in the list's order.

    Raises
    ------
    ValueError
        If the data set is unknown, the list is malformed, or it names a photo that is missing.
    OSError
        If the list or the folder cannot be opened.
    """
    if dataset not in PAIR_FILES:
        raise ValueError(f"dataset: pairs are listed for {' and '.join(PAIR_FILES)}, got {dataset!r}")
    listing = Path(folder, PAIR_FILES[dataset]) if listing is None else listing
    listed = list(_lfw_pairs(listing) if dataset == "lfw" else _youtube_pairs(listing))
    if not listed:
        raise ValueError(f"{listing}: no pairs found")
    photos = read_identities(folder, dataset)
    frames: dict[tuple[str, int], list[Path]] = {}
    for path, person, track in zip(photos.paths, photos.people, photos.conditions, strict=True):
        frames.setdefault((person, int(track)), []).append(path)
    used: dict[tuple[str, int], int] = {}
    for line, _, *sides in listed:
        for side in sides:
            if side not in frames:
                raise ValueError(f"{listing}, line {line}: {folder} has no number {side[1]} of '{side[0]}'")
            used.setdefault(side, len(used))
    return PairSet(
        [frames[side] for side in used],
        np.array([[used[first], used[second]] for _, _, first, second in listed]),
        np.array([first[0] == second[0] for _, _, first, second in listed]),
        np.array([fold for _, fold, _, _ in listed]),
    )


def _lfw_pairs(listing: StrPath) -> Iterator[_Pair]:
    """A header of folds and pairs of each kind a fold, then `name i j` or `name i other j`."""
    lines = [(number, composed(line).replace(",", " ").split()) for number, line in read_lines(listing)]
    lines = [(number, fields) for number, fields in lines if fields]
    header = lines[0][1] if lines else []
    if not (1 <= len(header) <= 2 and all(field.isdecimal() for field in header)):
        raise ValueError(f"{listing}: expected a first line such as '10 300': folds, and pairs of each kind")
    folds, per_fold = int(header[0]) if len(header) == 2 else 1, 2 * int(header[-1])
    for index, (number, fields) in enumerate(lines[1:]):
        try:
            name, first, other, second = fields if len(fields) != 3 else (*fields[:2], *fields[::2])
            yield number, index // max(1, per_fold), (name, int(first)), (other, int(second))
        except ValueError:
            raise ValueError(f"{listing}, line {number}: expected 'name i j' or 'name i other j'") from None
    if len(lines) - 1 != folds * per_fold:
        raise ValueError(f"{listing}: its first line promises {folds * per_fold} pairs, got {len(lines) - 1}")


def _youtube_pairs(listing: StrPath) -> Iterator[_Pair]:
    """Any lines of headings, then `split, pair, Name/video, Name/video, same`."""
    started = False
    for number, line in read_lines(listing):
        started = started or bool(re.search(r"[^\W\d]\d*[/\\]\d", line))
        if not (started and line.strip(",;\t ")):
            continue
        try:
            fold, _, *sides = (field.strip(' "') for field in re.split("[,;\t]", composed(line))[:4])
            (name, first), (other, second) = (re.split(r"[/\\]", side) for side in sides)
            yield number, _split(fold), (name, int(first)), (other, int(second))
        except ValueError:
            raise ValueError(
                f"{listing}, line {number}: expected 'split, pair, Name/video, Name/video, same', "
                f"got {line[:80]!r}"
            ) from None


def _split(text: str) -> int:
    """A spreadsheet may have saved 1 as 1.0."""
    if not ((number := float(text)).is_integer() and abs(number) < 1e9):
        raise ValueError(f"{text} is not the number of a split")
    return int(number)
