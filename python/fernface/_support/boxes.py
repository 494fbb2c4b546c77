"""Arithmetic on boxes given as x0 y0 x1 y1."""

import numpy as np

from fernface._support.arrays import Float32, Floats


def tight_boxes(landmarks: Floats) -> Float32:
    """The smallest axis-aligned box round each shape."""
    return np.concatenate([landmarks.min(axis=-2), landmarks.max(axis=-2)], axis=-1).astype(np.float32)


def iou(first: Floats, second: Floats) -> Floats:
    """Intersection over union of every pair, as (len(first), len(second))."""
    low = np.maximum(first[:, None, :2], second[None, :, :2])
    high = np.minimum(first[:, None, 2:], second[None, :, 2:])
    shared = (high - low).clip(0).prod(axis=2)
    return shared / np.maximum(areas(first)[:, None] + areas(second) - shared, 1e-9)


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
