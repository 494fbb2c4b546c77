"""Face crops with pose and expression normalised."""

from fernface.alignment.crops import METHODS, align
from fernface.alignment.similarity import ARCFACE_TEMPLATE

__all__ = ["ARCFACE_TEMPLATE", "METHODS", "align"]
