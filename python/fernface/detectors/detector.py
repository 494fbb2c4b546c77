"""Finding faces: one interface to every detector."""

import functools
import importlib
import inspect
import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fernface._support.arrays import Float32, UInt8
from fernface._support.files import StrPath, read_bytes
from fernface._support.modelfile import BUNDLED, MAX_MODEL_BYTES, ModelFile, blamed_on
from fernface._support.runtime import thread_count
from fernface._support.scalars import real_number
from fernface.detectors.base import FULL_SCAN, Backend, Detections, ScanSlice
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
_FILE_PARAMETERS = ("model", "xml", "name")  # a back end's other parameters are its options
_NOTHING = np.empty((0, 4), np.float32), np.empty(0, np.float32)


class Detector:
    """Finds the boxes of faces in an image.

    A detector is immutable: it can be shared between threads, pickled, or used after ``fork``.

    Parameters
    ----------
    model : str or path, default "ferns"
        A bundled model, "ferns", "viola-jones" or "area-filters", or a file: a model from ``fernface train``,
        an OpenCV cascade (XML) or YuNet (ONNX). A file is known by its content.
    threshold : float, optional
        The lowest score to keep, 0 to 1. By default, the model's own.
    **options
        For a cascade only. ``scale_factor`` is the ratio between window sizes (1.01 to 4, default 1.1), and
        ``skin=True`` searches only skin-coloured areas.

    Attributes
    ----------
    model : str
        The name or path that was given. For a detector fresh from training, its kind.
    threshold : float or None
        As given.
    backend : Backend
        What runs the model. That of a cascade also has ``windows``, and that of area filters ``find_parts``.

    Raises
    ------
    FileNotFoundError
        If `model` is neither a bundled model nor a file.
    ValueError
        If the file is not a usable detector, or `threshold` is out of range.
    TypeError
        If this kind of detector has no such option.

    Examples
    --------
    >>> import fernface as ff
    >>> boxes, scores = ff.Detector().detect("photo.jpg", min_size=40)
    >>> boxes.shape, bool(scores[0] > 0.9)
    ((1, 4), True)
    """

    def __init__(
        self, model: StrPath | ModelFile = DEFAULT_MODEL, threshold: float | None = None, **options: Any
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise ValueError(f"threshold: expected 0 to 1, got {threshold}")
        self.threshold = threshold
        self._file: ModelFile | None
        if isinstance(model, ModelFile):
            self.model = model.kind
            self._file, self.backend = model, _own_backend(model, "model", options)
            return
        self.model = os.fspath(model)
        path = BUNDLED / MODELS[model] if isinstance(model, str) and model in MODELS else Path(model)
        if not path.is_file():
            raise FileNotFoundError(f"detector: expected {', '.join(MODELS)} or a file, got '{self.model}'")
        self._file, self.backend = _load(path, options)

    @property
    def metadata(self) -> Mapping[str, Any]:
        """How the model was trained. It is empty for a cascade and for YuNet."""
        return self._file.metadata if self._file else {}

    def save(self, path: StrPath) -> None:
        """Write the model to a file that `Detector` loads. The `threshold` argument is not saved.

        Parameters
        ----------
        path : str or path
            The file to write, by convention ending in .npz.

        Raises
        ------
        ValueError
            If the model is a cascade or YuNet.
        """
        if self._file is None:
            raise ValueError(f"'{self.model}' is a cascade or YuNet; only fernface's own models can be saved")
        self._file.save(path)

    def __repr__(self) -> str:
        return f"Detector({self.model!r})"

    def detect(
        self, image: ImageLike, min_size: float | None = None, threads: int | None = None
    ) -> tuple[Float32, Float32]:
        """Find the faces in an image, best first.

        Parameters
        ----------
        image : ImageLike
            A path, a file's bytes, an open binary file, a PIL image or an array.
        min_size : float, optional
            The height of the smallest face to look for, in pixels. Larger is faster. The default is 1.35
            times the square root of the image's shorter side, and at least 16.
        threads : int, optional
            By default, all cores. The result does not depend on it.

        Returns
        -------
        boxes : (N, 4) float32 array
            x0 y0 x1 y1 in pixels, from forehead to chin. They may reach outside the image.
        scores : (N,) float32 array
            From 0 to 1. Those of different models cannot be compared.

        Raises
        ------
        ValueError
            If `image` is not an image, or `min_size` is not positive or is far too small for the image.
        OSError
            If the image's file cannot be read.
        """
        return self.search(as_image(image), min_size, threads)[:2]

    def search(
        self, pixels: UInt8, min_size: float | None, threads: int | None, scan_slice: ScanSlice = FULL_SCAN
    ) -> Detections:
        """Like `detect`, with what the landmarker and the tracker also need. For use within fernface.

        Parameters
        ----------
        pixels : uint8 array
            An image of shape (H, W) or (H, W, 3), which is not checked or converted.
        min_size : float or None
            As for `detect`.
        threads : int or None
            As for `detect`.
        scan_slice : ScanSlice, default FULL_SCAN
            The part of the scan to run. A back end that cannot divide its scan runs all of it in slice 0.

        Returns
        -------
        Detections
            The boxes and scores, the boxes without their roll, and the roll if the model measures it.
        """
        arguments = pixels, checked_min_size(min_size, pixels.shape), self.threshold, thread_count(threads)
        if hasattr(self.backend, "search"):
            return self.backend.search(*arguments, scan_slice)
        boxes, scores = self.backend.detect(*arguments) if scan_slice.number == 0 else _NOTHING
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
    if not 0 < real_number(min_size, "min_size", finite=False) < math.inf:
        raise ValueError(f"min_size: expected a positive number of pixels, got {min_size}")
    return float(min_size)


def _load(path: Path, options: dict[str, Any]) -> tuple[ModelFile | None, Backend]:
    """The file's model, if it is in fernface's own format, and the back end that runs it."""
    content = read_bytes(path, MAX_MODEL_BYTES)
    if content.startswith(b"PK"):
        model = ModelFile.load(path)
        return model, _own_backend(model, path, options)
    if content[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return None, _backend("viola_jones", "ViolaJones", options)(content, str(path))
    if content.startswith(b"\x08"):  # an ONNX file opens with its version field
        return None, _backend("yunet", "YuNet", options)(content, str(path))
    raise ValueError(f"{path}: expected a fernface detector, an OpenCV cascade (XML) or YuNet (ONNX)")


def _own_backend(model: ModelFile, source: StrPath, options: dict[str, Any]) -> Backend:
    if model.kind not in _KINDS:
        raise ValueError(f"{source}: expected a detector, got a model of kind '{model.kind}'")
    build = _backend(*_KINDS[model.kind], options)
    with blamed_on(source):
        return build(model)


def _backend(module: str, name: str, options: dict[str, Any]) -> Callable[..., Backend]:
    """The back end's class with `options` bound. Refuses one that it does not take."""
    backend = getattr(importlib.import_module(f"fernface.detectors.{module}"), name)
    known = [option for option in inspect.signature(backend).parameters if option not in _FILE_PARAMETERS]
    if unknown := [option for option in options if option not in known]:
        raise TypeError(
            f"{unknown[0]}: no such option; this detector takes {', '.join(['threshold', *known])}"
        )
    return functools.partial(backend, **options)
