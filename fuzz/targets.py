"""Every target by name. Each is a function from an empty folder to a `Target`."""

from fuzz import annotations, binaries, models, points

TARGETS = annotations.TARGETS | binaries.TARGETS | models.TARGETS | points.TARGETS
