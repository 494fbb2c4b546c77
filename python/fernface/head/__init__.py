"""The head in three dimensions: its pose, and depth for its landmarks."""

from fernface.head.fitting import Head, fit, pose
from fernface.head.template import Template

__all__ = ["Head", "Template", "fit", "pose"]
