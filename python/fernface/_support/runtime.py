"""What the installation and the machine offer: optional packages and cores."""

import importlib
import os
from typing import Any


def import_extra(module: str, extra: str, purpose: str) -> Any:
    """Import a package that only an extra installs, or say which extra that is."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"{purpose} needs the '{extra}' extra: pip install '.[{extra}]' in fernface's folder ({error})"
        ) from None


def import_opencv(purpose: str) -> Any:
    """Import cv2, which fails on servers without libGL."""
    try:
        return importlib.import_module("cv2")
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs OpenCV, which did not load ({error}). Install libGL (Debian: libgl1 and "
            "libglib2.0-0) or, if you need no window, replace opencv-python with opencv-python-headless"
        ) from None


def thread_count(threads: int | None) -> int:
    """`threads`, or every core that this process may use when it is None."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if threads < 1:
        raise ValueError(f"threads: expected 1 or more, got {threads}")
    return threads
