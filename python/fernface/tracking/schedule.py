"""When a tracker looks for new faces."""

from collections.abc import Sequence

import numpy as np

from fernface._support.arrays import UInt8
from fernface.detectors.base import Share

# A sweep covers the detector's pyramid in this many frames. On a quiet scene it then rests, so that a
# face which stirred nothing is still found within eight.
_SWEEP, _REST = 3, 4
# The smallest face covers about 4 x 3 samples. The scene has stirred when this many have changed this much.
_SAMPLES_PER_FACE, _LEAST_SAMPLES, _LEAST_CHANGE = 4, 6, 24
# A known face takes its hair and its neck along: so many of its heights on each side.
_HEAD_MARGIN = 0.4


class SearchSchedule:
    """Sweeps all the time while the picture changes outside the known faces, and now and then otherwise."""

    def __init__(self, min_size: float) -> None:
        self.min_size = min_size
        self._step = max(int(min(min_size, 1e6) / _SAMPLES_PER_FACE), 4)
        self._reference: np.ndarray | None = None
        self._part = 0
        self._due = 0  # frames of the sweep that are left; below zero, frames of rest

    def share(self, pixels: UInt8, known: Sequence[Sequence[float]], urgent: bool) -> Share | None:
        """This frame's part of the search, if any. The first frame and `urgent` ones are searched whole."""
        grid = pixels[:: self._step, :: self._step]
        samples = (grid if grid.ndim == 2 else grid[..., 1]).astype(np.int16)
        if urgent or self._reference is None:
            self._reference, self._due = samples, 0
            return Share(0, 1, known)
        if self._due <= -_REST or self._has_stirred(samples - self._reference, known):
            self._reference, self._due = samples, _SWEEP
        self._due -= 1
        if self._due < 0:
            return None
        self._part = (self._part + 1) % _SWEEP
        return Share(self._part, _SWEEP, known)

    def _has_stirred(self, change: np.ndarray, known: Sequence[Sequence[float]]) -> bool:
        for x0, y0, x1, y1 in known:
            margin = _HEAD_MARGIN * (y1 - y0)
            left, top, right, bottom = (
                max(0, int(edge / self._step) + 1)
                for edge in (x0 - margin, y0 - margin, x1 + margin, y1 + margin)
            )
            change[top:bottom, left:right] = 0
        return int(np.count_nonzero(np.abs(change) > _LEAST_CHANGE)) >= _LEAST_SAMPLES
