"""What a back end of `Detector` takes and gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fernface._support.arrays import Float32, UInt8


class Detections(NamedTuple):
    """The N faces that `Detector.search` finds, best first.

    Attributes
    ----------
    boxes : (N, 4) float32 array
        x0 y0 x1 y1 in pixels, from forehead to chin.
    scores : (N,) float32 array
        From 0 to 1.
    upright : (N, 4) float32 array
        The boxes that the faces would have without their roll.
    roll : (N,) float32 array or None
        The clockwise tilt in degrees. None if the back end does not measure it, or finds no face.
    """

    boxes: Float32
    scores: Float32
    upright: Float32
    roll: Float32 | None


class ScanSlice(NamedTuple):
    """The part of a scan that one frame runs, when a tracker spreads the scan over several frames.

    Attributes
    ----------
    number : int
        Which slice this is, from 0. It is also the first pyramid level that it scans.
    of : int
        How many slices make a scan, and so the step between this one's levels.
    known : sequence of (x0, y0, x1, y1)
        The boxes, in pixels, of faces that need not be found again.
    """

    number: int
    of: int
    known: Sequence[Sequence[float]]


FULL_SCAN = ScanSlice(0, 1, ())


class Backend(Protocol):
    """Immutable and picklable."""

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        """(N, 4) boxes in WIDER FACE's style and (N,) scores in 0..1, best first.

        `pixels` has been through `as_image`. A `threshold` of None asks for the backend's own.
        """
