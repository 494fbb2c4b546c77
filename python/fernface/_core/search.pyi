import numpy as np
from numpy.typing import NDArray

from fernface.arrays import Float32

def nearest(
    vectors: Float32, codes: NDArray[np.int8], steps: Float32, query: Float32
) -> tuple[int, float]: ...
