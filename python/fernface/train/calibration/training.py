"""Measuring how close strangers come with an embedder, in good photos and in poor ones."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import numpy as np

from fernface._support.arrays import Float32, Ints, UInt8, unit_rows
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.datasets.photos import is_held_out, read_photos
from fernface.embedding.calibration import Calibration, scaled_distances
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.embedding.regression import Regression, features
from fernface.faces import Faces
from fernface.pipeline import find_faces, main_face
from fernface.train.calibration.views import poor_copy

MIN_FACES, MAX_FACES = 300, 10_000
# A folder of at most so many photos may show one person, so they do not count as strangers.
_PERSONAL_FOLDER = 50
# The closest pairs of an unlabelled set are mostly one person twice: about 1 in 50,000 of FairFace's.
# So the curve stops at this rate, or at this many pairs.
_TRUSTED_RATE, _TRUSTED_PAIRS = 1e-4, 300
_STEPS_PER_DECADE, _CURVE_VIEWS = 4, 6000
_NEIGHBOURS = 8
_MOST_CENTRES, _VIEWS_PER_CENTRE = 256, 30
# A centre of fewer people would keep too much of one.
_LEAST_MEMBERS = 5
# A Gaussian's width as a share of the median distance, and the ridge as a share of its variance.
_WIDTH, _RIDGE = 1 / 3, 0.001
# A face unlike any of these must not be given more room than nearly all of them have.
_SCALE_QUANTILES = (0.002, 0.98)

type View = tuple[UInt8, Faces]


def calibrate(
    embedder: Embedder | StrPath,
    photos: StrPath | Sequence[StrPath],
    *,
    held_out: int = 0,
    faces: int = MAX_FACES,
    progress: Progress = silent,
) -> Calibration:
    """Measure how close strangers come with an embedder, and how its vectors show a poor photo.

    Parameters
    ----------
    embedder : Embedder, str or path
        The model.
    photos : path or sequence of paths
        Folders or zip archives with one photo each of many people, or a subfolder of up to 50 per person.
        The more they differ in people, cameras and settings, the better.
    held_out : int, default 0
        Take only the files named by a multiple of this number: those that training leaves out.
    faces : int, default 10000
        The most photos to use, from 300 to 10,000. Each source gives an equal share, evenly spread.
    progress : callable, optional
        Called with the step's name, the work done and the total.

    Returns
    -------
    Calibration
        To be saved at the embedder's `calibration_path`.

    Raises
    ------
    ValueError
        If fewer than 300 faces are found, or many are of one person.
    """
    if not MIN_FACES <= faces <= MAX_FACES:
        raise ValueError(f"faces: expected {MIN_FACES} to {MAX_FACES:,}, got {faces}")
    embedder, sources = as_embedder(embedder), [photos] if isinstance(photos, (str, os.PathLike)) else photos
    people: list[str] = []
    vectors, confidence = [], []
    for person, views in good_and_poor_views(sources, faces, held_out):
        progress("Embedding", len(people), None)
        people.append(person)
        vectors.append([embedder.embed(*view)[0] for view in views])
        confidence.append(views[0][1].confidence[0])
    return measure(np.array(vectors), people, np.array(confidence), embedder.fingerprint)


def good_and_poor_views(
    sources: Sequence[StrPath], faces: int, held_out: int = 0
) -> Iterator[tuple[str, tuple[View, View]]]:
    """Who may be in each chosen photo, with its main face as it is and in a poor copy."""
    random = np.random.default_rng(0)
    for source in sources:
        names = [name for name in _names(source) if not held_out or is_held_out(name, held_out)]
        sizes = Counter(PurePosixPath(name).parent for name in names)
        count = min(len(names), faces // len(sources))
        chosen = {names[index * len(names) // count] for index in range(count)}
        for name, pixels in read_photos(source, chosen.__contains__):
            if len(face := main_face(find_faces(pixels, threads=1), pixels)):
                folder = PurePosixPath(name).parent
                person = folder if folder.name and sizes[folder] <= _PERSONAL_FOLDER else name
                yield f"{source}/{person}", ((pixels, face), poor_copy(pixels, face, random))


def measure(vectors: Float32, people: Sequence[str], confidence: Float32, fingerprint: str) -> Calibration:
    """From (N, 2, dimensions) unit vectors: of each photo, and of its poor copy.

    A photo is taken to be as good as the `confidence` of its landmarks.
    """
    if len(vectors) < MIN_FACES:
        raise ValueError(f"calibration needs {MIN_FACES} faces or more, got {len(vectors)}")
    views, owners = vectors.reshape(-1, vectors.shape[2]), np.unique(people, return_inverse=True)[1].repeat(2)
    nearest, usual = _stranger_distances(views, owners)
    if np.median(nearest) < 1e-3 * usual or usual < 1e-6:
        raise _repeated_people()
    scales = np.log(np.maximum(nearest, 0.1 * np.median(nearest)))
    qualities = (1 - (1 - np.einsum("nd,nvd->nv", vectors[:, 0], vectors).ravel()) / usual).clip(0, 1)
    regression = _fit(views, owners, scales, qualities * confidence.repeat(2))
    rows = np.random.default_rng(0).permutation(len(views))[:_CURVE_VIEWS]
    pairs = scaled_distances(regression, views[rows], views[rows])[owners[rows, None] < owners[rows]]
    rarest = max(_TRUSTED_RATE, _TRUSTED_PAIRS / len(pairs))
    rates = np.geomspace(rarest, 0.5, 1 + round(_STEPS_PER_DECADE * math.log10(0.5 / rarest)))
    distances = np.quantile(pairs, rates, overwrite_input=True).astype(np.float64)
    if distances[0] < 0.01 * distances[-1]:
        raise _repeated_people()
    return Calibration(fingerprint, len(vectors), regression, rates, distances)


def _names(source: StrPath) -> list[str]:
    names: list[str] = []
    list(read_photos(source, lambda name: bool(names.append(name))))  # type: ignore[func-returns-value]
    return names


def _stranger_distances(views: Float32, owners: Ints) -> tuple[Float32, float]:
    """Each view's mean distance to its nearest strangers, and the median distance between strangers."""
    nearest, medians = [], []
    for start in range(0, len(views), 512):
        distances = 1 - views[start : start + 512] @ views.T
        medians.append(np.median(distances[:, ::16]))
        distances[owners[start : start + 512, None] == owners] = np.inf
        nearest.append(np.partition(distances, _NEIGHBOURS)[:, :_NEIGHBOURS].mean(axis=1))
    return np.concatenate(nearest), float(np.median(medians))


def _fit(views: Float32, owners: Ints, scales: Float32, qualities: Float32) -> Regression:
    from sklearn.cluster import KMeans
    from sklearn.linear_model import Ridge

    count = min(_MOST_CENTRES, len(views) // _VIEWS_PER_CENTRE)
    clusters = KMeans(count, init="random", n_init=1, max_iter=15, random_state=0).fit(views)
    members = np.bincount(np.unique([clusters.labels_, owners], axis=1)[0], minlength=count)
    centres = clusters.cluster_centers_[members >= _LEAST_MEMBERS]
    centres = unit_rows(centres).astype(np.float16).astype(np.float32)  # as the file keeps them
    width = _WIDTH * float(np.median(1 - views @ centres.T))
    given = features(views, centres, width).astype(np.float64)
    # The vector's own values are given the spread of the Gaussians, so that one ridge suits all.
    spreads = given.std(axis=0) + 1e-6
    units = np.ones_like(spreads)
    units[len(centres) :] = spreads[: len(centres)].mean() / spreads[len(centres) :]
    given *= units
    fit = Ridge(_RIDGE * len(views) * given.var(axis=0).mean()).fit(given, np.stack([scales, qualities], 1))
    bounds = np.stack([np.quantile(scales, _SCALE_QUANTILES), (0, 1)], 1)
    parts = (fit.coef_ * units).T, fit.intercept_, bounds
    return Regression(centres, width, *(part.astype(np.float32) for part in parts))


def _repeated_people() -> ValueError:
    return ValueError("calibration needs photos of different people, but many of these are the same")
