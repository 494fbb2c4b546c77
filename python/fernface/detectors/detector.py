"""Finding faces: one interface to every detector."""

import functools
import importlib
import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from fernface._support.arrays import Float32, UInt8
from fernface._support.files import StrPath, read_bytes
from fernface._support.modelfile import BUNDLED, MAX_MODEL_BYTES, ModelFile, blamed_on
from fernface._support.runtime import thread_count
from fernface.detectors.base import WHOLE, Backend, Detections, Share
from fernface.image import ImageLike, as_image

# The bundled models by name.
MODELS = {
    "ferns": "detector.npz",
    "viola-jones": "haarcascade_frontalface_alt2.xml",
    "area-filters": "area-filters.npz",
}
DEFAULT_MODEL = "ferns"
# For each `ModelFile.kind`, the module in detectors/ and the class that takes such a file.
_KINDS: dict[str, tuple[str, str]] = {
    "area-filters": ("area_filters", "AreaFilters"),
    "fern-detector": ("ferns", "Ferns"),
}
_NOTHING = np.empty((0, 4), np.float32), np.empty(0, np.float32)


class Detector:
    """Finds faces with a bundled model, or with a file: fernface's own, OpenCV's cascade XML or YuNet.

    Boxes that score below `threshold` are dropped; by default it is the model's own. `options` go to the
    backend: cascades take `scale_factor` and `skin`.
    """

    def __init__(
        self, model: StrPath = DEFAULT_MODEL, threshold: float | None = None, **options: Any
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise ValueError(f"threshold: expected 0 to 1, got {threshold}")
        self.model = os.fspath(model)
        self.threshold = threshold
        path = BUNDLED / MODELS[model] if isinstance(model, str) and model in MODELS else Path(model)
        if not path.is_file():
            raise FileNotFoundError(f"detector: expected {', '.join(MODELS)} or a file, got '{self.model}'")
        self.backend = _load(path, options)

    def __repr__(self) -> str:
        return f"Detector({self.model!r})"

    def detect(
        self, image: ImageLike, min_size: float | None = None, threads: int | None = None
    ) -> tuple[Float32, Float32]:
        """(N, 4) boxes x0 y0 x1 y1 from forehead to chin, and (N,) scores in 0..1, best first.

        `min_size` is the height in pixels of the smallest face to look for.
        """
        return self.search(as_image(image), min_size, threads)[:2]

    def search(
        self, pixels: UInt8, min_size: float | None, threads: int | None, share: Share = WHOLE
    ) -> Detections:
        """`detect` with all that the landmarker and the tracker can use."""
        arguments = pixels, checked_min_size(min_size, pixels.shape), self.threshold, thread_count(threads)
        if hasattr(self.backend, "search"):
            return self.backend.search(*arguments, share)
        boxes, scores = self.backend.detect(*arguments) if share.part == 0 else _NOTHING
        return Detections(boxes, scores, boxes, None)


type DetectorLike = Detector | StrPath | None


def as_detector(detector: DetectorLike) -> Detector:
    """A bundled model is loaded once, and a file each time."""
    if isinstance(detector, Detector):
        return detector
    if detector is None or detector in MODELS:
        return _bundled(detector or DEFAULT_MODEL)
    return Detector(detector)


@functools.cache
def _bundled(name: str) -> Detector:
    return Detector(name)


def checked_min_size(min_size: float | None, shape: tuple[int, ...]) -> float:
    """`min_size`, or one that suits an image of this shape."""
    if min_size is None:
        return max(16.0, 1.35 * math.sqrt(min(shape[:2])))
    if not 0 < min_size < math.inf:
        raise ValueError(f"min_size: expected a positive number of pixels, got {min_size}")
    return float(min_size)


def _load(path: Path, options: dict[str, Any]) -> Backend:
    content = read_bytes(path, MAX_MODEL_BYTES)
    if content.startswith(b"PK"):
        model = ModelFile.load(path)
        if model.kind not in _KINDS:
            raise ValueError(f"{path}: expected a detector, got a model of kind '{model.kind}'")
        with blamed_on(path):
            return _backend(*_KINDS[model.kind])(model, **options)
    if content[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return _backend("viola_jones", "ViolaJones")(content, str(path), **options)
    if content.startswith(b"\x08"):  # an ONNX file opens with its version field
        return _backend("yunet", "YuNet")(content, str(path), **options)
    raise ValueError(f"{path}: expected a fernface detector, an OpenCV cascade (XML) or YuNet (ONNX)")


def _backend(module: str, name: str) -> Any:
    return getattr(importlib.import_module(f"fernface.detectors.{module}"), name)
