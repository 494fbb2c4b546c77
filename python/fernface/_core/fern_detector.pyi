from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import Float32, UInt8

MEAN_ASPECT: float
CELL_CHANNELS: int
CELL_ZERO: int
MAX_ACTIVATION: int

class FernDetector:
    def __init__(
        self,
        scan: Mapping[str, NDArray[Any]],
        networks: Sequence[Mapping[str, NDArray[Any]]],
        min_proposal_logit: float,
    ) -> None: ...
    def detect(
        self,
        image: UInt8,
        min_size: float,
        min_logit: float,
        threads: int,
        slice: int = 0,
        slices: int = 1,
        known: Sequence[Sequence[float]] = (),
    ) -> tuple[Float32, Float32]: ...

class FernScan:
    def __init__(self, scan: Mapping[str, NDArray[Any]]) -> None: ...
    def mine(
        self,
        image: UInt8,
        min_size: float,
        faces: Sequence[Sequence[float]],
        keep_chance: float,
        max_windows: int,
        seed: int,
    ) -> tuple[NDArray[np.int8], int]: ...

class Photos:
    def __init__(self, photos: Sequence[UInt8], scenes: Sequence[int]) -> None: ...
    def crops(self, plans: Float32, side: int, span: float, seed: int, threads: int) -> UInt8: ...
    def windows(self, plans: Float32, seed: int, threads: int) -> NDArray[np.int8]: ...

def boost(
    scan: Mapping[str, NDArray[Any]],
    windows: NDArray[np.int8],
    labels: Float32,
    groups: int,
    miss_rate: float,
    shrinkage: float,
    candidates: int,
    seed: int,
    progress: Callable[[float], None],
) -> dict[str, NDArray[Any]]: ...
