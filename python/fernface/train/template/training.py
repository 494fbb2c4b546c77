"""Learning the 3-D template from 2-D landmarks alone.

Rigid factorisation (Tomasi and Kanade 1992) with symmetry gives a first depth. Expectation
maximisation then learns the shape, its modes and the jaw's slide together (Torresani et al. 2008).
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fernface._core.pose import MODES
from fernface._support.arrays import Float64, Floats
from fernface._support.progress import Progress, silent
from fernface.datasets import LandmarkSet
from fernface.geometry import procrustes, similarity
from fernface.head.template import Template, rotation
from fernface.layouts import IBUG_68, Layout, convert, for_size

_MIRROR = list(IBUG_68.mirror)
_FLIP = np.array([-1.0, 1.0, 1.0])
_SLIDING = [*range(8), *range(9, 17)]
_JAW = 17
_PITCH = MODES + 1  # among the unknowns of a fit
_MIN_FACES = 200
# People in casual photos look down a little: the posed portraits of Yale and ORL read this much higher.
_LEVEL_PITCH = np.radians(4.5)
_LABEL_ERROR = np.radians(0.5)
# Neighbouring points err together, so a fit that takes them as independent trusts them too much.
_NOISE_MARGIN = 2.2


def train_template(
    faces: LandmarkSet,
    helen: LandmarkSet | None = None,
    pitches: Float64 | None = None,
    *,
    rounds: int = 20,
    seed: int = 0,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Template:
    """Learn the 3-D head template from 2-D landmarks. It reads no images.

    Parameters
    ----------
    faces : LandmarkSet
        At least 200 faces with iBUG's 68 points, in varied poses.
    helen : LandmarkSet, optional
        HELEN's 194 points for at least 200 of the same images. They let the template take layouts of 81 and
        194 points.
    pitches : (N,) array, optional
        Each face's pitch in degrees, or NaN where it is unknown. Landmarks alone hardly tell a lowered head
        from a long nose, so these make the pitch more exact.
    rounds : int, default 20
        The rounds of expectation maximisation.
    seed : int, default 0
        Seeds every random choice.
    metadata : mapping, optional
        Values that JSON can hold, to store in the model's metadata.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    Template
        The template.

    Raises
    ------
    ValueError
        If there are too few faces, they have another layout, or `pitches` has another length.
    """
    if faces.layout.size != 68 or len(faces) < _MIN_FACES:
        raise ValueError(
            f"expected at least {_MIN_FACES} faces of 68 points, got {len(faces)} of {faces.layout.size}"
        )
    shapes = procrustes(_with_mirrors(faces.landmarks.astype(np.float64), IBUG_68)).aligned
    labels = np.tile(np.radians(np.full(len(faces), np.nan) if pitches is None else pitches), 2)
    if labels.shape != (len(shapes),):
        raise ValueError(f"pitches: expected one for each of {len(faces)} faces, got {labels.size // 2}")
    if np.isfinite(labels).any():
        labels -= np.nanmean(labels)
    template = _factorise(shapes)
    random = np.random.default_rng(seed)
    for done in range(rounds):
        template = _em_step(_rescale_depth(template, shapes), shapes, labels, random)
        progress("template", done + 1, rounds)
    template = _levelled(_rescale_depth(template, shapes))
    template = replace(template, noise=_NOISE_MARGIN * template.noise)
    completions = {size: _regress(convert(faces.landmarks, size), faces.landmarks) for size in (5, 7)}
    if helen is not None:
        known = dict(zip(faces.paths, faces.landmarks, strict=True))
        shared = helen[[path in known for path in helen.paths]]
        if len(shared) < _MIN_FACES:
            raise ValueError(
                f"helen: expected {_MIN_FACES} images that also have 68 points, got {len(shared)}"
            )
        wanted = np.stack([known[path] for path in shared.paths])
        completions |= {size: _regress(convert(shared.landmarks, size), wanted) for size in (81, 194)}
    return replace(
        template,
        neutral=_neutral_shape(template, shapes),
        completions=completions,
        metadata={**(metadata or {}), "faces": len(faces)},
    )


def _with_mirrors(shapes: Floats, layout: Layout) -> Float64:
    return np.concatenate([shapes, shapes[:, list(layout.mirror)] * _FLIP[:2]])


def _symmetric(points: Float64) -> Float64:
    return (points + points[_MIRROR] * _FLIP[: points.shape[1]]) / 2


def _symmetric_modes(modes: Float64) -> Float64:
    """Modes under which a face and its mirror image are equally likely."""
    both = np.concatenate([modes, modes[_MIRROR] * _FLIP[:, None]], axis=2).reshape(68 * 3, -1)
    axes, sizes, _ = np.linalg.svd(both / np.sqrt(2), full_matrices=False)
    return (axes * sizes)[:, :MODES].reshape(68, 3, MODES)


def _eye_span(shape: Float64) -> float:
    return shape[45, 0] - shape[36, 0]


def _factorise(shapes: Float64) -> Template:
    """Yaw moves each pair's midpoint sideways in proportion to its depth."""
    shapes = shapes / _eye_span(shapes.mean(axis=0))
    flat = _symmetric(shapes.mean(axis=0))
    drift = shapes[..., 0] + shapes[:, _MIRROR, 0]
    depth = np.linalg.svd(drift, full_matrices=False)[2][0]
    depth *= 0.5 / (depth[36] - depth[30])  # the nose is in front; _rescale_depth finds how far
    offsets = shapes - flat
    # The jaw is marked where it is seen, so only the other points tell the pitch.
    inner = np.column_stack([depth, np.ones(68)])[_JAW:]
    pitch = np.linalg.lstsq(inner, offsets[:, _JAW:, 1].T, rcond=None)[0][0]
    rise = pitch @ offsets[..., 1] / (pitch @ pitch)
    lift = np.zeros((68, 3))
    lift[:_JAW, 1] = (rise - depth - np.mean((rise - depth)[_JAW:]))[:_JAW]
    offsets[..., 0] -= np.outer(offsets[..., 0] @ depth, depth) / (depth @ depth)
    offsets[..., 1] -= np.outer(pitch, rise)
    _, sizes, axes = np.linalg.svd(offsets.reshape(len(shapes), -1), full_matrices=False)
    modes = np.zeros((68, 3, MODES))
    modes[:, :2] = (axes[:MODES].T * sizes[:MODES]).reshape(68, 2, MODES) / np.sqrt(len(shapes))
    mean = np.column_stack([flat, depth])
    return Template(mean, modes, np.zeros((68, 3)), lift, np.full(68, 0.02), np.radians([15, 10]), flat)


def _rescale_depth(template: Template, shapes: Float64) -> Template:
    """Scales depth until faces narrow by the cosine of their yaw.

    To first order a deep face that turns a little looks like a flat one that turns far.
    """
    yaw, pitch, roll = np.radians(template.fitter().angles(shapes).astype(np.float64)).T
    level = shapes @ [1, 1j] * np.exp(-1j * roll)[:, None]
    width = (level[:, 42:48] - level[:, 36:42]).real.mean(axis=1)
    height = (level[:, [31, 35, 51]].mean(axis=1) - level[:, 36:48].mean(axis=1)).imag
    causes = np.column_stack([np.log(np.cos(yaw).clip(0.1)), pitch, pitch**2, np.ones(len(yaw))])
    power = np.linalg.lstsq(causes, np.log(np.abs(width / height)), rcond=None)[0][0]
    factor = np.clip(power, 0.5, 2) ** -0.5
    deeper = np.array([1, 1, factor])
    return replace(
        template,
        mean=template.mean * deeper,
        modes=template.modes * deeper[:, None],
        slide=template.slide * factor,
        spread=template.spread / (factor, 1),
    )


def _levelled(template: Template) -> Template:
    level = rotation(0.0, _LEVEL_PITCH)
    return replace(
        template,
        mean=(template.mean + np.sin(_LEVEL_PITCH) * template.lift) @ level.T,
        modes=level @ template.modes,
        slide=template.slide @ level.T,
        lift=template.lift @ level.T,
    )


def _sample_posterior(
    template: Template, shapes: Float64, pitches: Float64, random: np.random.Generator
) -> tuple[Float64, Float64]:
    """Two antithetic draws a face: its coefficients, yaw and pitch, and its points without roll or size."""
    best, information = template.fitter().fit(shapes)
    upper = np.triu(information[:, :-1, :-1].astype(np.float64))
    precision = upper + np.triu(upper, 1).swapaxes(1, 2)
    precision[:, _PITCH, _PITCH] += np.isfinite(pitches) / _LABEL_ERROR**2
    pulls = np.zeros((*best.shape, 2))
    pulls[:, _PITCH, 0] = np.nan_to_num(pitches - best[:, _PITCH]) / _LABEL_ERROR**2
    pulls[..., 1:] = np.linalg.cholesky(precision) @ random.standard_normal((*best.shape, 1))
    label_shift, noise_draw = np.moveaxis(np.linalg.solve(precision, pulls), -1, 0)
    offset, best = np.concatenate([label_shift + noise_draw, label_shift - noise_draw]), np.tile(best, (2, 1))
    points = np.tile(shapes @ [1, 1j], (2, 1))
    points = (points - (best[:, -2:] @ [1, 1j])[:, None]) / (best[:, -3] * np.exp(1j * best[:, -4]))[:, None]
    points = (points - (offset[:, -2:] @ [1, 1j])[:, None]) / np.exp(offset[:, -3] + 1j * offset[:, -4])[
        :, None
    ]
    return (best + offset)[:, : MODES + 2], np.stack([points.real, points.imag], axis=1)


def _em_step(template: Template, shapes: Float64, pitches: Float64, random: np.random.Generator) -> Template:
    """One round of Monte Carlo EM: sample each face's pose and shape, then refit the template to them."""
    unknowns, seen = _sample_posterior(template, shapes, pitches, random)
    coefficients, (yaw, pitch) = unknowns[:, :MODES], unknowns[:, MODES:].T
    turned = np.maximum(np.sin(yaw)[:, None] * [-1, 1], 0)
    factors = np.column_stack([np.ones(len(yaw)), coefficients, turned, np.sin(pitch)])
    design = (rotation(yaw, pitch)[:, :2, :, None] * factors[:, None, None]).reshape(2 * len(yaw), -1)
    seen = seen.reshape(len(design), 68)
    gram, moments = design.T @ design, design.T @ seen
    solution = np.empty((68, 3, MODES + 4))
    for point in range(68):
        ridge = np.zeros((3, MODES + 4))
        ridge[2, 1:-3] = 0.002 * len(yaw)  # depth varies no more than the views show
        ridge[:, -3:] = 1e12
        if point < _JAW:
            ridge[:2, -1] = 0
        if point in _SLIDING:
            ridge[:, -3 + (point > 8)] = 1e-5 * len(yaw)
        solution[point] = np.linalg.solve(gram + np.diag(ridge.ravel()), moments[:, point]).reshape(3, -1)
    noise = np.sqrt(np.mean((design @ solution.reshape(68, -1).T - seen) ** 2, axis=0))
    # The frame is free: keep the coefficients white, the mean face level, and the eyes a unit apart.
    modes = solution[..., 1:-3] @ np.linalg.cholesky(np.cov(coefficients.T))
    level = rotation(0.0, pitch.mean())
    mean = _symmetric((solution[..., 0] + solution[..., 1:-3] @ coefficients.mean(axis=0)) @ level.T)
    slide = _symmetric(solution[..., -3:-1].sum(axis=-1) @ level.T)
    span = _eye_span(mean)
    return replace(
        template,
        mean=(mean - mean.mean(axis=0) * [0, 1, 1]) / span,
        modes=_symmetric_modes(level @ modes) / span,
        slide=slide / span,
        lift=_symmetric(solution[..., -1] @ level.T) / span,
        noise=(noise + noise[_MIRROR]) / 2 / span,
        spread=np.array([yaw.std(), pitch.std()]),
    )


def _neutral_shape(template: Template, shapes: Float64) -> Float64:
    """The mean of the faces with closed lips and no smile, seen from the front."""
    faces = template.mean + np.einsum(
        "pak,nk->npa", template.modes, template.fitter().fit(shapes)[0][:, :MODES]
    )
    gap = faces[:, 66, 1] - faces[:, 62, 1]
    smile = faces[:, 62, 1] - faces[:, [48, 54], 1].mean(axis=1) + (faces[:, 54, 0] - faces[:, 48, 0]) / 2
    resting = (gap <= np.quantile(gap, 0.4)) & (smile <= np.quantile(smile, 0.4))
    return _symmetric(faces[resting, :, :2].mean(axis=0) if resting.any() else template.mean[:, :2])


def _regress(given: Floats, wanted: Floats) -> Float64:
    """Linear weights from one layout to the 68 points. They sum to one, so they hold under any affine map."""
    size = given.shape[1]
    given, wanted = _with_mirrors(given, for_size(size)), _with_mirrors(wanted, IBUG_68)
    aligned = procrustes(given).aligned
    wanted = np.stack([similarity(a, b)(c) for a, b, c in zip(given, aligned, wanted, strict=True)])
    inputs, outputs = (shapes.swapaxes(1, 2).reshape(-1, shapes.shape[1]) for shapes in (aligned, wanted))
    # The ridge stands for a landmarker's noise of 1% of the shape's radius.
    weights = np.linalg.solve(inputs.T @ inputs + 1e-4 * len(inputs) * np.eye(size), inputs.T @ outputs).T
    return weights + (1 - weights.sum(axis=1, keepdims=True)) / size
