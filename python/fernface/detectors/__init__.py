"""`Detector`, and its back ends, a module each."""

from fernface.detectors.detector import Detector

__all__ = ["Detector"]
