from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from fernface._support.arrays import Float32, Floats, Ints, UInt8

LINES: int

class Model:
    def __init__(
        self,
        mean: Float32,
        basis: Float32,
        variances: Float32,
        levels: Sequence[Mapping[str, NDArray[Any]]],
        confidence: Sequence[float],
    ) -> None: ...
    @property
    def points(self) -> int: ...
    def predict(
        self, image: UInt8, boxes: Float32, roll: Float32 | None, starts: int, threads: int
    ) -> tuple[Float32, Float32]: ...
    def refine(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...
    def follow(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...

def profiles(
    image: UInt8, mean: Floats, guide: Floats, shape: Floats, face: float, lines: Ints
) -> Float32: ...
