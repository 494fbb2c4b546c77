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
from fernface._support.scalars import whole_number
from fernface.image import ImageLike, as_image
from fernface.layouts import Layout
from fernface.layouts.outline import OUTLINE_POINTS, with_outline
from fernface.layouts.points import LandmarksLike, as_landmarks

ACTIVE_SHAPE_KIND = "active-shape"
# What model files of both kinds call the confidence model.
CONFIDENCE_KEY = "judge"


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
    """The native cascade of a model, which may still lack stages, its confidence model and its correction."""
    settings = model.metadata
    stages = [model.group(f"stage{index}") for index in range(settings["stages"])]
    confidence = model.group(CONFIDENCE_KEY) if _has_confidence(model) else None
    features = settings["features"], settings["weights"], settings["ring"]
    correction = model.arrays.get("correction", np.empty(0))
    return Cascade(*features, model.arrays["starts"], stages, confidence, settings["shape_entry"], correction)


def active_shape_from(model: ModelFile) -> Model:
    arrays, levels = model.arrays, [model.group(f"level{index}") for index in range(model.metadata["levels"])]
    return Model(arrays["mean"], arrays["basis"], arrays["variances"], levels, model.metadata[CONFIDENCE_KEY])


def _has_confidence(model: ModelFile) -> bool:
    return f"{CONFIDENCE_KEY}.leaves" in model.arrays


def _finished_cascade(model: ModelFile) -> Cascade:
    if not _has_confidence(model):
        raise ValueError("its training has not finished; run the training command again to resume it")
    return cascade_from(model)


_KINDS: dict[str, Callable[[ModelFile], _Fitter]] = {
    "shape-cascade": _finished_cascade,
    ACTIVE_SHAPE_KIND: active_shape_from,
}


class Landmarker:
    """Places landmarks on faces, starting from their boxes or from rough shapes.

    A landmarker is immutable: it can be shared between threads and pickled.

    Parameters
    ----------
    model : str or path, optional
        A model from ``fernface train landmarks`` or ``fernface train asm``. By default, the bundled cascade
        of iBUG's 68 points.

    Raises
    ------
    OSError
        If the file cannot be read.
    ValueError
        If it is not a usable landmark model, or its training has not finished.

    Examples
    --------
    >>> import fernface as ff
    >>> landmarker = ff.Landmarker()
    >>> landmarks, confidence = landmarker.predict("photo.jpg", [[177, 62, 271, 180]])
    >>> landmarks.shape, bool(confidence[0] > 0.9)
    ((1, 68, 2), True)
    >>> better, _ = landmarker.refine("photo.jpg", landmarks + 5)
    >>> bool(abs(better - landmarks).mean() < 1)
    True
    """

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
            # A layout without a jaw is fitted with hidden points round the face, so that boxes suit it.
            self._outlined = self._fitter.points == self._layout.size + OUTLINE_POINTS
            if self._layout.size != self._fitter.points and not self._outlined:
                raise ValueError("its layout and its shapes have different numbers of points")

    @property
    def layout(self) -> Layout:
        """What each of the model's points means."""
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
        """Fit landmarks to the faces in some boxes.

        Parameters
        ----------
        image : ImageLike
            A path, a file's bytes, an open binary file, a PIL image or an array.
        boxes : (N, 4) or (4,) array_like
            x0 y0 x1 y1 in pixels, from any detector: tight, square, or forehead to chin. They may reach
            outside the image.
        roll : (N,) array_like, optional
            Each face's clockwise tilt in degrees. Without it, faces may lean about 45 degrees.
        starts : int, optional
            A cascade takes the median of this many fits, up to 16. An Active Shape Model takes the best of up
            to 5. By default, the model's own number: 1 for the bundled one.
        threads : int, optional
            By default, all cores. The result does not depend on it.

        Returns
        -------
        landmarks : (N, P, 2) float32 array
            x and y in pixels, in the order of `layout`.
        confidence : (N,) float32 array
            The estimated probability that the points lie on a face and fit it well.

        Raises
        ------
        ValueError
            If a box is empty or not finite, an array has the wrong shape, or `starts` is out of range.
        """
        corners = finite_array(boxes, "boxes", (None, 4), np.float32, batch=True)
        rolls = None if roll is None else finite_array(roll, "roll", (len(corners),), np.float32)
        starts = self._starts if starts is None else whole_number(starts, "starts")
        threads = _threads(threads, len(corners))
        return self._without_outline(*self._fitter.predict(as_image(image), corners, rolls, starts, threads))

    def refine(
        self, image: ImageLike, landmarks: LandmarksLike, *, threads: int | None = None
    ) -> tuple[Float32, Float32]:
        """Improve rough landmarks, at any roll.

        A shape that is refined again and again drifts, so use a `Tracker` for video.

        Parameters
        ----------
        image : ImageLike
            A path, a file's bytes, an open binary file, a PIL image or an array.
        landmarks : (N, P, 2) or (P, 2) array_like, or Faces
            The rough points in pixels, in the order of `layout`.
        threads : int, optional
            By default, all cores. The result does not depend on it.

        Returns
        -------
        landmarks : (N, P, 2) float32 array
            x and y in pixels, in the order of `layout`.
        confidence : (N,) float32 array
            The estimated probability that the points lie on a face and fit it well.

        Raises
        ------
        ValueError
            If the shapes have another number of points, are not finite, or have no extent.
        """
        shapes, _ = as_landmarks(landmarks, self._layout)
        threads = _threads(threads, len(shapes))
        return self._without_outline(
            *self._fitter.refine(as_image(image), self._with_outline(shapes), threads)
        )

    def follow(self, pixels: UInt8, shapes: Float32) -> tuple[Float32, Float32]:
        """Like `refine`, but a cascade keeps only each shape's box and roll, so errors do not accumulate.

        This is the step that `Tracker` repeats. It runs on one thread, and converts neither argument.

        Parameters
        ----------
        pixels : uint8 array
            An image of shape (H, W) or (H, W, 3).
        shapes : (N, P, 2) float32 array
            Where the points are expected, in pixels.

        Returns
        -------
        landmarks : (N, P, 2) float32 array
            x and y in pixels, in the order of `layout`.
        confidence : (N,) float32 array
            The estimated probability that the points lie on a face and fit it well.
        """
        return self._without_outline(*self._fitter.follow(pixels, self._with_outline(shapes), 1))

    def _with_outline(self, shapes: Float32) -> Float32:
        return with_outline(shapes, self._layout) if self._outlined else shapes

    def _without_outline(self, shapes: Float32, confidence: Float32) -> tuple[Float32, Float32]:
        return shapes[:, :-OUTLINE_POINTS].copy() if self._outlined else shapes, confidence

    def save(self, path: StrPath) -> None:
        """Write the model to a file that `Landmarker` loads.

        Parameters
        ----------
        path : str or path
            The file to write, by convention ending in .npz.
        """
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
