"""The backends of `Detector`, a module each."""

from typing import Protocol

from fernface.arrays import Float32, UInt8


class Backend(Protocol):
    """Immutable and picklable."""

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        """(N, 4) boxes in WIDER FACE's style and (N,) scores in 0..1, best first.

        `pixels` has been through `as_image`. A `threshold` of None asks for the backend's own.
        """
