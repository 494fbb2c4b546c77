"""Landmark layouts: which point is which."""

from fernface.layouts.layout import Layout
from fernface.layouts.standard import ARCFACE_5, HELEN_194, IBUG_68, for_size

__all__ = ["ARCFACE_5", "HELEN_194", "IBUG_68", "Layout", "for_size"]
