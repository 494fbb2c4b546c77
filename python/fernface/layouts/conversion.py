"""Points that one layout can give for another."""

import functools

import numpy as np

from fernface.arrays import Float64
from fernface.layouts.layout import Layout


@functools.lru_cache(maxsize=32)
def five_point_weights(layout: Layout) -> Float64:
    """The (5, P) matrix that takes a shape to its pupils, nose tip and mouth corners."""
    corners = layout.part("mouth_corners")
    groups = [*map(layout.part, ("left_eye", "right_eye", "nose_tip")), corners[:1], corners[-1:]]
    weights = np.zeros((5, layout.size))
    for row, group in zip(weights, groups, strict=True):
        np.add.at(row, group, 1 / len(group))
    weights.flags.writeable = False
    return weights
