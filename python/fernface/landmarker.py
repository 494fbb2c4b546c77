"""Landmarks from boxes or from rough shapes."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from fernface._core.active_shape import Model
from fernface._core.landmark import Cascade
from fernface._support.arrays import Float32, UInt8, finite_array
from fernface._support.files import StrPath
from fernface._support.modelfile import BUNDLED, ModelFile, blamed_on
from fernface._support.runtime import thread_count
from fernface.image import ImageLike, as_image
from fernface.layouts import Layout
from fernface.layouts.outline import OUTLINE_POINTS, with_outline
from fernface.layouts.points import LandmarksLike, as_landmarks

ACTIVE_SHAPE_KIND = "active-shape"


class _Fitter(Protocol):
    """What the native models have in common."""

    @property
    def points(self) -> int: ...
    def predict(
        self, image: UInt8, boxes: Float32, roll: Float32 | None, starts: int, threads: int
    ) -> tuple[Float32, Float32]: ...
    def refine(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...
    def follow(self, image: UInt8, landmarks: Float32, threads: int) -> tuple[Float32, Float32]: ...


def cascade_from(model: ModelFile) -> Cascade:
    """The native cascade of a model, which may still lack stages, its judge and its correction."""
    settings = model.metadata
    stages = [model.group(f"stage{index}") for index in range(settings["stages"])]
    judge = model.group("judge") if "judge.leaves" in model.arrays else None
    features = settings["features"], settings["weights"], settings["ring"]
    correction = model.arrays.get("correction", np.empty(0))
    return Cascade(*features, model.arrays["starts"], stages, judge, settings["shape_entry"], correction)


def active_shape_from(model: ModelFile) -> Model:
    arrays, levels = model.arrays, [model.group(f"level{index}") for index in range(model.metadata["levels"])]
    return Model(arrays["mean"], arrays["basis"], arrays["variances"], levels, model.metadata["judge"])


def _finished_cascade(model: ModelFile) -> Cascade:
    if "judge.leaves" not in model.arrays:
        raise ValueError("its training has not finished; run the training command again to resume it")
    return cascade_from(model)


_KINDS: dict[str, Callable[[ModelFile], _Fitter]] = {
    "shape-cascade": _finished_cascade,
    ACTIVE_SHAPE_KIND: active_shape_from,
}


class Landmarker:
    """Places landmarks with the bundled 68-point model, or with one from `fernface train`."""

    def __init__(self, model: StrPath | ModelFile | None = None) -> None:
        if model is None:
            self.__dict__.update(_bundled().__dict__)
            return
        self._file = model if isinstance(model, ModelFile) else ModelFile.load(model)
        with blamed_on("model" if isinstance(model, ModelFile) else model):
            if self._file.kind not in _KINDS:
                raise ValueError(f"it holds a model of kind '{self._file.kind}', which places no landmarks")
            self._fitter = _KINDS[self._file.kind](self._file)
            self._layout = Layout(**self._file.metadata["layout"])
            self._starts = int(self._file.metadata.get("starts", 1))
            if not 1 <= self._starts <= 1000:
                raise ValueError(f"it asks for {self._starts} starts")
            self._outlined = self._fitter.points == self._layout.size + OUTLINE_POINTS
            if self._layout.size != self._fitter.points and not self._outlined:
                raise ValueError("its layout and its shapes have different numbers of points")

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def metadata(self) -> Mapping[str, Any]:
        """How the model was trained."""
        return self._file.metadata

    def predict(
        self,
        image: ImageLike,
        boxes: ArrayLike,
        *,
        roll: ArrayLike | None = None,
        starts: int | None = None,
        threads: int | None = None,
    ) -> tuple[Float32, Float32]:
        """Landmarks (N, P, 2) and confidence (N,) for boxes of x0 y0 x1 y1 from any detector.

        `roll` gives each face's clockwise tilt in degrees, where it is known. With several `starts`
        the result is their median.
        """
        corners = finite_array(boxes, "boxes", (None, 4), np.float32, batch=True)
        rolls = None if roll is None else finite_array(roll, "roll", (len(corners),), np.float32)
        starts = self._starts if starts is None else starts
        threads = _threads(threads, len(corners))
        return self._visible(*self._fitter.predict(as_image(image), corners, rolls, starts, threads))

    def refine(
        self, image: ImageLike, landmarks: LandmarksLike, *, threads: int | None = None
    ) -> tuple[Float32, Float32]:
        """Better landmarks, with their confidence, from rough ones at any roll."""
        shapes, _ = as_landmarks(landmarks, self._layout)
        threads = _threads(threads, len(shapes))
        return self._visible(*self._fitter.refine(as_image(image), self._whole(shapes), threads))

    def follow(self, pixels: UInt8, shapes: Float32) -> tuple[Float32, Float32]:
        """For the tracker: like `refine`, but safe to repeat, as a cascade starts from the shape's box."""
        return self._visible(*self._fitter.follow(pixels, self._whole(shapes), 1))

    def _whole(self, shapes: Float32) -> Float32:
        return with_outline(shapes, self._layout) if self._outlined else shapes

    def _visible(self, shapes: Float32, confidence: Float32) -> tuple[Float32, Float32]:
        return shapes[:, :-OUTLINE_POINTS].copy() if self._outlined else shapes, confidence

    def save(self, path: StrPath) -> None:
        self._file.save(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._file,)

    def __repr__(self) -> str:
        return f"<Landmarker: {self._file.kind}, {self._layout.name}>"


type LandmarkerLike = Landmarker | StrPath | None


def as_landmarker(landmarker: LandmarkerLike) -> Landmarker:
    return landmarker if isinstance(landmarker, Landmarker) else Landmarker(landmarker)


def _threads(threads: int | None, faces: int) -> int:
    # Asking the system for its cores takes a noticeable part of one face's time.
    return 1 if threads is None and faces == 1 else thread_count(threads)


@functools.cache
def _bundled() -> Landmarker:
    return Landmarker(BUNDLED / "landmarks-68.npz")
