"""Which build of the vector kernels runs. FERNFACE_SIMD chooses one at import."""

import os

from fernface._core import simd as _native

__all__ = ["available_levels", "level", "set_level"]


def level() -> str:
    """Name the instruction set in use.

    Returns
    -------
    str
        "scalar", "baseline" (SSE4.2 or NEON), "avx2" or "avx512". By default the best available.
    """
    return _native.level()


def available_levels() -> list[str]:
    """List the instruction sets that this processor can run.

    Returns
    -------
    list of str
        Their names, from "scalar" to the best.
    """
    return _native.available_levels()


def set_level(name: str) -> None:
    """Choose the instruction set for the whole process.

    Parameters
    ----------
    name : str
        One of `available_levels`.

    Raises
    ------
    ValueError
        If this processor has no such level.

    Examples
    --------
    >>> import fernface as ff
    >>> before = ff.simd.level()
    >>> ff.simd.set_level("scalar")
    >>> ff.simd.level()
    'scalar'
    >>> ff.simd.set_level(before)
    """
    _native.set_level(str(name))


if forced := os.environ.get("FERNFACE_SIMD"):
    set_level(forced.strip().lower())
