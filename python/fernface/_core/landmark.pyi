from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from fernface._support.arrays import Float32, UInt8
from fernface.train.landmarks.recipes import StagePlan

class Cascade:
    def __init__(
        self,
        features: str,
        weights: Sequence[float],
        ring: int,
        starts: Float32,
        stages: Sequence[Mapping[str, NDArray[Any]]],
        confidence: Mapping[str, NDArray[Any]] | None,
        shape_entry: int,
        correction: NDArray[Any],
    ) -> None: ...
    @property
    def points(self) -> int: ...
    def predict(
        self, image: UInt8, boxes: Float32, roll: Float32 | None, starts: int, threads: int
    ) -> tuple[Float32, Float32]: ...
    def refine(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...
    def follow(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...

class TrainingSet:
    def __init__(
        self,
        images: Sequence[UInt8],
        landmarks: Float32,
        mirror: Sequence[int],
        backgrounds: Sequence[UInt8],
        augmentation: Sequence[float],
    ) -> None: ...
    def train(
        self,
        cascade: Cascade,
        plan: StagePlan,
        is_confidence: bool,
        seed: int,
        threads: int,
        progress: Callable[[float], None],
    ) -> tuple[dict[str, NDArray[Any]], float]: ...
