"""Photos labelled with the person: a folder each, or the file names of a known data set."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Bools, Ints
from fernface._support.files import StrPath, composed, natural_key, read_text
from fernface.image import IMAGE_SUFFIXES, as_image
from fernface.image.folders import walk_files

_CK_EMOTIONS: dict[float, str] = dict(
    enumerate(("neutral", "anger", "contempt", "disgust", "fear", "happy", "sad", "surprise"))
)
# Four people were recorded twice.
_BIWI_REPEATS = {"15": "03", "18": "05", "21": "02", "22": "07"}


@dataclass(frozen=True, eq=False)
class IdentitySet:
    """Photos labelled with a person and a condition. Indexing gives an `IdentitySet`.

    Parameters
    ----------
    paths : sequence of Path
        The photos.
    people : sequence of str
        The person in each.
    conditions : sequence of str
        Each photo's expression, view or number, as the data set names it.
    """

    paths: Sequence[Path]
    people: Sequence[str]
    conditions: Sequence[str]

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, index: int | slice | Sequence[int] | Ints | Bools) -> IdentitySet:
        rows = np.atleast_1d(np.arange(len(self))[index])
        return IdentitySet(
            [self.paths[row] for row in rows],
            [self.people[row] for row in rows],
            [self.conditions[row] for row in rows],
        )

    def matching(self, *patterns: str) -> Bools:
        """Select photos by their condition.

        Parameters
        ----------
        *patterns : str
            Conditions in any case, in which ``*`` and ``?`` are wild.

        Returns
        -------
        ndarray of bool, shape (N,)
            Which photos match any pattern.

        Raises
        ------
        ValueError
            If a pattern matches no photo.
        """
        mask = np.zeros(len(self), bool)
        for pattern in patterns:
            found = [fnmatchcase(condition.lower(), pattern.lower()) for condition in self.conditions]
            if not any(found):
                known = ", ".join(sorted(set(self.conditions), key=natural_key)[:30])
                raise ValueError(f"no photo has the condition '{pattern}'; there are: {known}")
            mask |= found
        return mask

    def draw(self, per_person: int, seed: int = 0) -> Bools:
        """Select some photos of each person at random.

        Parameters
        ----------
        per_person : int
            How many. People who have fewer give all of theirs.
        seed : int, default 0
            The same seed gives the same choice.

        Returns
        -------
        ndarray of bool, shape (N,)
            Which photos were drawn.
        """
        chosen = np.zeros(len(self), bool)
        taken: dict[str, int] = {}
        for row in np.random.default_rng(seed).permutation(len(self)).tolist():
            taken[self.people[row]] = taken.get(self.people[row], 0) + 1
            chosen[row] = taken[self.people[row]] <= per_person
        return chosen


class _Rule(NamedTuple):
    example: str
    # Matches the end of a path without its image ending, in any case.
    pattern: str
    # Amends the labels where the name does not say all.
    amend: Callable[[IdentitySet], IdentitySet] = lambda photos: photos


def _without_repeats(photos: IdentitySet) -> IdentitySet:
    """Yale: some files are copies of their subject's `normal`, and would be free probes."""
    conditions = [condition or "centerlight" for condition in photos.conditions]
    first: dict[bytes, int] = {}
    for row in sorted(range(len(photos)), key=lambda row: conditions[row] != "normal"):
        first.setdefault(as_image(photos.paths[row]).tobytes(), row)
    return IdentitySet(photos.paths, photos.people, conditions)[sorted(first.values())]


def _first_and_peak(photos: IdentitySet) -> IdentitySet:
    """CK+: each sequence's first frame is neutral, and its last shows the labelled expression."""
    sequences: dict[Path, list[int]] = {}
    for row, path in enumerate(photos.paths):
        sequences.setdefault(path.parent, []).append(row)
    labels = {}
    for folder, rows in sequences.items():
        labels[rows[-1]] = "unlabelled"
        emotions = folder.resolve().parents[2] / "Emotion" / folder.parent.name / folder.name
        for file in emotions.glob("[!.]*.txt"):
            try:
                labels[rows[-1]] = _CK_EMOTIONS[float(read_text(file))]
            except KeyError, ValueError:
                raise ValueError(f"{file}: expected a number from 0 to 7") from None
        labels[rows[0]] = "neutral"
    kept = photos[sorted(labels)]
    return IdentitySet(kept.paths, kept.people, [labels[row] for row in sorted(labels)])


def _merge_repeats(photos: IdentitySet) -> IdentitySet:
    people = [_BIWI_REPEATS.get(sequence, sequence) for sequence in photos.people]
    return IdentitySet(photos.paths, people, photos.people)


def _one_spelling(photos: IdentitySet) -> IdentitySet:
    """AR: copies differ in case and in zero padding."""
    people = [f"{person[0].lower()}-{int(person[2:]):03}" for person in photos.people]
    return IdentitySet(photos.paths, people, photos.conditions)


DATASETS = {
    "folders": _Rule("Ada/any.jpg", r"^(?P<person>[^/]+)/(?P<condition>.+)"),
    "ar": _Rule("m-001-1.raw", r"(?P<person>[mw]-\d+)-0*(?P<condition>\d+)(\.raw)?", _one_spelling),
    "biwi": _Rule("01/frame_00003_rgb.png", r"(?P<person>\d\d)/frame_(?P<condition>\d+)_rgb", _merge_repeats),
    "ck+": _Rule(
        "cohn-kanade-images/S005/001/S005_001_00000011.png",
        r"(?P<person>S\d+)/(?P<condition>\d+)/S\d+_\d+_\d+",
        _first_and_peak,
    ),
    "frgc": _Rule("nd1/Spring2004/02463d646.jpg", r"(?P<condition>[^/]*)/(?P<person>\d{5})d\d+"),
    "jaffe": _Rule("KA.AN1.39.tiff", r"(?P<person>[A-Z]{2})\.(?P<condition>[A-Z]{2})\d\.\d+"),
    "lfw": _Rule("Ada_Lovelace/Ada_Lovelace_0001.jpg", r"(?P<person>[^/]+)_(?P<condition>\d{4})"),
    "london": _Rule("neutral_front/001_03.jpg", r"(?P<condition>[^/]+)/(?P<person>\d+)_\d+"),
    "orl": _Rule("s1/1.pgm", r"(?P<person>s\d+)/(?P<condition>\d+)"),
    "yale": _Rule(
        "subject01.happy", r"(?P<person>subject\d+)(\.(?P<condition>(?!txt)[a-z]+))?", _without_repeats
    ),
    "yale-b": _Rule("yaleB01/yaleB01_P00A+000E+00.pgm", r"(?P<person>yaleB\d+)_(?P<condition>P\d+A[^/._]+)"),
    "youtube": _Rule("Ada/0/0.555.jpg", r"(?P<person>[^/]+)/(?P<condition>\d+)/\d+\.\d+"),
}
# Their files have no image ending.
_ANY_ENDING = ("ar", "yale")


def read_identities(folder: StrPath, dataset: str = "folders") -> IdentitySet:
    """List the photos below a folder with the person in each, as the files' paths tell.

    Parameters
    ----------
    folder : str or path
        Searched to any depth.
    dataset : str, default "folders"
        How the files are named: "folders" (one per person), "ar", "biwi", "ck+", "frgc", "jaffe", "lfw",
        "london", "orl", "yale", "yale-b" or "youtube".

    Returns
    -------
    IdentitySet
        The photos in natural order: 2.jpg before 10.jpg.

    Raises
    ------
    ValueError
        If the data set is unknown, or no file is named as it would be.
    NotADirectoryError
        If `folder` is not one.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.write_image("people/Eileen/1.jpg", "photo.jpg")
    >>> ff.datasets.read_identities("people").people
    ['Eileen']
    """
    if dataset not in DATASETS:
        raise ValueError(f"dataset: expected one of {', '.join(DATASETS)}, got {dataset!r}")
    if not Path(folder).is_dir():
        raise NotADirectoryError(f"{folder}: expected a folder")
    rule = DATASETS[dataset]
    pattern = re.compile(f"(?:^|/){rule.pattern}$", re.IGNORECASE)
    found = []
    for path in walk_files(folder):
        name, is_image = path.relative_to(folder).as_posix(), path.suffix.lower() in IMAGE_SUFFIXES
        if not (is_image or dataset in _ANY_ENDING) or not path.is_file():
            continue
        stem = name.removesuffix(path.suffix) if is_image else name
        # With the folder's own name, for rules that read a label from it.
        if match := pattern.search(stem if dataset == "folders" else f"{Path(folder).resolve().name}/{stem}"):
            found.append((natural_key(name), path, composed(match["person"]), match["condition"] or ""))
    if not found:
        raise ValueError(f"{folder}: no photos named like '{rule.example}', as the data set '{dataset}' has")
    _, paths, people, conditions = zip(*sorted(found), strict=True)
    return rule.amend(IdentitySet(list(paths), list(people), list(conditions)))
