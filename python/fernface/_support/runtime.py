"""What the installation and the machine offer: optional packages and cores."""

import importlib
import os
from typing import Any

_MOST_THREADS = 65_536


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
            f"libglib2.0-0) or, if you need no window, run: {opencv_swap('opencv-python-headless')}"
        ) from None


def opencv_swap(package: str) -> str:
    """The commands that change to this OpenCV. The two share a folder, so removing one breaks the other."""
    return f"pip uninstall -y opencv-python opencv-python-headless, then pip install {package}"


def thread_count(threads: int | None, name: str = "threads") -> int:
    """`threads`, or every core that this process may use when it is None."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not (hasattr(threads, "__index__") and 1 <= threads <= _MOST_THREADS):
        raise ValueError(f"{name}: expected a whole number from 1 to {_MOST_THREADS:,}, got {threads!r}")
    return int(threads)
