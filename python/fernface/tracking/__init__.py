"""Faces followed from frame to frame."""

from fernface.tracking.tracker import Tracker

__all__ = ["Tracker"]
