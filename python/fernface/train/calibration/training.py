"""Measuring how often strangers look alike to an embedder."""

import math
from collections.abc import Iterator

import numpy as np

from fernface._support.arrays import Float32, UInt8, unit_rows
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.datasets.photos import is_held_out, read_photos
from fernface.embedding.calibration import Calibration
from fernface.embedding.crowding import Crowding, bumps
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.faces import Faces
from fernface.pipeline import find_faces, main_face

MIN_FACES, MAX_FACES = 300, 10_000
# The closest pairs of an unlabelled set are mostly one person twice: about 1 in 100,000 of FairFace's.
# So the curve stops at this rate, or at this many pairs.
_TRUSTED_RATE, _TRUSTED_PAIRS = 1e-4, 300
_STEPS_PER_DECADE = 4
# A face's spacing is its mean distance to the nearest 1 in this many strangers.
_STRANGERS_PER_NEIGHBOUR, _LEAST_NEIGHBOURS = 400, 5
_MOST_CENTRES, _FACES_PER_CENTRE = 256, 15
# A centre of fewer faces would keep too much of one person.
_LEAST_MEMBERS = 5
# A bump's width as a share of the median distance, and the ridge as a share of a bump's variance.
_WIDTH, _RIDGE = 1 / 3, 0.01
# A face unlike any of these must not be given more room than nearly all of them have.
_SPACING_QUANTILES = (0.002, 0.98)


def calibrate(
    embedder: Embedder | StrPath, photos: StrPath, *, held_out: int = 0, progress: Progress = silent
) -> Calibration:
    """From a folder or zip archive with one photo each of many people that the model has not seen.

    `held_out=4` takes only 4.jpg, 8.jpg and so on: the files that training leaves out.
    """
    embedder = as_embedder(embedder)
    vectors: list[Float32] = []
    for _, pixels, face in stranger_faces(photos, held_out):
        progress("Embedding", len(vectors), None)
        vectors.append(embedder.embed(pixels, face)[0])
        if len(vectors) == MAX_FACES:
            break
    return measure(np.array(vectors), embedder.fingerprint)


def stranger_faces(photos: StrPath, held_out: int = 0) -> Iterator[tuple[str, UInt8, Faces]]:
    """The name, pixels and main face of each photo in which a face is found."""
    for name, pixels in read_photos(photos, lambda name: not held_out or is_held_out(name, held_out)):
        faces = find_faces(pixels, threads=1)
        if len(faces):
            yield name, pixels, main_face(faces, pixels)


def measure(vectors: Float32, fingerprint: str) -> Calibration:
    """From the unit vectors of different people."""
    if not MIN_FACES <= len(vectors) <= MAX_FACES:
        raise ValueError(f"calibration needs {MIN_FACES} to {MAX_FACES:,} faces, got {len(vectors)}")
    crowding = _fit_crowding(vectors)
    pairs = crowding.pair_distances(vectors)
    rarest = max(_TRUSTED_RATE, _TRUSTED_PAIRS / len(pairs))
    rates = np.geomspace(rarest, 0.5, 1 + round(_STEPS_PER_DECADE * math.log10(0.5 / rarest)))
    distances = np.quantile(pairs, rates, overwrite_input=True).astype(np.float64)
    if distances[0] < 0.01 * distances[-1]:
        raise _repeated_people()
    return Calibration(fingerprint, len(vectors), crowding, rates, distances)


def _fit_crowding(vectors: Float32) -> Crowding:
    from sklearn.cluster import KMeans
    from sklearn.linear_model import Ridge

    spacings = _spacings(vectors)
    if np.median(spacings) < 1e-4:
        raise _repeated_people()
    targets = np.log(np.maximum(spacings, 0.1 * np.median(spacings)))
    count = min(_MOST_CENTRES, len(vectors) // _FACES_PER_CENTRE)
    clusters = KMeans(count, init="random", n_init=1, max_iter=15, random_state=0).fit(vectors)
    centres = clusters.cluster_centers_[np.bincount(clusters.labels_, minlength=count) >= _LEAST_MEMBERS]
    centres = unit_rows(centres).astype(np.float16).astype(np.float32)  # as the file keeps them
    width = _WIDTH * float(np.median(1 - vectors @ centres.T))
    features = bumps(vectors, centres, width).astype(np.float64)
    fit = Ridge(_RIDGE * len(vectors) * features.var(axis=0).mean()).fit(features, targets)
    least, most = np.quantile(targets, _SPACING_QUANTILES).tolist()
    return Crowding(centres, width, fit.coef_.astype(np.float32), float(fit.intercept_), least, most)


def _spacings(vectors: Float32) -> Float32:
    from sklearn.neighbors import NearestNeighbors

    count = max(_LEAST_NEIGHBOURS, len(vectors) // _STRANGERS_PER_NEIGHBOUR)
    distances, _ = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(vectors).kneighbors()
    return np.mean(distances**2 / 2, axis=1)  # 1 - cosine


def _repeated_people() -> ValueError:
    return ValueError("calibration needs photos of different people, but many of these are the same")
