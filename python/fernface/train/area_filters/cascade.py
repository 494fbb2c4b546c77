"""One point's classifier: a cascade of stages on the axes of modified linear discriminant analysis."""

from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Float32, Float64, Ints
from fernface.detectors.area_filters import LANES
from fernface.train.area_filters.samples import Float16, filter_bank

# Each stage's number of axes, and the share of all negatives that may pass it. The core runs the first stage,
# the gate, for all points at once.
_STAGES = ((8, 0.04), (LANES, 0.01), (LANES, 0.003), (LANES, 0.0015))
_RIDGE = 0.01  # of the positives' mean variance
_NEGATIVES_PER_STAGE = 80_000
_CHUNK = 4096
_ITERATIONS = 100
# An L2 penalty on the variables. Without it, fewer half-hidden faces reach the default threshold.
_WEIGHT_DECAY = 100
# Preconditioning. The axes act only through small factors, so they need a large scale to keep up.
_AXIS_SCALE, _BIAS_SCALE = 30, 3


class PointClassifier(NamedTuple):
    """The weights on a descriptor of length L, with a row of offsets.

    Each stage has four more rows: the factors of 1, z, |z| and z^2, where z is the coordinate on an axis.
    """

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
    for axes, share in _STAGES:
        mined = random.choice(len(negatives), min(len(negatives), _NEGATIVES_PER_STAGE), replace=False)
        hard = pool[negatives[mined]].astype(np.float32)
        projection, factors, carried = _fit_stage(
            _fit_axes(positives, hard, axes),
            positives,
            hard,
            np.hstack([weights, false_weights[mined]]),
            refine,
        )
        # Only the sign of the sum is tested, so the new factor of the earlier stages can be folded into them.
        for earlier in stages:
            earlier[-4:] *= carried
        chunks = np.array_split(negatives, len(negatives) // _CHUNK + 1)
        gains = [_stage_scores(pool[rows].astype(np.float32), projection, factors) for rows in chunks]
        false_weights = carried * false_weights + np.hstack(gains)
        weights = carried * weights + _stage_scores(positives, projection, factors)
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


def _terms(coordinates: Float32) -> list[Float32]:
    return [coordinates, abs(coordinates), np.square(coordinates)]


def _weigh(terms: list[Float32], factors: Float32) -> Float32:
    return np.sum([term @ row for term, row in zip(terms, factors, strict=True)], axis=0)


def _stage_scores(descriptors: Float32, projection: Float32, factors: Float32) -> Float32:
    return _weigh(_terms(descriptors @ projection[:-1] + projection[-1]), factors)


def _fit_stage(
    projection: Float32, positives: Float32, negatives: Float32, weights: Float32, refine: bool
) -> tuple[Float32, Float32, float]:
    """Logistic regression by L-BFGS: the projection, its terms' factors, and the factor of `weights`.

    `weights` are the samples' scores from the earlier stages. With `refine`, the axes are fitted too.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    samples = np.vstack([positives, negatives])
    signs = np.where(np.arange(len(samples)) < len(positives), 1, -1).astype(np.float32)
    # The axes move in coordinates where the descriptors are white, which conditions the problem.
    mean = samples.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(samples[::8].T))
    whiten = (directions / np.sqrt(variances + _RIDGE * variances.mean())).astype(np.float32)
    white = np.column_stack([(samples - mean) @ whiten, np.ones(len(samples), np.float32)])
    start = samples @ projection[:-1] + projection[-1]
    rows, axes = projection.shape
    # Each parameter is its variable times a scale, chosen so that all move the logit about equally.
    term_scales = 1 / np.array([term.std(axis=0) for term in _terms(start)])
    carried_scale = 1 / max(float(weights.std()), 1)
    scales = np.hstack([np.full(rows * axes, _AXIS_SCALE), term_scales.ravel(), [carried_scale, _BIAS_SCALE]])

    def unpack(variables: Float64) -> tuple[Float32, Float32, float, float]:
        values = (variables * scales).astype(np.float32)
        matrix = values[:-2].reshape(-1, axes)
        return matrix[:rows], matrix[rows:], values[-2], values[-1]

    def loss_and_gradient(variables: Float64) -> tuple[float, Float64]:
        shift, factors, carried, bias = unpack(variables)
        z = start + white @ shift if refine else start
        terms = _terms(z)
        scores = _weigh(terms, factors) + carried * weights
        # Centred scores keep the bias independent of the other parameters.
        margins = signs * (scores - scores.mean() + bias)
        errors = -signs * expit(-margins) / len(samples)
        by_bias = errors.sum()
        errors -= errors.mean()
        by_shift = np.zeros_like(shift)
        if refine:
            by_shift = white.T @ (
                errors[:, None] * (factors[0] + factors[1] * np.sign(z) + 2 * factors[2] * z)
            )
        gradient = [by_shift.ravel(), *(errors @ term for term in terms), errors @ weights, by_bias]
        decay = _WEIGHT_DECAY / len(samples)
        loss = -log_expit(margins).mean(dtype=np.float64) + decay * (variables @ variables) / 2
        return loss, np.hstack(gradient) * scales + decay * variables

    # It starts from the distance to the positives' mean, which is what the axes were chosen for.
    initial = np.hstack([np.zeros(rows * axes), np.repeat([0, -0.1, 0], axes), 0.5, 0]) / scales
    fit = minimize(loss_and_gradient, initial, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    shift, factors, carried, _ = unpack(fit.x)
    moved = whiten @ shift[:-1]
    return projection + np.vstack([moved, shift[-1] - mean @ moved]), factors, max(0.01, float(carried))


def _fit_offsets(positives: Float32, targets: Float32) -> Float64:
    """Ridge regression: the class's mean vectors, corrected for where on the point the edge pixel lies."""
    terms = np.column_stack([positives, np.ones(len(positives))])
    ridge = np.diag([10.0] * positives.shape[1] + [0])
    return np.linalg.solve(terms.T @ terms + ridge, terms.T @ targets)
