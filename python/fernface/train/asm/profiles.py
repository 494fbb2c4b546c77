"""One level of an Active Shape Model: which lines to search, and what to look for on each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._core.active_shape import LINES, profiles
from fernface._support.arrays import Float32, Float64, Ints, UInt8
from fernface.layouts import Layout

_VIEWS = 3000
# In pixels of the level: the least distance between lines, and half the chord that directs one.
_SPACING, _CHORD = 2.0, 3.0
_POINT_NOISE = 0.5  # the noise added to the training points, in pixels
_RIDGE = 0.02  # of the mean variance
_WEIGHT = 0.4  # neighbouring lines see much the same pixels, so each counts for less than one
_MIN_SEPARATION = 0.1  # of the average line's: how well a line tells its point from the places beside it
_COST_SCALE = 0.6  # below 1, since profiles have heavier tails than a Gaussian


def learn_level(
    crops: Sequence[UInt8],
    shapes: Float32,
    mean: Float64,
    layout: Layout,
    size: int,
    rng: np.random.Generator,
) -> dict[str, NDArray[Any]]:
    """The lines, each one's cost terms, and its weight, for a face of `size` pixels."""
    lines = _padded(_candidates(mean * size, layout))
    on_point, beside = _Moments(), _Moments()
    for rows in np.array_split(np.resize(rng.permutation(len(crops)), _VIEWS), _VIEWS // 100):
        blocks = np.array([_view(crops[row], shapes[row], mean, size, lines, rng) for row in rows.tolist()])
        # (places, lines, views, values)
        samples = blocks.transpose(2, 1, 4, 0, 3).reshape(blocks.shape[2], len(lines), len(rows), -1)
        middle = len(samples) // 2
        on_point.add(samples[middle])
        for offset in range(2, middle + 1):
            beside.add(samples[middle - offset])
            beside.add(samples[middle + offset])
    # The Mahalanobis distance to the point's profiles, less that to the profiles beside it.
    cost = _COST_SCALE * (on_point.distance() - beside.distance())
    separation = (cost * (beside.products() - on_point.products())).sum(axis=(1, 2))
    chosen = np.flatnonzero(separation >= _MIN_SEPARATION * separation.mean())
    weights = np.zeros(len(_padded(chosen)), np.float32)
    weights[: len(chosen)] = _WEIGHT
    # The first row and column go with the constant 1, so the upper triangle holds every term.
    rows, columns = np.triu_indices(cost.shape[1])
    order = np.lexsort((np.where(rows == 0, 0, columns), np.where(rows == 0, columns, rows)))
    terms = (cost[:, rows, columns] * np.where(rows == columns, 1, 2))[_padded(chosen)][:, order]
    terms = terms.reshape(-1, LINES, len(order)).transpose(0, 2, 1)
    return {"lines": lines[_padded(chosen)], "terms": terms.astype(np.float32, order="C"), "weights": weights}


class _Moments:
    """For each line, the mean of z z' with z = (1, profile)."""

    def __init__(self) -> None:
        self._sums: Any = 0.0

    def add(self, samples: Float32) -> None:
        z = np.concatenate([np.ones_like(samples[:, :, :1]), samples], axis=2)
        self._sums = self._sums + (z.transpose(0, 2, 1) @ z).astype(np.float64)

    def products(self) -> Float64:
        return self._sums / self._sums[:, :1, :1]

    def distance(self) -> Float64:
        """The matrices M for which z'Mz is a Gaussian's negative log-density, up to a constant."""
        products = self.products()
        values = np.arange(1, products.shape[1])
        variances = products[:, values, values] - products[:, 0, values] ** 2
        products[:, values, values] += _RIDGE * variances.mean(axis=1, keepdims=True) + 1e-6
        # By the Schur complement, z' inverse z is 1 plus the squared Mahalanobis distance.
        matrices = np.linalg.inv(products)
        matrices[:, 0, 0] += np.linalg.slogdet(products)[1]
        return matrices / 2


def _view(
    crop: UInt8, shape: Float32, mean: Float64, size: int, lines: Ints, rng: np.random.Generator
) -> Float32:
    """Profiles near the true points, on a patch whose scale is a little off, as in a search."""
    centre, pixel = shape.mean(axis=0), np.ptp(shape, axis=0).mean() / size
    guide = centre + (shape - centre) * np.exp(rng.normal(0, 0.05))
    return profiles(crop, mean, guide, shape + rng.normal(0, _POINT_NOISE * pixel, 2), size, lines)


def _candidates(points: Float64, layout: Layout) -> Ints:
    """Rows of (point, before, after, along): across and along the contour, at points well apart."""
    # A point on no contour looks along the face's own axes.
    chords = dict.fromkeys(range(len(points)), (int(points[:, 0].argmin()), int(points[:, 0].argmax())))
    groups = [list(contour) for contour in layout.contours if len(set(contour)) > 1]
    for contour in groups:
        closed = contour[0] == contour[-1]
        for place, point in enumerate(contour[: -1 if closed else None]):
            if closed:
                ring = np.roll(contour[:-1], -place)
                reach = max(1, len(ring) // 6)
                sides = ring[::-1][:reach], ring[1 : reach + 1]
            else:
                sides = np.array(contour[place::-1]), np.array(contour[place:])
            before, after = (_first_beyond(points, point, side) for side in sides)
            chords[point] = before, after
    on_contours = {point for contour in groups for point in contour}
    kept: list[int] = []
    for group in [*groups, [point for point in chords if point not in on_contours]]:
        own: list[int] = []
        for point in group:
            if all(np.linalg.norm(points[point] - points[other]) >= _SPACING for other in own):
                own.append(point)
        kept += own
    return np.array([(point, *chords[point], along) for point in kept for along in (0, 1)], np.int32)


def _first_beyond(points: Float64, point: int, others: Ints) -> int:
    far = np.linalg.norm(points[others] - points[point], axis=1) >= _CHORD
    return int(others[far.argmax() if far.any() else -1])


def _padded(rows: Ints) -> Ints:
    """Repeated from the start up to whole blocks."""
    return rows[np.arange(-(-len(rows) // LINES) * LINES) % len(rows)]
