"""Faces made from the bundled template, whose truth is known."""

import numpy as np

from fernface.head.template import bundled, rotation


def posed(yaw=0, pitch=0, roll=0, scale=100, centre=(250, 250), coefficients=None):
    template = bundled()
    angles = np.radians([yaw, pitch, roll])
    points = template.mean + template.jaw_shift(*angles[:2])
    if coefficients is not None:
        points = points + template.modes @ coefficients
    return (points @ rotation(*angles).T)[:, :2] * scale + centre


def spots(points, size=500, sigma=2.0):
    """A grey image with a bright spot at each point."""
    x, y = (np.exp(-0.5 * ((np.arange(size) - points[:, [axis]]) / sigma) ** 2) for axis in (0, 1))
    return (255 * (y.T @ x).clip(0, 1)).astype(np.uint8)


def brightness_at(image, points):
    x, y = np.round(points).astype(int).T
    return image[y, x]
