"""Likely mistakes in a gallery: one person under several names, or several people under one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from fernface._support.arrays import Float32
from fernface.embedding import Calibration
from fernface.embedding.calibration import pair_scale, scale_terms, scaled_distances
from fernface.recognition.thresholds import ALIKE_SHARE, COMPARED_FACES, DEFAULT_RATE

# Groups of one name's faces are taken for two people if this share of strangers lie as close as they do.
_STRANGER_RATE = 0.02
# Poorer faces often lie far from their owner's others.
_TELLING_QUALITY = 0.75
_LISTED = 8
_BLOCK_VALUES = 1 << 24


def likely_mistakes(
    calibration: Calibration,
    ids: Sequence[int],
    names: Sequence[str],
    vectors: Float32,
    among: Collection[str],
) -> list[str]:
    """A sentence for each mistake that concerns one of the names `among`."""
    rows = defaultdict(list)
    for row, name in enumerate(names):
        if name in among:
            rows[name].append(row)
    found = [
        f"{_listed(group)} seem to be one person; `fernface gallery rename --merge` joins them"
        for group in _names_of_one_person(
            calibration, names, vectors, [row for own in rows.values() for row in own]
        )
    ]
    for name, own in rows.items():
        if len(groups := _people(calibration, vectors, own[:COMPARED_FACES])) > 1:
            faces = "; ".join(_listed([ids[row] for row in group]) for group in groups[:_LISTED])
            found.append(
                f"{name!r} seems to be {len(groups)} people (faces {faces}); "
                "`fernface gallery faces` shows them, and `move-faces` parts them"
            )
    return found


def _names_of_one_person(
    calibration: Calibration, names: Sequence[str], vectors: Float32, rows: list[int]
) -> Iterator[list[str]]:
    if not rows:
        return
    # One false notice in a hundred reviews, however many pairs there are.
    reach = calibration.distance(DEFAULT_RATE * ALIKE_SHARE / (len(rows) * len(vectors)))
    found, step = scale_terms(calibration.regression, vectors), max(1, _BLOCK_VALUES // len(vectors))
    groups: dict[str, set[str]] = {}
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        close = 1 - vectors[block] @ vectors.T < reach * pair_scale(found[block, None], found)
        for first, second in {
            (names[block[one]], names[other]) for one, other in np.argwhere(close).tolist()
        }:
            if first != second and second not in groups.get(first, ()):
                joined = groups.get(first, {first}) | groups.get(second, {second})
                groups.update(dict.fromkeys(joined, joined))
    yield from (sorted(group) for name, group in sorted(groups.items()) if name == min(group))


def _people(calibration: Calibration, vectors: Float32, rows: list[int]) -> list[list[int]]:
    """The rows whose faces can tell, grouped by average linkage, the largest group first."""
    if len(rows) < 2:
        return []
    telling = np.array(rows)[~(calibration.quality(vectors[rows]) < _TELLING_QUALITY)]  # unknown ones stay
    if len(telling) < 2:
        return []
    from scipy.cluster import hierarchy

    distances = scaled_distances(calibration.regression, vectors[telling], vectors[telling]).clip(0)
    tree = hierarchy.linkage(distances[np.triu_indices(len(telling), 1)], "average")
    labels = hierarchy.fcluster(tree, calibration.distance(_STRANGER_RATE), "distance")
    return sorted(
        (np.compress(labels == label, telling).tolist() for label in set(labels)), key=len, reverse=True
    )


def _listed(items: Sequence[object]) -> str:
    more = f" and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return ", ".join(map(repr, items[:_LISTED])) + more
