"""`Embedder`: a network, with the crop and the pixel scale that it expects."""

import functools
import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from fernface._support.arrays import Float32, UInt8, unit_rows
from fernface._support.files import StrPath
from fernface._support.modelfile import BUNDLED, blamed_on
from fernface._support.network import Network
from fernface._support.runtime import thread_count
from fernface.embedding import dlib_resnet, sources, templates
from fernface.embedding.calibration import Calibration
from fernface.embedding.preprocessing import PREPROCESSING, takes_raw_pixels
from fernface.image import ImageLike, as_image
from fernface.layouts import Layout
from fernface.layouts.points import LandmarksLike, as_landmarks

_INPUT_TYPES = {"tensor(float)": np.float32, "tensor(float16)": np.float16}
_ARCFACE_SIZE, _MAX_SIZE, _MAX_BATCH = 112, 512, 256
# Larger batches fall out of the cache, and are no faster.
_BATCH = 4
# A second view that differs in size too shares less of the first one's noise. Chosen on ORL and Yale.
_MIRRORED_ZOOM = 0.92


class Embedder:
    """Turns faces into vectors whose dot product says how alike they are.

    Parameters
    ----------
    model : str or path, default "bundled"
        "bundled", "small" (quicker and much weaker), "dlib", "sface", dlib's .dat file, or an ONNX model
        on ArcFace's template.
    preprocessing : str, optional
        What an ONNX model takes: "rgb" or "bgr" in 0..255, "rgb-signed" or "bgr-signed" in -1..1, or
        "rgb-unit" in 0..1. It may be left out for a model that takes 0..255, which is then given RGB.

    Attributes
    ----------
    name : str
        The model's name, or the absolute path of its file.
    dimensions : int
        The length of its vectors.
    size : int
        The side of its crops, in pixels.
    fingerprint : str
        A hash of the weights and the preprocessing. Vectors can be compared only if theirs are equal.
    metadata : dict
        How a model from `fernface train embedder` was trained; empty for others' models.

    Raises
    ------
    FileNotFoundError
        If `model` is neither a known name nor a file.
    ValueError
        If the file is no face embedder, or `preprocessing` is needed and missing.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.Embedder().embed("photo.jpg", ff.find_faces("photo.jpg")).shape
    (1, 256)
    """

    def __init__(self, model: StrPath = "bundled", *, preprocessing: str | None = None) -> None:
        if preprocessing is not None and preprocessing not in PREPROCESSING:
            known = ", ".join(PREPROCESSING)
            raise ValueError(f"preprocessing: expected one of {known}, got {preprocessing!r}")
        self.path = sources.locate(model).absolute()
        self.name = os.fspath(model if model in sources.NAMES else self.path)
        self.preprocessing = preprocessing or "rgb"
        self.network = Network.load(self.path)
        self.fingerprint = f"{hashlib.sha256(self.network.model).hexdigest()[:32]}-{self.preprocessing}"
        self.is_dlib = dlib_resnet.is_dlib_network(self.network.model)
        if self.is_dlib:
            with blamed_on(self.path):
                self.network = Network(dlib_resnet.to_onnx(self.network.model), self.name)
        self._read_interface()
        self.dimensions = self._run(np.full((1, self.size, self.size, 3), 128, np.uint8)).shape[1]
        if self.metadata or self.name in sources.NAMES:
            if self.preprocessing != "rgb":
                raise ValueError(f"preprocessing: '{self.name}' takes 'rgb', got {preprocessing!r}")
        elif preprocessing is None and not takes_raw_pixels(self._run_all, self.size):
            raise ValueError(
                f"{self.path}: the model does not seem to take pixels in 0..255, so state its preprocessing: "
                "'rgb-signed' for InsightFace's, 'bgr-signed' for AdaFace's, 'rgb-unit', 'rgb' or 'bgr'"
            )

    def __repr__(self) -> str:
        return f"<Embedder {self.name!r}: {self.dimensions} values>"

    def embed(
        self,
        image: ImageLike,
        landmarks: LandmarksLike,
        *,
        normalize: bool = True,
        mirror: bool | None = None,
        layout: Layout | None = None,
        threads: int | None = 1,
    ) -> Float32:
        """Compute a vector for each face.

        Parameters
        ----------
        image : path, bytes, file, PIL image or array
            The photo.
        landmarks : Faces or array of shape (N, P, 2)
            The faces' points, in pixels.
        normalize : bool, default True
            Scale each vector to length 1. Otherwise it is as the network gives it.
        mirror : bool, optional
            Average with a mirrored, closer view, in twice the time. It is the default only for dlib's
            unit vectors: the bundled models have learnt that average.
        layout : Layout, optional
            What the points of a bare array mean, if they have no standard layout.
        threads : int or None, default 1
            The threads that share the faces; None for every core.

        Returns
        -------
        ndarray of shape (N, dimensions)
            The vectors, as float32.

        Raises
        ------
        ValueError
            If a face's points span no area.
        """
        pixels, (shapes, layout) = as_image(image), as_landmarks(landmarks, layout)
        crops = self.crop(pixels, shapes, layout=layout)
        if not (self.is_dlib and normalize if mirror is None else mirror):
            return self.embed_crops(crops, normalize=normalize, threads=threads)
        centres = shapes.mean(axis=1, keepdims=True)
        closer = self.crop(pixels, centres + _MIRRORED_ZOOM * (shapes - centres), layout=layout)
        both = self.embed_crops(np.concatenate([crops, closer[:, :, ::-1]]), normalize=False, threads=threads)
        vectors = (both[: len(crops)] + both[len(crops) :]) / 2
        return unit_rows(vectors) if normalize else vectors

    def crop(self, image: ImageLike, landmarks: LandmarksLike, *, layout: Layout | None = None) -> UInt8:
        """Cut out what the network is given of each face.

        Parameters
        ----------
        image : path, bytes, file, PIL image or array
            The photo.
        landmarks : Faces or array of shape (N, P, 2)
            The faces' points, in pixels.
        layout : Layout, optional
            What the points of a bare array mean, if they have no standard layout.

        Returns
        -------
        ndarray of shape (N, size, size, 3)
            RGB crops on the model's template, as uint8.
        """
        return templates.cut(as_image(image), *as_landmarks(landmarks, layout), self.template, self.size)[0]

    def embed_crops(self, crops: UInt8, *, normalize: bool = True, threads: int | None = 1) -> Float32:
        """Compute a vector for each crop that is already on this model's template.

        Parameters
        ----------
        crops : ndarray of shape (N, size, size, 3)
            RGB, as uint8.
        normalize : bool, default True
            Scale each vector to length 1.
        threads : int or None, default 1
            The threads that share the crops; None for every core.

        Returns
        -------
        ndarray of shape (N, dimensions)
            The vectors, as float32.

        Raises
        ------
        ValueError
            If the crops have another shape or type.
        """
        crops = np.asarray(crops)
        if crops.dtype != np.uint8 or crops.shape[1:] != (self.size, self.size, 3):
            raise ValueError(
                f"crops: expected uint8 of shape (N, {self.size}, {self.size}, 3), "
                f"got {crops.dtype} of shape {crops.shape}"
            )
        vectors = self._run_all(crops, threads=thread_count(threads))
        return unit_rows(vectors) if normalize else vectors

    @property
    def calibration_path(self) -> Path:
        """Where `fernface train calibration` keeps this model's calibration."""
        if self.name == "dlib":
            return BUNDLED / "dlib.calibration.npz"
        return self.path.with_suffix(".calibration.npz")

    @functools.cached_property
    def calibration(self) -> Calibration | None:
        """How close strangers come with this model, if that has been measured."""
        for path in (self.calibration_path, *BUNDLED.glob("*.calibration.npz")):
            if path.is_file() and (found := Calibration.load(path)).fingerprint == self.fingerprint:
                if found.regression.centres.shape[1] != self.dimensions:
                    raise ValueError(f"{path}: not a calibration of vectors of {self.dimensions} values")
                return found
        return None

    def _read_interface(self) -> None:
        ports, own = self.network.inputs, self.network.metadata.get("fernface")
        shape = ports[0].shape if len(ports) == 1 else ()
        self.channels_first = shape[1:2] == (3,)
        if len(shape) != 4 or not (self.channels_first or shape[3] == 3) or ports[0].type not in _INPUT_TYPES:
            got = ", ".join(f"{port.type} {port.shape}" for port in ports)
            raise ValueError(f"{self.path}: expected one input of floats, (N, 3, 112, 112), got {got}")
        self._input, self._input_type = ports[0].name, _INPUT_TYPES[ports[0].type]
        self._fixed_batch, self.size = shape[0], shape[2] or _ARCFACE_SIZE
        if self.size > (_MAX_SIZE if own else 2 * _ARCFACE_SIZE) or (self._fixed_batch or 1) > _MAX_BATCH:
            raise ValueError(f"{self.path}: its input of shape {shape} is too large for a face embedder")
        with blamed_on(self.path):
            self.metadata: dict[str, Any] = json.loads(own) if own else {}
            self.template: str = self.metadata["template"] if own else "arcface"
            if self.template not in templates.TEMPLATES:
                raise ValueError(f"it names the unknown template {self.template!r}")

    def _run_all(self, crops: UInt8, preprocessing: str | None = None, threads: int = 1) -> Float32:
        step, run = self._fixed_batch or _BATCH, functools.partial(self._run, preprocessing=preprocessing)
        batches = [crops[start : start + step] for start in range(0, len(crops), step)]
        if min(threads, len(batches)) > 1:
            with ThreadPoolExecutor(threads) as pool:
                parts = list(pool.map(run, batches))
        else:
            parts = [run(batch) for batch in batches]
        return np.concatenate(parts) if parts else np.empty((0, self.dimensions), np.float32)

    def _run(self, crops: UInt8, preprocessing: str | None = None) -> Float32:
        count = len(crops)
        if self._fixed_batch and count < self._fixed_batch:
            crops = np.resize(crops, (self._fixed_batch, *crops.shape[1:]))
        bgr, mean, scale = PREPROCESSING[preprocessing or self.preprocessing]
        crops = crops[..., ::-1] if bgr else crops
        values = (crops.transpose(0, 3, 1, 2) if self.channels_first else crops).astype(np.float32, order="C")
        if scale != 1:
            values = (values - np.float32(mean)) * np.float32(scale)
        result = np.asarray(self.network.run({self._input: values.astype(self._input_type, copy=False)})[0])
        if result.shape[:1] != crops.shape[:1] or not 2 <= result[0].size == max(result.shape[1:], default=0):
            raise ValueError(f"{self.path}: expected a vector per face as output, got shape {result.shape}")
        vectors = result.reshape(len(crops), -1)[:count].astype(np.float32, copy=False)
        if not np.isfinite(vectors).all():
            raise ValueError(f"{self.path}: the network gave NaN or infinity")
        return vectors


def as_embedder(embedder: Embedder | StrPath) -> Embedder:
    """A model is loaded once, and again when its files change."""
    if isinstance(embedder, Embedder):
        return embedder
    if embedder in sources.NAMES:
        return _loaded(embedder, ())
    path = sources.locate(embedder).absolute()
    # Its weights and its calibration are named after it.
    files = sorted(file for file in path.parent.iterdir() if file.name.startswith(path.stem))
    return _loaded(path, tuple((file, file.stat().st_mtime_ns) for file in files if file.is_file()))


@functools.lru_cache(maxsize=4)
def _loaded(model: StrPath, version: object) -> Embedder:
    return Embedder(model)
