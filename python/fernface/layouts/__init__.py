"""Landmark layouts: which point is which."""

from fernface.layouts.conversion import convert
from fernface.layouts.layout import Layout
from fernface.layouts.standard import ARCFACE_5, FACE_81, HELEN_194, IBUG_68, KEY_7, for_size

__all__ = ["ARCFACE_5", "FACE_81", "HELEN_194", "IBUG_68", "KEY_7", "Layout", "convert", "for_size"]
