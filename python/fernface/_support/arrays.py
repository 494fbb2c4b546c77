"""Array types, and the check that numeric arguments pass through."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

UInt8 = NDArray[np.uint8]
Float32 = NDArray[np.float32]
Float64 = NDArray[np.float64]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def finite_array[Float: (np.float32, np.float64)](
    values: ArrayLike, name: str, shape: tuple[int | None, ...], dtype: type[Float], *, batch: bool = False
) -> NDArray[Float]:
    """`values` as a C-ordered array of finite numbers. None in `shape` accepts any length.

    With `batch`, one item stands for a batch of one, and an empty list for a batch of none.
    """
    try:
        # Silencing NumPy's warning about overflow takes longer than the rest, so only a cast does it.
        if isinstance(values, np.ndarray) and values.dtype.type is dtype:
            array = np.ascontiguousarray(values, dtype=dtype)
        else:
            with np.errstate(over="ignore"):
                array = np.ascontiguousarray(values, dtype=dtype)
    except (TypeError, ValueError) as error:
        reason = f" ({error})" if isinstance(values, (list, tuple)) else f", got {type(values).__name__}"
        raise ValueError(f"{name}: expected an array of numbers{reason}") from None
    given = array.shape
    if batch and given == (0,):
        return np.empty([length or 0 for length in shape], dtype)
    if batch and array.ndim == len(shape) - 1:
        array = array[None]
    if not _fits(array.shape, shape):
        expected = ", ".join("N" if length is None else str(length) for length in shape)
        raise ValueError(f"{name}: expected shape ({expected}), got {given}")
    if np.count_nonzero(np.isfinite(array)) < array.size:  # for a few values, quicker than all()
        raise ValueError(f"{name}: expected finite numbers, got NaN or infinity")
    return array


@functools.lru_cache(maxsize=256)
def _fits(given: tuple[int, ...], shape: tuple[int | None, ...]) -> bool:
    return len(given) == len(shape) and all(
        want in (None, got) for want, got in zip(shape, given, strict=True)
    )


def unit_rows[Float: (np.float32, np.float64)](rows: NDArray[Float]) -> NDArray[Float]:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    lengths[lengths == 0] = 1
    return rows / lengths
