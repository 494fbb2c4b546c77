"""When a tracker looks for new faces."""

from collections.abc import Sequence

import numpy as np

from fernface._support.arrays import UInt8
from fernface.detectors.base import ScanSlice

# One scan of the detector's pyramid is spread over _SLICES frames. In a still scene a rest follows, short
# enough that a face which caused no motion is found within eight frames.
_SLICES, _REST_FRAMES = 3, 4
# Motion is found by frame differencing on a grid, where the smallest face covers about 4 x 3 samples. It
# takes this many samples that have each changed by this many grey levels.
_SAMPLES_PER_FACE, _MIN_CHANGED_SAMPLES, _MIN_CHANGE = 4, 6, 24
# Motion within this many face heights of a tracked face is its hair or neck, and is ignored.
_HEAD_MARGIN = 0.4


class ScanSchedule:
    """Scans all the time while there is motion outside the tracked faces, and now and then otherwise."""

    def __init__(self, min_size: float) -> None:
        self.min_size = min_size
        self._step = max(int(min(min_size, 1e6) / _SAMPLES_PER_FACE), 4)
        self._reference: np.ndarray | None = None
        self._slice = 0
        self._due = 0  # frames of the scan that are left; below zero, frames of rest

    def next_slice(self, pixels: UInt8, known: Sequence[Sequence[float]], urgent: bool) -> ScanSlice | None:
        """This frame's slice of the scan, if any. The first frame and `urgent` ones get a full scan."""
        grid = pixels[:: self._step, :: self._step]
        samples = (grid if grid.ndim == 2 else grid[..., 1]).astype(np.int16)
        if urgent or self._reference is None:
            self._reference, self._due = samples, 0
            return ScanSlice(0, 1, known)
        if self._due <= -_REST_FRAMES or self._has_motion(samples - self._reference, known):
            self._reference, self._due = samples, _SLICES
        self._due -= 1
        if self._due < 0:
            return None
        self._slice = (self._slice + 1) % _SLICES
        return ScanSlice(self._slice, _SLICES, known)

    def _has_motion(self, change: np.ndarray, known: Sequence[Sequence[float]]) -> bool:
        for x0, y0, x1, y1 in known:
            margin = _HEAD_MARGIN * (y1 - y0)
            left, top, right, bottom = (
                max(0, int(edge / self._step) + 1)
                for edge in (x0 - margin, y0 - margin, x1 + margin, y1 + margin)
            )
            change[top:bottom, left:right] = 0
        return int(np.count_nonzero(np.abs(change) > _MIN_CHANGE)) >= _MIN_CHANGED_SAMPLES
