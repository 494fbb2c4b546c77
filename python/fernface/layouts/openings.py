"""How far eyes and mouths are open: the aspect ratio of Soukupova and Cech (2016), for any outline."""

import functools

import numpy as np

from fernface._support.arrays import Float32, Ints
from fernface.layouts.layout import Layout


def opening(shapes: Float32, layout: Layout, part: str) -> Float32:
    """The mean gap over the middle half of a part's outline, over its width; NaN if it has no outline."""
    if (pairs := facing_points(layout, part)) is None:
        return np.full(len(shapes), np.nan, np.float32)
    lengths = np.hypot(*(shapes[:, pairs[0]] - shapes[:, pairs[1]]).T)
    return lengths[1:].mean(axis=0) / np.maximum(lengths[0], 1e-6)


@functools.lru_cache(maxsize=64)
def facing_points(layout: Layout, part: str) -> Ints | None:
    """(2, K): the corners, then the upper and lower points. A closed contour must start at a corner."""
    points = set(layout.parts.get(part, ()))
    for *ring, last in layout.contours:
        count = len(ring)
        if count >= 4 and count % 2 == 0 and last == ring[0] and 2 * len(points.intersection(ring)) > count:
            steps = [step for step in range(count) if count <= 8 * step <= 3 * count]
            return np.array([(ring[0], ring[count // 2]), *((ring[step], ring[-step]) for step in steps)]).T
    return None
