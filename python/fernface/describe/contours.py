"""The outlines of a face's parts, as Florek and Król (2009) compare them."""

import numpy as np

from fernface._support.arrays import Float64, Floats
from fernface.describe.base import Descriptor, Sample
from fernface.geometry import similarity


class Contours(Descriptor):
    """The outlines of the face's parts (Florek and Król 2009).

    The features are the (x, y) of each contour's points, evenly spaced, with the pupils at (-1, 0) and
    (1, 0). A pupil is taken to lie midway between its eye's corners.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.describe.Contours().transform(["photo.jpg"]).shape
    (1, 136)
    """

    def _describe(self, sample: Sample) -> Floats:
        layout, shape = sample.face.layout, sample.face.landmarks[0]
        if not layout.contours:
            raise ValueError(f"the layout '{layout.name}' has no contours")
        pupils = shape[layout.part("eye_corners")].reshape(2, -1, 2).mean(axis=1)
        shape = similarity(pupils, [[-1, 0], [1, 0]])(shape)
        lines = [_evenly(shape[list(contour)])[: len(set(contour))] for contour in layout.contours if contour]
        return np.concatenate(lines).ravel()


def _evenly(line: Float64) -> Float64:
    """As many points, at equal steps along the line."""
    lengths = np.concatenate([[0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])
    steps = np.linspace(0, lengths[-1], len(line))
    return np.column_stack([np.interp(steps, lengths, axis) for axis in line.T])
