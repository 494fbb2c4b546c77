import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import Float32, Ints

def encode(vectors: Float32) -> tuple[NDArray[np.int8], Float32]: ...
def nearest(
    vectors: Float32, codes: NDArray[np.int8], steps: Float32, queries: Float32, threads: int
) -> tuple[Ints, Float32]: ...
