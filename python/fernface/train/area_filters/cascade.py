"""One point's classifier: a cascade of stages on the axes of modified linear discriminant analysis."""

from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Float32, Float64, Ints
from fernface.detectors.area_filters import LANES
from fernface.train.area_filters.samples import Float16, filter_bank

# Each stage's axes, and the share of all negatives that it lets through. The first is the gate.
_PLAN = ((8, 0.04), (LANES, 0.01), (LANES, 0.003), (LANES, 0.0015))
_RIDGE = 0.01  # of the positives' mean variance
_MINED = 80_000  # negatives that a stage learns from
_CURVED = 0.1  # brings z^2 to the size of the other terms
_CHUNK = 4096
_STEPS, _BATCH, _RATE = 5000, 256, 0.02


class PointClassifier(NamedTuple):
    """Projections of a descriptor of length L, with a row of offsets. Stages add four rows of factors."""

    gate: Float32  # (L + 5, axes)
    cascade: Float32  # (stages, L + 5, LANES)
    head: Float32  # (L + 1, LANES)


def modified_lda(positives: Float32, negatives: Float32, axes: int) -> Float64:
    """The axes along which negatives stray furthest from the positives' mean, against the positives' spread.

    Negatives form no compact class, so they have no mean or scatter of their own. Unlike two-class LDA,
    this gives many axes. Each is scaled to unit variance of the positives.
    """
    from scipy.linalg import eigh

    centre = positives.mean(axis=0)
    own, other = (
        (samples - centre).T @ (samples - centre) / len(samples) for samples in (positives, negatives)
    )
    ridge = _RIDGE * np.trace(own) / len(own) * np.eye(len(own))
    return eigh(other.astype(np.float64), own + ridge)[1][:, ::-1][:, :axes]


def fit_classifier(
    positives: Float32,
    targets: Float32,
    pool: Float16,
    negatives: Ints,
    refine: bool,
    random: np.random.Generator,
) -> PointClassifier:
    """`negatives` are rows of `pool`. Each stage learns from those that the stages before it let through."""
    stages: list[Float32] = []
    count = len(negatives)
    weights, false_weights = np.zeros(len(positives), np.float32), np.zeros(count, np.float32)
    for axes, share in _PLAN:
        mined = random.choice(len(negatives), min(len(negatives), _MINED), replace=False)
        hard = pool[negatives[mined]].astype(np.float32)
        projection, factors, carried = _fit_stage(
            _fit_axes(positives, hard, axes),
            positives,
            hard,
            np.hstack([weights, false_weights[mined]]),
            refine,
            random,
        )
        # A stage asks only for a positive sum, so those before can take on the factor of their weight.
        for earlier in stages:
            earlier[-4:] *= carried
        chunks = np.array_split(negatives, len(negatives) // _CHUNK + 1)
        gains = [_weigh(pool[rows].astype(np.float32), projection, factors) for rows in chunks]
        false_weights = carried * false_weights + np.hstack(gains)
        weights = carried * weights + _weigh(positives, projection, factors)
        # With little data, the share of negatives may cost too many positives.
        cut = min(
            np.quantile(false_weights, 1 - min(0.9, share * count / len(negatives))),
            np.quantile(weights, 0.5),
        )
        stages.append(np.vstack([projection, np.full(axes, -cut / axes), factors]).astype(np.float32))
        alive, passed = weights > cut, false_weights > cut
        positives, targets, weights = positives[alive], targets[alive], weights[alive] - cut
        negatives, false_weights = negatives[passed], false_weights[passed] - cut
    head = np.zeros((pool.shape[1] + 1, LANES), np.float32)
    head[:, : targets.shape[1]] = _fit_offsets(positives, targets)
    return PointClassifier(stages[0], np.stack(stages[1:]), head)


def _fit_axes(positives: Float32, negatives: Float32, axes: int) -> Float32:
    """The filters are linear, so they are folded into the projection."""
    filters = filter_bank().astype(np.float32)
    weights = filters @ modified_lda(positives @ filters, negatives @ filters, axes)
    return np.vstack([weights, -positives.mean(axis=0) @ weights]).astype(np.float32)


def _terms(descriptors: Float32, projection: Float32) -> list[Float32]:
    coordinates = descriptors @ projection[:-1] + projection[-1]
    return [coordinates, abs(coordinates), np.square(coordinates)]


def _weigh(descriptors: Float32, projection: Float32, factors: Float32) -> Float32:
    return np.sum(
        [term @ row for term, row in zip(_terms(descriptors, projection), factors, strict=True)], axis=0
    )


def _fit_stage(
    projection: Float32,
    positives: Float32,
    negatives: Float32,
    weights: Float32,
    refine: bool,
    random: np.random.Generator,
) -> tuple[Float32, Float32, float]:
    """Logistic regression by Adam: the projection, its terms' factors, and the factor of the weight so far.

    With `refine` the axes move too.
    """
    samples = np.vstack([positives, negatives])
    is_point = (np.arange(len(samples)) < len(positives)).astype(np.float32)
    # Steps are taken in coordinates where the descriptors are white.
    mean = samples.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(samples[::8].T))
    whiten = (directions / np.sqrt(variances + _RIDGE * variances.mean())).astype(np.float32)
    white = np.column_stack([(samples - mean) @ whiten, np.ones(len(samples), np.float32)])
    start = samples @ projection[:-1] + projection[-1]
    rows, axes = projection.shape
    values, speed, scale = np.zeros((3, rows + 4, axes), np.float32)
    shift, factors, scalars = values[:rows], values[rows:-1], values[-1]
    factors[1], scalars[0] = -0.1, 0.5
    slopes = np.zeros_like(values)
    for step in range(1, _STEPS + 1):
        batch = random.integers(len(samples), size=_BATCH)
        inputs, before = white[batch], weights[batch]
        z = start[batch] + inputs @ shift
        terms = np.stack([z, abs(z), _CURVED * z * z])
        odds = (terms * factors[:, None]).sum(axis=(0, 2)) + scalars[0] * before + 10 * scalars[1]
        errors = (np.tanh(odds / 2) + 1) / 2 - is_point[batch]
        if refine:
            slopes[:rows] = inputs.T @ (
                errors[:, None] * (factors[0] + factors[1] * np.sign(z) + 2 * _CURVED * factors[2] * z)
            )
        slopes[rows:-1], slopes[-1, :2] = errors @ terms, (errors @ before, errors.sum())
        speed += 0.1 * (slopes - speed)
        scale += max(0.01, 1 / step) * (slopes**2 - scale)
        values -= _RATE * (1 - step / _STEPS) * speed / (np.sqrt(scale) + 1e-6)
    moved = whiten @ shift[:-1]
    factors[2] *= _CURVED
    return projection + np.vstack([moved, shift[-1] - mean @ moved]), factors, max(0.01, float(scalars[0]))


def _fit_offsets(positives: Float32, targets: Float32) -> Float64:
    """Ridge regression: the class's mean vectors, corrected for where on the point the edge pixel lies."""
    terms = np.column_stack([positives, np.ones(len(positives))])
    ridge = np.diag([10.0] * positives.shape[1] + [0])
    return np.linalg.solve(terms.T @ terms + ridge, terms.T @ targets)
