"""Which build of the vector kernels runs. FERNFACE_SIMD chooses one at import."""

import os

from fernface._core.simd import available_levels, level, set_level

__all__ = ["available_levels", "level", "set_level"]

if forced := os.environ.get("FERNFACE_SIMD"):
    set_level(forced.strip().lower())
