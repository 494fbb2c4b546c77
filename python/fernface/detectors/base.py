"""What a back end of `Detector` takes and gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fernface._support.arrays import Float32, UInt8


class Detections(NamedTuple):
    boxes: Float32
    scores: Float32
    upright: Float32  # the boxes that the faces would have without their roll
    roll: Float32 | None  # in degrees, from a backend that measures it


class ScanSlice(NamedTuple):
    """The part of a scan that one frame runs, when a tracker spreads the scan over several frames."""

    number: int  # the slice is every `of`th pyramid level, starting at this one
    of: int
    known: Sequence[Sequence[float]]  # the boxes of faces that need not be found again


FULL_SCAN = ScanSlice(0, 1, ())


class Backend(Protocol):
    """Immutable and picklable."""

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        """(N, 4) boxes in WIDER FACE's style and (N,) scores in 0..1, best first.

        `pixels` has been through `as_image`. A `threshold` of None asks for the backend's own.
        """
