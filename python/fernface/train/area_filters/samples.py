"""What the area-filter classifiers learn from: descriptors of edge pixels on faces and elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._core import area
from fernface._support.arrays import Bools, Float32, Float64, Ints, UInt8
from fernface._support.progress import Progress
from fernface.datasets import LandmarkSet
from fernface.detectors.area_filters import HEAD_X, PARTS, POINTS, mirror_order
from fernface.image import as_image

EYE_DISTANCE = 24
# Rings of squares: how many, the radius, and a square's side.
RINGS = ((8, 1.4, 1), (8, 2.8, 3), (16, 4.5, 3), (16, 7.5, 3), (16, 11, 5))
SQUARES = np.array(
    [
        (round(radius * np.cos(angle)), round(radius * np.sin(angle)), side)
        for count, radius, side in RINGS
        for angle in np.arange(count) * 2 * np.pi / count
    ]
)
CLASSIFIERS = 1 + max(point.classifier for point in POINTS)

_PATCH = 80
_EYES_IN_PATCH = 40 + 28j
_VIEWS, _CLEAN_VIEWS = 6, 3  # of each face; in the others, something covers a part of it
_SCALE_SPREAD, _ROLL_SPREAD = 0.11, 0.16  # half a step of the pyramid and a little; radians
# In pixels from a point: edge pixels within the first are positives, and those beyond the second negatives.
_POSITIVE_RADIUS, _NEGATIVE_RADIUS = 1.8, 3.5
_MAX_YAW = 0.45  # the nose's offset from the midline, in eye distances
# The landmarks that an occluder covers: either eye, both, the mouth, or nose and mouth together.
_OCCLUDED = (range(36, 42), range(42, 48), range(36, 48), range(48, 68), [*range(30, 36), *range(48, 68)])
_FACE_NEGATIVES = 110  # per view

Float16 = NDArray[np.float16]
Complex = NDArray[np.complexfloating[Any, Any]]


@dataclass(frozen=True, eq=False)
class FaceSamples:
    positives: list[Float32]  # per classifier
    targets: list[Float32]  # per classifier: x and y to the point and to its part's centre, and log scale
    others: Float16  # descriptors from anywhere on the faces
    clear_of: Bools  # (len(others), CLASSIFIERS): whether each is a negative for that classifier


def filter_bank() -> Float64:
    """The discrete area filters, a column each, as weights on the squares.

    The first type is the Fourier transform round a ring, without its constant term. The second takes the
    ring within from a ring; its other terms are sums of the first type's, so only the constant is new.
    """
    columns, start, inner = [], 0, None
    for count, _, _ in RINGS:
        waves = np.zeros((count // 2 + 1, len(SQUARES)), complex)
        waves[:, start : start + count] = np.fft.rfft(np.eye(count), axis=0, norm="ortho")
        columns += [*waves[1:].real, *waves[1:-1].imag]
        mean = waves[0].real / np.sqrt(count)
        if inner is not None:
            columns.append((mean - inner) / np.linalg.norm(mean - inner))
        start, inner = start + count, mean
    return np.column_stack(columns)


def upright_shapes(landmarks: Float32) -> tuple[Complex, Complex, Complex]:
    """The shapes as x + iy with their eyes at -0.5 and 0.5, and the turn and shift that put them back."""
    shapes = landmarks[..., 0] + 1j * landmarks[..., 1].astype(np.float64)
    left, right = shapes[:, 36:42].mean(axis=1), shapes[:, 42:48].mean(axis=1)
    turn, shift = right - left, (left + right) / 2
    with np.errstate(divide="ignore", invalid="ignore"):
        return (shapes - shift[:, None]) / turn[:, None], turn, shift


def near_frontal(faces: LandmarkSet) -> LandmarkSet:
    shapes, turn, _ = upright_shapes(faces.landmarks)
    return faces[(abs(shapes[:, 30].real) < _MAX_YAW) & (abs(turn) > EYE_DISTANCE / 2)]


def points_and_parts(shapes: Complex) -> tuple[Complex, Complex]:
    """(N, 15) and (N, 4) from (N, 68). A part's centre is the mean of its points' landmarks."""
    points = [shapes[:, point.landmarks].mean(axis=1) for point in POINTS]
    members = [
        [i for point in POINTS if point.part == part for i in point.landmarks] for part in range(len(PARTS))
    ]
    return np.column_stack(points), np.column_stack([shapes[:, rows].mean(axis=1) for rows in members])


def sample_faces(faces: LandmarkSet, random: np.random.Generator, progress: Progress) -> FaceSamples:
    shapes, turns, shifts = upright_shapes(faces.landmarks)
    all_points, all_parts = points_and_parts(shapes)
    positives: list[list[Float32]] = [[] for _ in POINTS]
    targets: list[list[Float64]] = [[] for _ in POINTS]
    others, distances = [], []
    for index, path in enumerate(faces.paths):
        log_scales = random.uniform(-_SCALE_SPREAD, _SCALE_SPREAD, _VIEWS)
        # A position p of the upright face lies at zoom * p + _EYES_IN_PATCH on the patch.
        zooms = EYE_DISTANCE * np.exp(log_scales + 1j * random.normal(0, _ROLL_SPREAD, _VIEWS))
        origins = _EYES_IN_PATCH + random.random(_VIEWS) + 1j * random.random(_VIEWS)
        steps = turns[index] / zooms
        tiles = _tiles(steps, shifts[index] - steps * origins, _PATCH, _PATCH)
        image = as_image(path)
        covered, hidden = _occlude(
            image, shapes[index] * turns[index] + shifts[index], abs(turns[index]), random
        )
        views = area.describe(SQUARES, image, tiles[:_CLEAN_VIEWS]) + area.describe(
            SQUARES, covered, tiles[_CLEAN_VIEWS:]
        )
        for view, (places, descriptors) in enumerate(views):
            edges = _as_complex(places) - origins[view]
            to_points = zooms[view] * all_points[index] - edges[:, None]
            apart = np.where(hidden & (view >= _CLEAN_VIEWS), np.inf, abs(to_points))
            for number, point in enumerate(POINTS):
                near = np.flatnonzero(apart[:, number] < _POSITIVE_RADIUS)
                to_point = to_points[near, number]
                to_part = zooms[view] * all_parts[index, point.part] - edges[near]
                scale = np.full(len(near), log_scales[view])
                positives[number].append(descriptors[near])
                targets[number].append(
                    np.array([to_point.real, to_point.imag, to_part.real, to_part.imag, scale]).T
                )
            some = random.permutation(len(edges))[:_FACE_NEGATIVES]
            others.append(descriptors[some].astype(np.float16))
            distances.append(apart[some] > _NEGATIVE_RADIUS)
        progress("Sampling faces", index + 1, len(faces))
    pooled = [_pool(classifier, positives, targets) for classifier in range(CLASSIFIERS)]
    return FaceSamples(
        [descriptors for descriptors, _ in pooled],
        [offsets for _, offsets in pooled],
        np.vstack(others),
        _clear_of(np.vstack(distances)),
    )


def sample_backgrounds(
    pictures: Sequence[UInt8], count: int, random: np.random.Generator, progress: Progress
) -> Float16:
    """About `count` descriptors from pictures without faces, at several scales."""
    samples = []
    for done, picture in enumerate(pictures, start=1):
        found = area.describe(SQUARES, picture, np.vstack(list(_cover(*picture.shape[:2]))))
        descriptors = np.vstack([descriptors for _, descriptors in found])
        some = random.permutation(len(descriptors))[: count // len(pictures) + 1]
        samples.append(descriptors[some].astype(np.float16))
        progress("Sampling backgrounds", done, len(pictures))
    return np.vstack(samples)


def _occlude(
    image: UInt8, shape: Complex, eye_distance: float, random: np.random.Generator
) -> tuple[UInt8, Bools]:
    """The image with a rectangle of one grey over some parts, and which of the points that hides."""
    group = shape[list(_OCCLUDED[random.integers(len(_OCCLUDED))])]
    left, top, right, bottom = random.uniform(0.05, 0.35, 4) * eye_distance
    x0, y0 = max(0, int(group.real.min() - left)), max(0, int(group.imag.min() - top))
    x1, y1 = max(0, int(group.real.max() + right)), max(0, int(group.imag.max() + bottom))
    covered = image.copy()
    covered[y0:y1, x0:x1] = random.integers(256)
    points = points_and_parts(shape[None])[0][0]
    return covered, (points.real > x0) & (points.real < x1) & (points.imag > y0) & (points.imag < y1)


def _cover(height: int, width: int) -> Iterator[Float64]:
    """Tiles that cover a picture at three scales."""
    across, down = area.TILE_SIZE
    least = max(1, np.sqrt(height * width) / 400)
    for scale in least * 1.5 ** np.arange(3):
        columns, rows = max(1, int(width / scale)), max(1, int(height / scale))
        for y in range(0, rows, down):
            for x in range(0, columns, across):
                step = np.array([scale], complex)
                yield _tiles(step, step * (x + 1j * y), min(across, columns - x), min(down, rows - y))


def _tiles(steps: Complex, origins: Complex, width: int, height: int) -> Float64:
    sizes = np.tile([width, height], (len(steps), 1))
    return np.column_stack([steps.real, steps.imag, origins.real, origins.imag, sizes])


def _as_complex(places: Ints) -> Complex:
    return places[:, 0] + 1j * places[:, 1]


def _pool(
    classifier: int, positives: list[list[Float32]], targets: list[list[Float64]]
) -> tuple[Float32, Float32]:
    """A classifier's samples: those of its point, and those of the point's twin in a mirror."""
    numbers = [number for number, point in enumerate(POINTS) if point.classifier == classifier]
    own = next(number for number in numbers if not POINTS[number].mirrored)
    twin = next((number for number in numbers if POINTS[number].mirrored), own)
    mirrored_targets = np.vstack(targets[twin])
    mirrored_targets[:, HEAD_X] *= -1
    return (
        np.vstack([*positives[own], np.vstack(positives[twin])[:, mirror_order(SQUARES)]]),
        np.vstack([*targets[own], mirrored_targets]).astype(np.float32),
    )


def _clear_of(far_from: Bools) -> Bools:
    """One eye's lids look like the other's, so neither is a negative for the other."""
    clear = np.ones((len(far_from), CLASSIFIERS), bool)
    for number, point in enumerate(POINTS):
        if not point.mirrored or len(point.landmarks) > 1:
            clear[:, point.classifier] &= far_from[:, number]
    return clear
